// Lists the files that a person drops or chooses.

import { isSkippedFile, isSkippedFolder, isSkippedPath } from "./filter.js";
import { join } from "./paths.js";

export interface PickedFile {
  path: string;
  file: File;
}

export interface Picked {
  files: PickedFile[];
  /** The paths of the files and folders that could not be opened. */
  unreadable: string[];
}

export function pickedFromInput(list: Iterable<File>): Picked {
  const files = Array.from(list, (file) => ({ path: file.webkitRelativePath || file.name, file }));
  return { files: files.filter(({ path }) => !isSkippedPath(path)), unreadable: [] };
}

async function addEntry(entry: FileSystemEntry, path: string, picked: Picked): Promise<void> {
  try {
    if (entry.isDirectory) return await addFolder(entry as FileSystemDirectoryEntry, path, picked);
    if (isSkippedFile(entry.name)) return;
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    picked.files.push({ path, file });
  } catch {
    picked.unreadable.push(path);
  }
}

async function addFolder(folder: FileSystemDirectoryEntry, path: string, picked: Picked): Promise<void> {
  const reader = folder.createReader();
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return;
    const wanted = entries.filter((entry) => entry.isFile || !isSkippedFolder(entry.name));
    await Promise.all(wanted.map((entry) => addEntry(entry, join(path, entry.name), picked)));
  }
}

/** It must be called during the drop event, after which the browser empties the transfer. */
export async function pickedFromDrop(transfer: DataTransfer): Promise<Picked> {
  const items = Array.from(transfer.items).filter(({ kind }) => kind === "file");
  const entries = items.map((item) => item.webkitGetAsEntry());
  const loose = items.flatMap((item, index) => (entries[index]?.isDirectory ? [] : (item.getAsFile() ?? [])));
  const picked = pickedFromInput(loose);
  for (const entry of entries) if (entry?.isDirectory) await addEntry(entry, entry.name, picked);
  return picked;
}
