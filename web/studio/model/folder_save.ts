// Saves into a folder on the disk. The pipeline builds among the files that are there now, so the
// command's own rules decide what may be replaced or deleted.

import { batch } from "@preact/signals";
import { InlayError, Workspace, type FileChange } from "inlay-atlas";

import { Folder, pickFolder } from "../files/folder.js";
import { haveSameBytes, readFiles, type FileMap } from "../files/jobs.js";
import type { PickedFile } from "../files/listing.js";
import { folderOf, join, leaves } from "../files/paths.js";
import { notify, perform, problem } from "./activity.js";
import { askForPermission } from "./folder_link.js";
import { project } from "./history.js";
import { buildPastDamage, withoutDamagedFiles } from "./leaving_out.js";
import { atlasesOf, pathsOf, type ProjectFile } from "./project_file.js";
import { files, link, origin } from "./session.js";

/** A larger file beside the outputs is read only if an output would replace it. */
const maxNeighbourBytes = 64e6;

const refusal = (file: string, cause: string, remedy: string) => new InlayError([problem(file, cause, remedy)]);

/** Each `.NAME.inlay`, and the files that it lists. */
function atlasFilesAmong(all: FileMap): string[] {
  return [...all].filter(([path]) => /(^|\/)\.[^/]*\.inlay$/.test(path)).flatMap(([path, { bytes }]) => {
    try {
      const manifest = JSON.parse(new TextDecoder().decode(bytes)) as { files: string[] };
      return [path, ...manifest.files.map((name) => join(folderOf(path), name))];
    } catch {
      return [path];
    }
  });
}

/** The files that lie directly in these folders, and those that are named. */
async function readPresent(folder: Folder, folders: Set<string>, named: PickedFile[]): Promise<FileMap> {
  const listed = (await Promise.all([...folders].map((path) => folder.list(path, { isDeep: false })))).flat();
  const neighbours = listed.filter(({ path, file }) => file.size <= maxNeighbourBytes && !/\.zip$/i.test(path));
  const { files: present, failures: [failure] } = await readFiles([...neighbours, ...named]);
  if (failure) throw refusal(...failure, "save again");
  return present;
}

async function buildAmong(present: FileMap, open: ProjectFile, folder: Folder): Promise<FileChange[]> {
  const all = new Map(files.value);
  for (const path of atlasFilesAmong(all)) all.delete(path);
  for (const [path, file] of present) if (!haveSameBytes(all.get(path)?.bytes, file.bytes)) all.set(path, file);

  const workspace = new Workspace(Array.from(all, ([path, { bytes }]) => [path, bytes] as const));
  const changes = new Map<string, FileChange>();
  try {
    for (const index of atlasesOf(open).keys()) {
      for (const change of (await buildPastDamage(workspace, open, index, all)).changes) {
        if (leaves(folder.base, change.file))
          throw refusal(change.file, `lies outside ${folder.handle.name}`, "change the output, or open a wider folder");
        changes.set(join(change.file), { ...change, file: join(change.file) });
      }
    }
  } finally {
    workspace.dispose();
  }
  return [...changes.values()];
}

/** Only a build tells which files it touches, so it is repeated until it has seen all of those. */
async function atlasChanges(folder: Folder, open: ProjectFile): Promise<FileChange[]> {
  const folders = new Set(atlasesOf(open).flatMap((keys) => pathsOf(open, keys.output)).map(folderOf));
  for (const path of atlasFilesAmong(await readPresent(folder, folders, []))) folders.add(folderOf(path));
  const named: PickedFile[] = [];
  for (;;) {
    const present = await readPresent(folder, folders, named);
    const changes = await buildAmong(present, open, folder);
    const known = named.length;
    for (const { file: path } of changes) {
      const file = present.has(path) ? undefined : await folder.file(path);
      if (!file) continue;
      if (named.some((each) => each.path === path))
        throw refusal(path, "is in the way", "move it, or change the output");
      named.push({ path, file });
      folders.add(folderOf(path));
    }
    if (named.length === known) return changes.filter(({ file, action }) => action !== "delete" || present.has(file));
  }
}

/** A project file is replaced only if it is the one that was opened, and has not changed since. */
async function projectChanges(folder: Folder, open: ProjectFile): Promise<FileChange[]> {
  const bytes = new TextEncoder().encode(withoutDamagedFiles(open, files.value).text);
  const file = await folder.file(open.path);
  const present = new Uint8Array((await file?.arrayBuffer()) ?? new ArrayBuffer(0));
  if (haveSameBytes(present, bytes)) return [];
  const isOwn = origin.value === open.path && haveSameBytes(files.value.get(open.path)?.bytes, present);
  if (present.length > 0 && !isOwn)
    throw refusal(open.path, "holds another project, or has changed since it was read", "open it, or move it away");
  return [{ file: open.path, action: file ? "change" : "create", bytes }];
}

async function holdsArt(folder: Folder, open: ProjectFile): Promise<boolean> {
  const inputs = atlasesOf(open).flatMap((keys) => pathsOf(open, keys.inputs));
  const listed = await Promise.all(inputs.map((input) => folder.list(input, { isDeep: true })));
  return listed.flat().some(({ path }) => files.value.has(path));
}

/** The studio's files follow the folder's, so that its own writes are not taken for changes. */
async function remember(folder: Folder, open: ProjectFile, changes: FileChange[]): Promise<void> {
  const written = changes.flatMap((change) =>
    change.action === "delete" ? [] : { path: change.file, file: new File([change.bytes], "") });
  const all = new Map([...files.value, ...(await readFiles(written)).files]);
  for (const { file, action } of changes) if (action === "delete") all.delete(file);
  batch(() => {
    if (changes.length > 0) files.value = all;
    origin.value = open.path;
    link.value = { folder, stamps: link.value?.stamps ?? new Map() };
  });
}

async function chooseFolder(open: ProjectFile): Promise<Folder | undefined> {
  if (link.value) {
    if (await askForPermission("readwrite")) return link.value.folder;
    throw new Error("The browser did not allow saving into the folder.");
  }
  const handle = await pickFolder("readwrite");
  return handle && new Folder(handle, folderOf(open.path));
}

/** Saves every atlas. A folder that holds the art also gets the project file, and is watched from then on. */
export function saveIntoFolder(): Promise<void> {
  return perform("Saving", async () => {
    const open = project.value;
    const folder = open && (await chooseFolder(open));
    if (!open || !folder) return;
    const isProjectFolder = link.value !== undefined || (await holdsArt(folder, open));
    const changes = await atlasChanges(folder, open);
    if (isProjectFolder) changes.push(...(await projectChanges(folder, open)));
    await folder.apply(changes);
    if (isProjectFolder) await remember(folder, open, changes);

    const { name } = folder.handle;
    if (changes.length === 0) notify(`${name} is up to date.`);
    else if (isProjectFolder) notify(`Saved into ${name}.`);
    else notify(`Saved into ${name}, without inlay.toml, as the art is not in that folder.`);
  });
}
