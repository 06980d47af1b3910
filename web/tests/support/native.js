// The native build, which judges the package.

import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";

import { root } from "../../build/paths.js";

export const nativePrograms = process.env.INLAY_NATIVE ?? join(root, "build/test/bin");

export function nativeInlay(args, options) {
  return spawnSync(join(nativePrograms, "inlay"), args, { encoding: "utf8", ...options });
}

/** A folder of the optional data in INLAY_DATA, if it is there. */
export function dataFolder(name) {
  const folder = resolve(root, process.env.INLAY_DATA ?? "../shared/data", name);
  return existsSync(folder) ? folder : undefined;
}

/** Every file below a folder, by its path from there. */
export function snapshot(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const files = entries.map((entry) => join(entry.parentPath ?? entry.path, entry.name));
  return Object.fromEntries(files.map((file) => [relative(folder, file), readFileSync(file)]));
}
