// The page's side of worker.ts.

import { filesInBatch, maxBytes } from "./filter.js";
import type { FolderToList, PickedFile } from "./listing.js";
import type { Job, ReadBatch } from "./worker.js";

/** Files that were read together. The browser's storage has one record for each batch. */
export interface Batch {
  id: string;
  blob: Blob;
}

export interface StoredFile {
  /** A view of the batch's bytes. */
  bytes: Uint8Array<ArrayBuffer>;
  batch: Batch;
}

export type FileMap = ReadonlyMap<string, StoredFile>;

const batchesAtOnce = 3;

const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
const failure = new Promise<never>((_, reject) => {
  worker.onerror = () => reject(new Error("A part of the studio could not be loaded. Reload the page."));
});
failure.catch(() => undefined);

function run<Value>(job: Job): Promise<Value> {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(job, [port2]);
  const answer = new Promise<Value>((resolve, reject) => {
    port1.onmessage = ({ data }: MessageEvent<{ value: Value } | { error: string }>) => {
      port1.close();
      if ("error" in data) reject(new Error(data.error));
      else resolve(data.value);
    };
  });
  return Promise.race([answer, failure]);
}

/** Gathers the files of one import, and those in any zip that is not in a folder. */
export class Reader {
  readonly files = new Map<string, StoredFile>();
  readonly failures: ReadBatch["failures"] = [];
  #room = maxBytes;

  constructor(readonly onProgress?: (done: number, total: number) => void) {}

  hasTried = (path: string) => this.files.has(path) || this.failures.some(([each]) => each === path);

  /** Handing a file to a worker takes the page's thread a little time, so they go a batch at once. */
  async readFiles(picked: PickedFile[]): Promise<this> {
    let [next, done] = [0, 0];
    const readBatches = async () => {
      while (next < picked.length) {
        const files = picked.slice(next, (next += filesInBatch));
        this.#add(await run<ReadBatch[]>({ read: files, room: this.#room }));
        this.onProgress?.((done += files.length), picked.length);
      }
    };
    await Promise.all(Array.from({ length: batchesAtOnce }, readBatches));
    return this;
  }

  async readFolder(handle: FileSystemDirectoryHandle, path: string): Promise<void> {
    this.#add(await run<ReadBatch[]>({ read: { handle, path, isDeep: true }, room: this.#room }));
  }

  #add(batches: ReadBatch[]): void {
    for (const { entries, buffer, blob, failures } of batches) {
      const batch = { id: `${Date.now()}-${Math.random()}`, blob };
      let offset = 0;
      for (const [path, size] of entries) {
        this.files.set(path, { bytes: new Uint8Array(buffer, offset, size), batch });
        offset += size;
      }
      this.#room -= offset;
      this.failures.push(...failures);
    }
  }
}

export const readFiles = (picked: PickedFile[]) => new Reader().readFiles(picked);

export const listFolder = (folder: FolderToList) => run<PickedFile[]>({ list: folder });

export const zipFiles = (files: Iterable<[string, Uint8Array]>) => run<Blob>({ zip: [...files] });

export function haveSameBytes(first: Uint8Array | undefined, second: Uint8Array): boolean {
  return first?.length === second.length && first.every((byte, index) => byte === second[index]);
}
