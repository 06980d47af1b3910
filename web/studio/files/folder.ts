// A folder on the disk, through the File System Access API.

import type { FileChange } from "inlay-atlas";

import { listFolder } from "./jobs.js";
import { ifMissing, type PickedFile } from "./listing.js";
import { contains, folderOf, nameOf, relative } from "./paths.js";

export const canOpenFolders = () => window.showDirectoryPicker !== undefined;

/** Gives nothing if the person cancels. */
export async function pickFolder(mode: "read" | "readwrite"): Promise<FileSystemDirectoryHandle | undefined> {
  try {
    return await window.showDirectoryPicker?.({ id: "inlay", mode });
  } catch (error) {
    if ((error as Error).name === "AbortError") return undefined;
    throw error;
  }
}

/** It stands for the folder `base` of the workspace, and takes the workspace's paths. */
export class Folder {
  constructor(readonly handle: FileSystemDirectoryHandle, readonly base: string) {}

  async file(path: string): Promise<File | undefined> {
    if (path === this.base || !contains(this.base, path)) return undefined;
    const read = async () => (await (await this.#folder(folderOf(path))).getFileHandle(nameOf(path))).getFile();
    return read().catch(ifMissing);
  }

  /** The files in a folder, or the one file of this path. */
  async list(path: string, { isDeep }: { isDeep: boolean }): Promise<PickedFile[]> {
    if (!contains(this.base, path)) return [];
    const handle = await this.#folder(path).catch(ifMissing);
    if (handle) return listFolder({ handle, path, isDeep });
    const file = await this.file(path);
    return file ? [{ path, file }] : [];
  }

  /** No file is replaced until all are written, so a full disk leaves the previous ones whole. */
  async apply(changes: readonly FileChange[]): Promise<void> {
    const streams: FileSystemWritableFileStream[] = [];
    try {
      for (const change of changes) {
        if (change.action === "delete") continue;
        const folder = await this.#folder(folderOf(change.file), true);
        const stream = await (await folder.getFileHandle(nameOf(change.file), { create: true })).createWritable();
        streams.push(stream);
        await stream.write(change.bytes);
      }
    } catch (error) {
      await Promise.allSettled(streams.map((stream) => stream.abort()));
      throw error;
    }
    for (const stream of streams) await stream.close();
    for (const { file, action } of changes)
      if (action === "delete") await (await this.#folder(folderOf(file))).removeEntry(nameOf(file));
  }

  async #folder(path: string, create = false): Promise<FileSystemDirectoryHandle> {
    let folder = this.handle;
    for (const name of relative(this.base, path).split("/"))
      if (name !== "") folder = await folder.getDirectoryHandle(name, { create });
    return folder;
  }
}
