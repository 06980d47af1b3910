// An atlas as a game loads it: one folder, named by its contents, so the files' links to each other need no rewriting.

import { createHash } from "node:crypto";
import { posix } from "node:path";

import type { Atlas } from "../node.js";

export interface Bundle {
  /** What its files are named after, and the key that Phaser's animations refer to. */
  name: string;
  /** NAME-HASH, which needs no escaping in a URL. */
  folder: string;
  /** By their paths in the folder. */
  files: Map<string, Uint8Array>;
  /** The file to load, at the first scale. */
  mainFile: string;
  /** As the engine knows them. */
  sprites: string[];
  /** Each one's sprites, in playing order. */
  animations: Map<string, string[]>;
}

function commonFolder(files: string[]): string {
  let folder = posix.dirname(files[0] ?? "/");
  while (folder !== posix.dirname(folder) && !files.every((file) => file.startsWith(`${folder}/`))) {
    folder = posix.dirname(folder);
  }
  return folder;
}

function hashOf(files: Bundle["files"]): string {
  const hash = createHash("sha256");
  for (const [path, bytes] of files) hash.update(`${path}\0${bytes.length}\0`).update(bytes);
  return hash.digest("hex").slice(0, 12);
}

export function bundleOf({ output, files: allFiles, mainFiles, plan, report }: Atlas): Bundle {
  const shipped = [...allFiles].filter(([path]) => path !== report);
  const top = commonFolder(shipped.map(([path]) => posix.normalize(path)));
  const files = new Map(shipped.map(([path, bytes]) => [posix.relative(top, path), bytes]));
  const name = posix.basename(output);
  const labels = plan.frames.map((frame) => frame.label);
  return {
    name,
    folder: `${name.replace(/[^\w-]/g, "_")}-${hashOf(files)}`,
    files,
    mainFile: posix.relative(top, mainFiles[0] ?? plan.pages[0]?.file ?? top),
    sprites: [...new Set(labels)],
    animations: new Map(plan.animations.map((each) => [each.name, each.cycle.map((frame) => labels[frame] as string)])),
  };
}
