// Reads the files and folders that a person drops.

import { nextTask } from "../../../src/atlas/output/viewer/dom.js";
import { isSkippedFile, isSkippedFolder } from "./filter.js";
import type { Reader } from "./jobs.js";
import { pickedFromInput, type PickedFile } from "./listing.js";
import { join } from "./paths.js";

type Entry = [path: string, entry: FileSystemFileEntry];

/** Opening an entry takes the page's own thread a third of a millisecond. */
const entriesAtOnce = 100;

async function listEntries(entry: FileSystemEntry, path: string, reader: Reader): Promise<Entry[]> {
  if (entry.isFile) return isSkippedFile(entry.name) ? [] : [[path, entry as FileSystemFileEntry]];
  const folder = (entry as FileSystemDirectoryEntry).createReader();
  const lists: Promise<Entry[]>[] = [];
  try {
    for (;;) {
      const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => folder.readEntries(resolve, reject));
      if (entries.length === 0) break;
      for (const each of entries)
        if (each.isFile || !isSkippedFolder(each.name)) lists.push(listEntries(each, join(path, each.name), reader));
    }
  } catch {
    reader.failures.push([path, "cannot be opened"]);
  }
  return (await Promise.all(lists)).flat();
}

async function openEntries(entries: Entry[], reader: Reader): Promise<PickedFile[]> {
  const picked: PickedFile[] = [];
  const open = ([path, entry]: Entry) => new Promise<File>((resolve, reject) => entry.file(resolve, reject))
    .then((file) => picked.push({ path, file }), () => reader.failures.push([path, "cannot be opened"]));
  for (let start = 0; start < entries.length; start += entriesAtOnce) {
    await Promise.all(entries.slice(start, start + entriesAtOnce).map(open));
    await nextTask();
  }
  return picked;
}

/**
 * Chromium gives a handle, which the worker reads twice as fast as the page can read entries. But a handle hides
 * files with unusual names, so the entries say what is left.
 */
async function readFolder(entry: FileSystemEntry, handle: Promise<unknown> | undefined, reader: Reader): Promise<void> {
  const readByHandle = handle?.then((folder) => reader.readFolder(folder as FileSystemDirectoryHandle, entry.name));
  const [entries] = await Promise.all([listEntries(entry, entry.name, reader), readByHandle?.catch(() => undefined)]);
  await reader.readFiles(await openEntries(entries.filter(([path]) => !reader.hasTried(path)), reader));
}

/** It must be called during the drop event, after which the browser empties the transfer. */
export async function readDrop(transfer: DataTransfer, reader: Reader): Promise<void> {
  const loose: File[] = [];
  const folders: Promise<void>[] = [];
  for (const item of Array.from(transfer.items).filter(({ kind }) => kind === "file")) {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) folders.push(readFolder(entry, item.getAsFileSystemHandle?.(), reader));
    else if (file) loose.push(file);
  }
  await Promise.all([...folders, reader.readFiles(pickedFromInput(loose))]);
}
