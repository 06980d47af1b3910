// Takes in what a person drops or chooses.

import { batch } from "@preact/signals";
import { InlayError, Workspace, type Diagnostic } from "inlay-atlas";

import { readDrop } from "../files/drop.js";
import { Folder, pickFolder } from "../files/folder.js";
import { Reader, type FileMap, type StoredFile } from "../files/jobs.js";
import { pickedFromInput } from "../files/listing.js";
import { contains, folderOf, join, nameOf, sharedTop, topOf } from "../files/paths.js";
import { activity, errorsOf, notify, perform, problem } from "./activity.js";
import { atlasKeys, commit, editAtlas, project } from "./history.js";
import { isArt, projectBeside, projectWithin, takeInArt } from "./new_project.js";
import { atlasesOf, pathsOf, type ProjectFile } from "./project_file.js";
import { files, importProblems, link, origin, projectFilesAmong, stampOf, title, type Link } from "./session.js";

const isTps = (path: string) => /\.tps$/i.test(path);

/** An `inlay.toml` with errors is opened as it is, so that it can be corrected. */
export async function readProjectFile(path: string, all: FileMap): Promise<[ProjectFile, Diagnostic[]]> {
  const { bytes } = all.get(path) as StoredFile;
  const target = join(folderOf(path), "inlay.toml");
  // A .tps is translated by which of its inputs are folders, so the art's names are enough.
  const names = isTps(path) ? [...all.keys()].map((each) => [each, ""] as const) : [];
  const reader = new Workspace([...names, [path, bytes]]);
  try {
    const { toml, diagnostics } = await reader.readProject(path);
    return [{ path: target, text: toml }, isTps(path) ? diagnostics : []];
  } catch (error) {
    if (isTps(path) || !(error instanceof InlayError)) throw error;
    return [{ path: target, text: new TextDecoder().decode(bytes) }, []];
  } finally {
    reader.dispose();
  }
}

/** Gives the path in the open project for each of these new ones. */
function placing(paths: string[], open: ProjectFile | undefined): (path: string) => string {
  const folder = folderOf(open?.path ?? "");
  const bringsOwnProject = projectFilesAmong(paths)[0]?.includes("/");
  if (!open || bringsOwnProject || sharedTop(paths) === topOf(folder)) return (path) => path;
  const inputs = atlasesOf(open).flatMap((keys) => pathsOf(open, keys.inputs));
  return (path) => {
    // The folder of an input, or a newer copy of a file that an input holds, goes where that is.
    const input = inputs.find((each) => nameOf(each) === topOf(path));
    if (input !== undefined) return join(folderOf(input), path);
    return inputs.map((each) => join(each, path)).find((each) => files.value.has(each)) ?? join(folder, path);
  };
}

/** A folder that comes with a project, or shares a file with one of its name, takes that one's place. */
function replacedFolders(paths: string[], place: (path: string) => string): string[] {
  const hasProject = projectFilesAmong(paths).length > 0;
  const folders = new Set<string>();
  for (const path of paths.filter((each) => each.includes("/"))) {
    const placed = place(path);
    if (hasProject || files.value.has(placed)) folders.add(placed.slice(0, topOf(path).length - path.length));
  }
  return [...folders];
}

/** A workspace cannot have a file and a folder of one path. */
function dropClashes(all: Map<string, StoredFile>): Diagnostic[] {
  const folders = new Set<string>();
  for (const path of all.keys())
    for (let folder = folderOf(path); !folders.has(folder); folder = folderOf(folder)) folders.add(folder);
  const dropped = [...folders].filter((path) => all.delete(path));
  return dropped.map((path) => problem(path, "has a folder's name", "rename it"));
}

const newReader = () => new Reader((done, total) => (activity.value = { label: "Reading files", done, total }));

/** The studio's files, with the new ones among them. */
function merged(found: FileMap) {
  const paths = [...found.keys()];
  const place = placing(paths, project.value);
  const replaced = replacedFolders(paths, place);
  const all = new Map([...files.value].filter(([path]) => !replaced.some((folder) => contains(folder, path))));
  for (const [path, file] of found) all.set(place(path), file);
  const clashes = dropClashes(all);
  const added = paths.map(place).filter((path) => all.has(path));
  return { all, added, clashes, projectPath: projectFilesAmong(paths).map(place).find((path) => all.has(path)) };
}

function addToOpenProject(open: ProjectFile, all: FileMap, art: string[]): void {
  const newArt = art.filter((path) => !files.value.has(path));
  const gone = [...files.value.keys()].filter((path) => isArt(path) && !all.has(path));
  editAtlas((atlas) => takeInArt(open, atlas, atlasKeys.value, newArt));
  const counts = { added: newArt.length, replaced: art.length - newArt.length, removed: gone.length };
  const parts = Object.entries(counts).flatMap(([verb, count]) => (count > 0 ? `${count} ${verb}` : []));
  if (parts.length > 0) notify(`Images: ${parts.join(", ")}.`);
}

async function takeIn(read: Reader, linked?: Link): Promise<void> {
  const failures = read.failures.map(([path, cause]) => problem(path, cause, "check the file, and add it again"));
  const { all, added, clashes, projectPath } = merged(read.files);
  const [opened, remarks] = projectPath === undefined ? [undefined, []]
    : await readProjectFile(projectPath, all).catch((error: unknown) => [undefined, errorsOf(error)] as const);
  const problems = [...failures, ...clashes, ...remarks];
  const art = added.filter(isArt);
  const open = project.value;

  importProblems.value = problems;
  if (!open && !opened && art.length === 0) {
    if (problems.length === 0) notify("There are no images or projects among those files.", "error");
    return;
  }
  batch(() => {
    if (open && !opened) {
      addToOpenProject(open, all, art);
    } else {
      origin.value = opened && projectPath;
      title.value = sharedTop(added) ?? (title.value || "Untitled");
      // A project that is dropped may come from anywhere, so it is not saved into the folder of another.
      link.value = linked;
      commit(opened ?? (linked ? projectWithin(linked.folder.base) : projectBeside(added)));
    }
    files.value = all;
  });
}

export function importFiles(chosen: Iterable<File>): Promise<void> {
  const picked = pickedFromInput(chosen);
  return perform("Reading files", async () => takeIn(await newReader().readFiles(picked)));
}

/** It must be called during the drop event. */
export function importDrop(transfer: DataTransfer): Promise<void> {
  const reader = newReader();
  const reading = readDrop(transfer, reader);
  return perform("Reading files", () => reading.then(() => takeIn(reader)));
}

/** Opens a folder in place, to watch it and save into it. No project may be open. */
export function openFolder(): Promise<void> {
  return perform("Reading files", async () => {
    const handle = await pickFolder("read");
    if (!handle) return;
    const folder = new Folder(handle, join(handle.name.replaceAll("\\", "")) || "folder");
    const picked = await folder.list(folder.base, { isDeep: true });
    const stamps = new Map(picked.map(({ path, file }) => [path, stampOf(file)]));
    await takeIn(await newReader().readFiles(picked), { folder, stamps });
  });
}

export function openExample(): Promise<void> {
  return perform("Reading files", async () => {
    const response = await fetch("example.zip");
    if (!response.ok) throw new Error(`The example art could not be loaded (${response.status}).`);
    await takeIn(await newReader().readFiles(pickedFromInput([new File([await response.blob()], "example.zip")])));
  });
}

/** Opens another of the project files that were dropped. */
export function switchProject(path: string): Promise<void> {
  return perform("Reading the project", async () => {
    const [opened, remarks] = await readProjectFile(path, files.value);
    batch(() => {
      origin.value = path;
      importProblems.value = remarks;
      commit(opened);
    });
  });
}
