// What the studio holds beside the project file.

import { batch, computed, signal } from "@preact/signals";
import type { Diagnostic } from "inlay-atlas";

import type { Folder } from "../files/folder.js";
import type { FileMap } from "../files/jobs.js";
import { chosenAtlas, history } from "./history.js";

/** The files as they were dropped, or as the linked folder has them. */
export const files = signal<FileMap>(new Map());
export const title = signal("");
/** The file that the project was read from or saved to. Saving replaces no other project file. */
export const origin = signal<string | undefined>(undefined);
/** What the last import could not take. */
export const importProblems = signal<Diagnostic[]>([]);

export interface Link {
  folder: Folder;
  /** The size and time of each file when it was last read. */
  stamps: ReadonlyMap<string, string>;
}

/** The folder on the disk that the studio watches and saves into. */
export const link = signal<Link | undefined>(undefined);

export const stampOf = (file: File) => `${file.size}:${file.lastModified}`;

/** Those that can be opened, the likeliest first. */
export function projectFilesAmong(paths: Iterable<string>): string[] {
  const rank = (path: string) => path.split("/").length + (/\.tps$/i.test(path) ? 100 : 0);
  const found = [...paths].filter((path) => /(^|\/)inlay[^/]*\.toml$|^[^/]*\.toml$|\.tps$/i.test(path));
  return found.sort((first, second) => rank(first) - rank(second) || first.length - second.length);
}

export const projectFiles = computed(() => projectFilesAmong(files.value.keys()));

export function closeProject(): void {
  batch(() => {
    history.value = { past: [], future: [] };
    chosenAtlas.value = 0;
    files.value = new Map();
    title.value = "";
    origin.value = undefined;
    importProblems.value = [];
    link.value = undefined;
  });
}
