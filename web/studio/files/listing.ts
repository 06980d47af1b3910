// Lists files that a person has chosen. The worker uses this too.

import { isSkippedFile, isSkippedFolder, isSkippedPath } from "./filter.js";
import { join } from "./paths.js";

export interface PickedFile {
  path: string;
  file: File;
}

export interface FolderToList {
  handle: FileSystemDirectoryHandle;
  path: string;
  isDeep: boolean;
}

export function ifMissing(error: Error): undefined {
  if (error.name === "NotFoundError" || error.name === "TypeMismatchError") return undefined;
  throw error;
}

export function pickedFromInput(list: Iterable<File>): PickedFile[] {
  const files = Array.from(list, (file) => ({ path: file.webkitRelativePath || file.name, file }));
  return files.filter(({ path }) => !isSkippedPath(path));
}

export async function pickedFromFolder({ handle, path, isDeep }: FolderToList): Promise<PickedFile[]> {
  const lists: Promise<PickedFile[] | undefined>[] = [];
  for await (const entry of handle.values()) {
    const below = join(path, entry.name);
    if (entry instanceof FileSystemFileHandle) {
      if (!isSkippedFile(entry.name)) lists.push(entry.getFile().then((file) => [{ path: below, file }], ifMissing));
    } else if (isDeep && !isSkippedFolder(entry.name)) {
      const folder = { handle: entry as FileSystemDirectoryHandle, path: below, isDeep };
      lists.push(pickedFromFolder(folder).catch(ifMissing));
    }
  }
  return (await Promise.all(lists)).flatMap((files) => files ?? []);
}
