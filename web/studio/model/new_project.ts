// The project file for art that comes without one, and its changes when more art comes.

import { contains, folderOf, join, relative, sharedTop, topOf } from "../files/paths.js";
import { globFor } from "./globs.js";
import { pathsOf, type ProjectFile } from "./project_file.js";
import { editToml, listOf, setKey, tablesOf, type Table } from "./toml_edit.js";

const starter = `# "inlay build" in this file's folder builds the atlas.
version = 1

[[atlas]]
inputs = ["art"]
output = "assets/atlas"
sources = "all"
`;

/** More loose files than this are taken to be all that their folder holds. */
const maxIncludes = 200;

const sourceKinds = { aseprite: /\.(ase|aseprite)$/i, svg: /\.svgz?$/i, frames: /\.(gif|apng)$/i };

export const isArt = (path: string) => /\.(a?png|jpe?g|webp|gif|bmp|tga|ase|aseprite|svgz?)$/i.test(path);

function starterWith(path: string, keys: Table): ProjectFile {
  return { path, text: editToml(starter, (root) => Object.assign(tablesOf(root.atlas)[0] as Table, keys)) };
}

/** It lies beside what was dropped, and names just that, so that the command finds the same files on the disk. */
export function projectBeside(paths: string[]): ProjectFile {
  const folder = sharedTop(paths);
  if (folder !== undefined) {
    const output = folder === "assets" ? "atlas/atlas" : "assets/atlas";
    return starterWith("inlay.toml", { inputs: [folder], output });
  }
  const tops = [...new Set(paths.map(topOf))].sort();
  const include = tops.length <= maxIncludes && { include: tops.map(globFor) };
  return starterWith("inlay.toml", { inputs: ["."], ...include });
}

/** For a folder that is opened in place, since nothing can be saved beside it. */
export function projectWithin(folder: string): ProjectFile {
  return starterWith(join(folder, "inlay.toml"), { inputs: ["."], output: "atlas/atlas", exclude: ["node_modules/"] });
}

/** Makes the atlas take in new art. `keys` are its keys with the defaults. */
export function takeInArt(project: ProjectFile, atlas: Table, keys: Table, art: string[]): void {
  const folder = folderOf(project.path);
  const inputs = pathsOf(project, keys.inputs);
  const topsOf = (paths: string[]) => [...new Set(paths.map((path) => topOf(relative(folder, path))))].sort();
  const extend = (key: string, items: string[]) => setKey(atlas, key, [...new Set([...listOf(atlas[key]), ...items])]);

  const outside = art.filter((path) => !inputs.some((input) => contains(input, path)));
  if (outside.length > 0) extend("inputs", topsOf(outside));
  if (keys.include !== undefined && inputs.includes(folder)) extend("include", topsOf(art).map(globFor));

  const kinds = listOf(keys.sources).flatMap((words) => String(words).split(/\s*,\s*/));
  const needed = Object.entries(sourceKinds)
    .filter(([kind, pattern]) => !kinds.includes(kind) && art.some((path) => pattern.test(path)))
    .map(([kind]) => kind);
  if (needed.length > 0 && !kinds.includes("all"))
    atlas.sources = [...kinds.filter((kind) => kind !== "none"), ...needed];
}
