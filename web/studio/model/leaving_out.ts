// Leaves files out of an atlas, by its `exclude` key.

import { InlayError, type Atlas, type Diagnostic, type RunOptions, type Workspace } from "inlay-atlas";

import type { FileMap, StoredFile } from "../files/jobs.js";
import { contains, join, nameOf, relative } from "../files/paths.js";
import { errorsOf, notify } from "./activity.js";
import { globFor } from "./globs.js";
import { atlasKeys, editAtlas, project } from "./history.js";
import { atlasesOf, pathsOf, type ProjectFile } from "./project_file.js";
import { files } from "./session.js";
import { editToml, listOf, setKey, tablesOf, type Table } from "./toml_edit.js";

/** `exclude` matches a file's path below its input. */
function namesBelow(inputs: string[], paths: string[]): string[] {
  return paths.flatMap((path) =>
    inputs.filter((input) => contains(input, path)).map((input) => relative(input, path) || nameOf(path)));
}

function exclude(atlas: Table, names: string[]): void {
  if (names.length > 0) setKey(atlas, "exclude", [...new Set([...listOf(atlas.exclude), ...names.map(globFor)])]);
}

const chosenInputs = () => (project.value ? pathsOf(project.value, atlasKeys.value.inputs) : []);

/** Whether it is a file that the chosen atlas may take. */
export const isSource = (path: string) => files.value.has(path) && namesBelow(chosenInputs(), [path]).length > 0;

export function leaveOut(paths: string[]): void {
  const inputs = chosenInputs();
  const names = namesBelow(inputs, paths);
  editAtlas((atlas) => exclude(atlas, names));

  const meant = new Set(paths);
  const namesakes = inputs.flatMap((input) => names.map((name) => join(input, name)));
  const others = namesakes.filter((path) => files.value.has(path) && !meant.has(path));
  if (others.length > 0)
    notify(`That also leaves out ${others.join(", ")}, of the same name in another input.`, "error");
}

export function putBack(glob: string): void {
  editAtlas((atlas) => setKey(atlas, "exclude", listOf(atlas.exclude).filter((each) => each !== glob)));
}

/** Why a file cannot be read. A newer copy of it is another key, and so is tried again. */
const faults = new WeakMap<StoredFile, Diagnostic>();

export function damagedFiles(all: FileMap): Diagnostic[] {
  const found: Diagnostic[] = [];
  for (const file of all.values()) if (faults.has(file)) found.push(faults.get(file) as Diagnostic);
  return found;
}

/** The project as it is built, downloaded and saved. This is no edit, so a file that is mended comes back by itself. */
export function withoutDamagedFiles(open: ProjectFile, all: FileMap): ProjectFile {
  const paths = damagedFiles(all).map(({ file }) => join(file as string));
  if (paths.length === 0) return open;
  const names = atlasesOf(open).map((keys) => namesBelow(pathsOf(open, keys.inputs), paths));
  const change = (root: Table) => tablesOf(root.atlas).forEach((atlas, index) => exclude(atlas, names[index] ?? []));
  return { ...open, text: editToml(open.text, change) };
}

/** Returns whether it names a damaged file that was not known. */
function noteFaults(error: InlayError, all: FileMap): boolean {
  let isNews = false;
  for (const diagnostic of errorsOf(error)) {
    const file = diagnostic.code === "invalid-image" ? all.get(join(diagnostic.file ?? "")) : undefined;
    if (!file || faults.has(file)) continue;
    faults.set(file, diagnostic);
    isNews = true;
  }
  return isNews;
}

/** Builds an atlas in a workspace that holds `all`, without the files that turn out to be damaged. */
export async function buildPastDamage(
  workspace: Workspace, open: ProjectFile, index: number, all: FileMap, run: RunOptions = {},
): Promise<Atlas> {
  for (;;) {
    workspace.write([[open.path, withoutDamagedFiles(open, all).text]]);
    try {
      return await workspace.build(open.path, index, run);
    } catch (error) {
      if (!(error instanceof InlayError) || !noteFaults(error, all)) throw error;
    }
  }
}
