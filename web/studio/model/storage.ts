// Keeps the work in the browser's IndexedDB, so that it survives a reload.

import { batch, effect, signal } from "@preact/signals";
import { createStore, getMany, promisifyRequest, type UseStore } from "idb-keyval";

import { Folder } from "../files/folder.js";
import type { FileMap, StoredFile } from "../files/jobs.js";
import { notify, perform } from "./activity.js";
import { chosenAtlas, history, type History } from "./history.js";
import { files, link, origin, title, type Link } from "./session.js";

interface SessionRecord {
  history: History;
  atlas: number;
  title: string;
  origin?: string;
}
type FileRecord = [path: string, batch: string, offset: number, size: number];
type LinkRecord = { handle: FileSystemDirectoryHandle; base: string; stamps: Link["stamps"] };

export type StorageState = "restoring" | "storing" | "stored" | "full" | "missing" | "other-tab";
export const storageState = signal<StorageState>("restoring");

/** A page that is being reloaded may hold its lock a little longer. */
const lockMilliseconds = 1500;
const batchKey = (id: string) => `batch:${id}`;

let store: UseStore;
/** What the records hold. It is empty when that is not known, and then all are written anew. */
let stored: { files?: FileMap; link?: Link } = {};

/** Two tabs would overwrite each other's records, so only the first keeps any. */
function isFirstTab(): Promise<boolean> {
  if (!navigator.locks) return Promise.resolve(true);
  return new Promise((resolve) => {
    const holdForEver = () => new Promise(() => resolve(true));
    navigator.locks.request("inlay-studio", { signal: AbortSignal.timeout(lockMilliseconds) }, holdForEver)
      .catch((error: Error) => resolve(error.name === "SecurityError"));
  });
}

async function restoreFiles(records: FileRecord[]): Promise<FileMap> {
  const ids = [...new Set(records.map(([, id]) => id))];
  const blobs = await getMany<Blob>(ids.map(batchKey), store);
  const batches = new Map(await Promise.all(blobs.map(async (blob, index) => {
    const id = ids[index] as string;
    if (!blob) throw new Error("A batch is missing");
    return [id, { batch: { id, blob }, buffer: await blob.arrayBuffer() }] as const;
  })));
  return new Map(records.flatMap(([path, id, offset, size]): [string, StoredFile][] => {
    const found = batches.get(id);
    return found ? [[path, { batch: found.batch, bytes: new Uint8Array(found.buffer, offset, size) }]] : [];
  }));
}

async function restore(): Promise<void> {
  const records = await getMany(["session", "files", "link"], store);
  const [session, fileRecords = [], linked] = records as [SessionRecord?, FileRecord[]?, LinkRecord?];
  if (!session) return;
  const restored = await restoreFiles(fileRecords).catch(() => {
    notify("The browser has lost the art of your project, but not its settings. Drop the art again.", "error");
    return new Map();
  });
  batch(() => {
    history.value = session.history;
    chosenAtlas.value = session.atlas;
    title.value = session.title;
    origin.value = session.origin;
    files.value = restored;
    link.value = linked && { folder: new Folder(linked.handle, linked.base), stamps: linked.stamps };
  });
  if (restored.size > 0) stored = { files: restored, link: link.value };
}

function blobsOf(all: FileMap = new Map()): Map<string, Blob> {
  return new Map(Array.from(all.values(), ({ batch: { id, blob } }) => [batchKey(id), blob]));
}

function putFiles(records: IDBObjectStore, all: FileMap): void {
  const [before, after] = [blobsOf(stored.files), blobsOf(all)];
  for (const key of before.keys()) if (!after.has(key)) records.delete(key);
  for (const [key, blob] of after) if (!before.has(key)) records.put(blob, key);
  const index = Array.from(all, ([path, { batch: { id }, bytes }]) => [path, id, bytes.byteOffset, bytes.length]);
  records.put(index, "files");
}

/** One transaction, so that the records always agree, and a failure leaves the earlier ones. */
async function write(session: SessionRecord, all: FileMap, linked: Link | undefined): Promise<void> {
  await store("readwrite", (records) => {
    try {
      if (!stored.files) records.clear();
      if (all !== stored.files) putFiles(records, all);
      if (linked !== stored.link) records.put(linked && { ...linked.folder, stamps: linked.stamps }, "link");
      records.put(session, "session");
    } catch (error) {
      records.transaction.abort();
      throw error;
    }
    stored = { files: all, link: linked };
    return promisifyRequest(records.transaction);
  });
}

function keepStoring(): void {
  let latest = 0;
  effect(() => {
    const turn = ++latest;
    const session = { history: history.value, atlas: chosenAtlas.value, title: title.value, origin: origin.value };
    if (storageState.peek() !== "full") storageState.value = "storing";
    write(session, files.value, link.value).then(
      () => {
        if (turn === latest && stored.files) storageState.value = "stored";
      },
      (error?: Error) => {
        stored = {};
        storageState.value = error?.name === "QuotaExceededError" ? "full" : "missing";
      },
    );
  });
}

async function isStorageThere(): Promise<boolean> {
  try {
    store = createStore("inlay-studio", "work");
    await getMany([], store);
    return true;
  } catch {
    return false;
  }
}

export function restoreAndKeepStoring(): Promise<void> {
  return perform(undefined, async () => {
    if (!(await isStorageThere())) return void (storageState.value = "missing");
    if (!(await isFirstTab())) return void (storageState.value = "other-tab");
    await restore().finally(keepStoring);
  });
}
