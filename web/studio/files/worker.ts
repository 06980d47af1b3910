// Lists, reads, unzips and zips files, away from the page's thread.

import { zipSync, type Zippable } from "fflate";

import { filesInBatch, maxBytes } from "./filter.js";
import { pickedFromFolder, type FolderToList, type PickedFile } from "./listing.js";
import { unzip } from "./unzip.js";

export type Job =
  | { list: FolderToList }
  | { read: PickedFile[] | FolderToList; room: number }
  | { zip: [path: string, bytes: Uint8Array][] };

/** Files laid end to end, so that they cross threads and are stored as one value. */
export interface ReadBatch {
  entries: [path: string, size: number][];
  buffer: ArrayBuffer;
  blob: Blob;
  failures: [path: string, cause: string][];
}

const isZip = ({ path }: PickedFile) => /^[^/]*\.zip$/i.test(path);

async function batchOf(parts: [string, Blob | Uint8Array][], failures: ReadBatch["failures"]): Promise<ReadBatch> {
  const buffer = await new Blob(parts.map(([, data]) => data as BlobPart)).arrayBuffer();
  const entries = parts.map(([path, data]): [string, number] => [path, data instanceof Blob ? data.size : data.length]);
  return { entries, buffer, blob: new Blob([buffer]), failures };
}

async function readEach(picked: PickedFile[]): Promise<ReadBatch> {
  const parts: [string, Uint8Array][] = [];
  const failures: ReadBatch["failures"] = [];
  for (const each of picked) {
    try {
      const bytes = new Uint8Array(await each.file.arrayBuffer());
      if (isZip(each)) for (const entry of await unzip(each.path, bytes)) parts.push(entry);
      else parts.push([each.path, bytes]);
    } catch (error) {
      failures.push([each.path, `cannot be ${isZip(each) ? "unzipped" : "read"} (${(error as Error).message})`]);
    }
  }
  return batchOf(parts, failures);
}

function readBatch(picked: PickedFile[]): Promise<ReadBatch> {
  if (picked.some(isZip)) return readEach(picked);
  // One read is much faster than many, but cannot say which file is at fault.
  return batchOf(picked.map(({ path, file }) => [path, file]), []).catch(() => readEach(picked));
}

function read(picked: PickedFile[], room: number): Promise<ReadBatch[]> {
  if (picked.reduce((sum, { file }) => sum + file.size, 0) > room)
    throw new Error(`The files come to more than ${maxBytes / 2 ** 30} GB. Choose fewer, or use the inlay command.`);
  const batches = [];
  for (let start = 0; start < picked.length; start += filesInBatch)
    batches.push(readBatch(picked.slice(start, start + filesInBatch)));
  return Promise.all(batches);
}

function zip(files: [string, Uint8Array][]): Blob {
  const entries: Zippable = {};
  for (const [path, bytes] of files) entries[path] = [bytes, { level: /\.(png|webp|jpe?g|gif)$/i.test(path) ? 0 : 6 }];
  return new Blob([zipSync(entries) as BlobPart], { type: "application/zip" });
}

addEventListener("message", async ({ data: job, ports: [port] }: MessageEvent<Job>) => {
  try {
    if ("zip" in job) return port?.postMessage({ value: zip(job.zip) });
    if ("list" in job) return port?.postMessage({ value: await pickedFromFolder(job.list) });
    const batches = await read(Array.isArray(job.read) ? job.read : await pickedFromFolder(job.read), job.room);
    port?.postMessage({ value: batches }, batches.map(({ buffer }) => buffer));
  } catch (error) {
    port?.postMessage({ error: (error as Error).message });
  }
});
