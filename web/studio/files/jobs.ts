// The page's side of worker.ts.

import { maxBytes } from "./filter.js";
import type { PickedFile } from "./picking.js";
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

/** Handing a file to a worker takes the page's thread a little time, so they go a few at once. */
const filesInBatch = 200;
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

/** Reads the files, and those in any zip that is not in a folder. */
export async function readFiles(picked: PickedFile[], onProgress?: (done: number) => void) {
  const files = new Map<string, StoredFile>();
  const failures: ReadBatch["failures"] = [];
  let next = 0;
  let room = maxBytes;

  async function readBatches(): Promise<void> {
    while (next < picked.length) {
      const read = await run<ReadBatch>({ read: picked.slice(next, (next += filesInBatch)), room });
      const batch = { id: `${Date.now()}-${Math.random()}`, blob: read.blob };
      let offset = 0;
      for (const [path, size] of read.entries) {
        files.set(path, { bytes: new Uint8Array(read.buffer, offset, size), batch });
        offset += size;
      }
      room -= offset;
      failures.push(...read.failures);
      onProgress?.(files.size);
    }
  }

  await Promise.all(Array.from({ length: batchesAtOnce }, readBatches));
  return { files, failures };
}

export const zipFiles = (files: Iterable<[string, Uint8Array]>) => run<Blob>({ zip: [...files] });

export function haveSameBytes(first: Uint8Array | undefined, second: Uint8Array): boolean {
  return first?.length === second.length && first.every((byte, index) => byte === second[index]);
}
