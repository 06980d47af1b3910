import type { AtlasCacheOptions, CacheEntry, CacheEvent, CacheInsertion, CacheStatistics } from "./cache_types.js";
import { checkArray, checkInteger, checkSize, countItems, isArrayOf, MAX_INT } from "./checks.js";
import { copy } from "./copy.js";
import { checkLoaded, heap, input, output, outputRecord, wasm } from "./module.js";
import { Native } from "./native.js";
import type { Size } from "./types.js";

const MAX_PAGE_SIDE = 2 ** 20;
const MAX_SPACING = 4096;
const ENTRY_WORDS = 5;
const EVENT_WORDS = 16;

// In the order of the C++ enumerations.
const statuses = ["found", "added", "blank", "tooLarge", "fragmented", "full"] as const;
const eventTypes = ["pageAdded", "pageGrown", "pageRemoved", "upload", "copy", "evicted"] as const;

const noEvents: readonly CacheEvent[] = Object.freeze([]);

function checkKey(key: number): void {
  checkInteger("a key", key, 0, Number.MAX_SAFE_INTEGER);
}

function checkImage(key: number, width: number, height: number): void {
  checkKey(key);
  checkInteger("width", width, 0, MAX_INT);
  checkInteger("height", height, 0, MAX_INT);
}

function countKeys(keys: Uint32Array | Float64Array): number {
  if (!isArrayOf("Float64Array", keys)) return countItems("keys", keys, "Uint32Array", 1);
  for (let i = 0; i < keys.length; i++) checkKey(keys[i] as number);
  return countItems("keys", keys, "Float64Array", 1);
}

function readEntry(start: number, out: CacheEntry = { page: 0, x: 0, y: 0, width: 0, height: 0 }): CacheEntry {
  out.page = heap.ints[start] as number;
  out.x = heap.ints[start + 1] as number;
  out.y = heap.ints[start + 2] as number;
  out.width = heap.ints[start + 3] as number;
  out.height = heap.ints[start + 4] as number;
  return out;
}

function readEntries(count: number, out: Int32Array): Int32Array {
  const start = output();
  copy(heap.ints, start, out, 0, ENTRY_WORDS * count);
  return out;
}

/** Reads an `OutputEvent`. */
function readEvent(start: number): CacheEvent {
  const key = heap.doubles[start / 2] as number;
  const type = eventTypes[heap.ints[start + 2] as number] as CacheEvent["type"];
  const target = readEntry(start + 5);
  switch (type) {
    case "pageAdded":
    case "pageGrown":
      return { type, page: target.page, width: heap.ints[start + 3] as number, height: heap.ints[start + 4] as number };
    case "pageRemoved":
      return { type, page: target.page };
    case "copy":
      return { type, key, ...target, source: readEntry(start + 10) };
    default:
      return { type, key, ...target };
  }
}

/**
 * An LRU cache of images, such as glyphs, on atlas pages. It touches no pixels: `drainEvents` says what to do to the
 * textures.
 *
 * A key is any whole number from 0 to 2^53 - 1. Where a call takes `out`, it overwrites and returns that in place of
 * a new result.
 */
export class AtlasCache {
  readonly #native: Native;

  constructor(options: AtlasCacheOptions = {}) {
    checkLoaded();
    const { size = 512, maxSize = 2048, maxPages = 1, padding = 0, alignment = 1 } = options;
    const { keepFrames = 0, border = 0 } = options;
    const address = wasm._rt_cache_new(
      ...checkSize("size", size, MAX_PAGE_SIDE),
      ...checkSize("maxSize", maxSize, MAX_PAGE_SIDE),
      checkInteger("maxPages", maxPages, 1, MAX_INT),
      checkInteger("padding", padding, 0, MAX_SPACING),
      checkInteger("alignment", alignment, 1, MAX_SPACING),
      checkInteger("keepFrames", keepFrames, 0, MAX_INT),
      checkInteger("border", border, 0, MAX_SPACING),
    );
    this.#native = new Native("AtlasCache", address);
  }

  /** The number of entries. */
  get size(): number {
    return wasm._rt_cache_size(this.#native.address);
  }

  /** Starts a frame. Entries used in the last one can then be evicted, subject to `keepFrames`. */
  beginFrame(): void {
    this.#native.check(wasm._rt_cache_begin_frame(this.#native.address));
  }

  /** Looks up the key, and marks it as used in this frame. */
  find(key: number, out?: CacheEntry): CacheEntry | null {
    checkKey(key);
    return this.#entry(wasm._rt_cache_find(this.#native.address, key, true), out);
  }

  /** Looks up the key without marking it as used. */
  peek(key: number, out?: CacheEntry): CacheEntry | null {
    checkKey(key);
    return this.#entry(wasm._rt_cache_find(this.#native.address, key, false), out);
  }

  /**
   * Finds the key, or gives it space and queues an upload. To get space it grows a page, then adds one, then evicts
   * entries that have long gone unused. A key that has another size is replaced.
   *
   * Returns null if the image is blank or too large, or there is no room. Then nothing is evicted.
   */
  insert(key: number, width: number, height: number, out?: CacheEntry): CacheEntry | null {
    checkImage(key, width, height);
    return this.#entry(wasm._rt_cache_insert(this.#native.address, key, width, height), out);
  }

  /** Like `insert`, and says why it failed. To tell "fragmented" from "full" it compacts a copy of the cache. */
  tryInsert(key: number, width: number, height: number): CacheInsertion {
    checkImage(key, width, height);
    const code = this.#native.check(wasm._rt_cache_try_insert(this.#native.address, key, width, height));
    const status = statuses[code] as CacheInsertion["status"];
    return status === "found" || status === "added" ? { status, entry: readEntry(output()) } : { status, entry: null };
  }

  /** As `find`, for each key. Returns `page, x, y, width, height` for each, with a page of -1 for none. */
  findMany(keys: Uint32Array | Float64Array, out?: Int32Array): Int32Array {
    const count = countKeys(keys);
    const entries = out ?? new Int32Array(ENTRY_WORDS * count);
    checkArray("out", entries, "Int32Array", ENTRY_WORDS * count);
    const start = input(2 * count);
    copy(keys, 0, heap.doubles, start / 2, count);
    this.#native.check(wasm._rt_cache_find_many(this.#native.address, count));
    return readEntries(count, entries);
  }

  /**
   * As `insert`, for each key. Returns what `findMany` does.
   * @param sizes `width, height` for each. A negative side counts as blank.
   */
  insertMany(keys: Uint32Array | Float64Array, sizes: Int32Array, out?: Int32Array): Int32Array {
    const count = countKeys(keys);
    checkArray("sizes", sizes, "Int32Array", 2 * count);
    const entries = out ?? new Int32Array(ENTRY_WORDS * count);
    checkArray("out", entries, "Int32Array", ENTRY_WORDS * count);
    const start = input(4 * count);
    copy(keys, 0, heap.doubles, start / 2, count);
    copy(sizes, 0, heap.ints, start + 2 * count, 2 * count);
    this.#native.check(wasm._rt_cache_insert_many(this.#native.address, count));
    return readEntries(count, entries);
  }

  /** Frees the key's space at once, even if it is pinned. Returns false if there is no such key. */
  delete(key: number): boolean {
    checkKey(key);
    return this.#native.check(wasm._rt_cache_erase(this.#native.address, key)) > 0;
  }

  /** Keeps a key from eviction, until it has been unpinned as often. Returns false if there is no such key. */
  pin(key: number): boolean {
    checkKey(key);
    return this.#native.check(wasm._rt_cache_set_pinned(this.#native.address, key, true)) > 0;
  }

  /** Returns false if the key is not pinned. */
  unpin(key: number): boolean {
    checkKey(key);
    return this.#native.check(wasm._rt_cache_set_pinned(this.#native.address, key, false)) > 0;
  }

  /** Evicts every entry that has gone unused for more than this many frames, and returns how many. */
  evictUnused(frames: number): number {
    checkInteger("frames", frames, 0, MAX_INT);
    return this.#native.check(wasm._rt_cache_evict_unused(this.#native.address, frames));
  }

  /**
   * Defragments: repacks each page onto another, and removes the pages left empty. Any image may move, pinned or
   * not, so call it when no draw is pending. Returns how many moved.
   */
  compact(): number {
    return this.#native.check(wasm._rt_cache_compact(this.#native.address));
  }

  /** Lets pages grow further. Returns false if it would lower either side. */
  setMaxSize(size: Size | number): boolean {
    const [width, height] = checkSize("size", size, MAX_PAGE_SIDE);
    return this.#native.check(wasm._rt_cache_set_max_size(this.#native.address, width, height)) > 0;
  }

  /**
   * The events since the last call. Apply them in order before drawing, and every image is where the cache says.
   * They are yours to keep. A frame that has none makes no garbage.
   */
  drainEvents(): readonly CacheEvent[] {
    const length = this.#native.check(wasm._rt_cache_drain_events(this.#native.address));
    if (length === 0) return noEvents;
    const events = [];
    for (let i = 0, start = output(); i < length; i++) events.push(readEvent(start + EVENT_WORDS * i));
    return events;
  }

  statistics(): CacheStatistics {
    this.#native.check(wasm._rt_cache_statistics(this.#native.address));
    return outputRecord("entries", "pages", "usedArea", "pageArea", "hits", "misses", "evictions");
  }

  /** Checks the whole structure, and throws if it is damaged. That would be a bug in Inlay. */
  validate(): void {
    this.#native.checkValid(wasm._rt_cache_validate(this.#native.address));
  }

  /** Frees the memory now, and not when the garbage collector gets to it. Any other call then throws. */
  dispose(): void {
    this.#native.dispose();
  }

  #entry(found: number, out: CacheEntry | undefined): CacheEntry | null {
    return this.#native.check(found) ? readEntry(output(), out) : null;
  }
}
