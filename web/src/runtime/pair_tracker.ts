import { checkId, countItems } from "./checks.js";
import { copy } from "./copy.js";
import { PairList } from "./lists.js";
import { checkLoaded, heap, input, wasm } from "./module.js";
import { Native } from "./native.js";
import { copyListOut } from "./transfer.js";

/**
 * Turns each frame's overlapping pairs into contact events: those that began, and those that ended.
 *
 * Its three lists are sorted, hold no pair twice, and are overwritten by the next `update` or `clear`. (a, b) and
 * (b, a) are different pairs, so give each call of `findPairs` a tracker of its own.
 */
export class PairTracker {
  /** The pairs that the last update had and the one before did not. */
  readonly began = new PairList();
  /** The pairs that the one before had and the last did not. Their items may be gone. */
  readonly ended = new PairList();
  /** All the pairs of the last update. */
  readonly current = new PairList();
  readonly #native: Native;

  constructor() {
    checkLoaded();
    this.#native = new Native("PairTracker", wasm._rt_tracker_new());
  }

  /** Takes all of a frame's pairs, in any order. An array has `a, b` for each. */
  update(pairs: PairList | Uint32Array): void {
    const isList = pairs instanceof PairList;
    const ids = isList ? pairs.array : pairs;
    const count = countItems("pairs", ids, "Uint32Array", 2, isList ? pairs.length : undefined);
    const start = input(2 * count);
    copy(ids, 0, heap.words, start, 2 * count);
    this.#native.check(wasm._rt_tracker_update(this.#native.address, count));
    this.#readLists();
  }

  /** Whether the last update had this pair. */
  has(a: number, b: number): boolean {
    checkId(a);
    checkId(b);
    return wasm._rt_tracker_contains(this.#native.address, a, b) !== 0;
  }

  /** Forgets every pair without ending it, as for a new level. */
  clear(): void {
    wasm._rt_tracker_clear(this.#native.address);
    this.#readLists();
  }

  /** Frees the memory now, and not when the garbage collector gets to it. Any other call then throws. */
  dispose(): void {
    this.#native.dispose();
  }

  #readLists(): void {
    copyListOut(wasm._rt_tracker_pairs(this.#native.address, 0), PairList, this.began);
    copyListOut(wasm._rt_tracker_pairs(this.#native.address, 1), PairList, this.ended);
    copyListOut(wasm._rt_tracker_pairs(this.#native.address, 2), PairList, this.current);
  }
}
