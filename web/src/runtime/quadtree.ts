import {
  ALL_LAYERS, checkArray, checkBoolean, checkBox, checkId, checkInteger, checkLayers, checkNumber, countItems,
  MAX_ITEMS, noOptions,
} from "./checks.js";
import { copy } from "./copy.js";
import { checkLoaded, heap, input, output, wasm } from "./module.js";
import { Native } from "./native.js";
import { SpatialIndex } from "./spatial_index.js";
import { copyItemsIn } from "./transfer.js";
import type { Box, IndexOptions, InsertManyOptions } from "./types.js";

/**
 * Stands for an item of one tree, until the item is removed or the tree cleared. It is stale after that, and calls
 * refuse it. It is never 0, and needs all of a number's 53 bits: keep many in a `Float64Array`.
 */
export type Handle = number;

export interface QuadtreeOptions extends IndexOptions {
  /** The area that is divided. Items outside are found too. Without bounds that serve, it takes them from its items. */
  bounds?: Box;
  /** A leaf that holds more splits in four. The default is 64. */
  capacity?: number;
  /** From 0, where the root never splits, to 30. The default is 16. */
  maxDepth?: number;
}

export interface QuadtreeItem extends Box {
  id: number;
  category: number;
  mask: number;
}

/** An index that is kept from frame to frame, for things that mostly rest, or that come and go one by one. */
export class Quadtree extends SpatialIndex {
  constructor({ bounds, capacity = 64, maxDepth = 16, touching = true }: QuadtreeOptions = {}) {
    checkLoaded();
    const { minX, minY, maxX, maxY } = bounds ?? { minX: 0, minY: 0, maxX: 0, maxY: 0 };
    checkBox(minX, minY, maxX, maxY);
    checkInteger("capacity", capacity, 1, MAX_ITEMS);
    checkInteger("maxDepth", maxDepth, 0, 30);
    checkBoolean("touching", touching);
    super(new Native("Quadtree", wasm._rt_tree_new(minX, minY, maxX, maxY, capacity, maxDepth, touching)));
  }

  /**
   * Adds a box, and returns its handle. Returns 0 if it is not valid, or the tree holds 50,000,000 already.
   * @param id Any whole number from 0 to 2^32 - 1. Ids may repeat.
   * @param category The layers that the item is on, one to a bit.
   * @param mask The layers that it pairs with. Only `findPairs` reads this.
   */
  insert(id: number, minX: number, minY: number, maxX: number, maxY: number, category = 1, mask = ALL_LAYERS): Handle {
    checkId(id);
    checkBox(minX, minY, maxX, maxY);
    checkLayers(category, mask);
    const address = this.native.addressToChange;
    return this.native.check(wasm._rt_tree_insert(address, id, minX, minY, maxX, maxY, category, mask));
  }

  /**
   * Adds many boxes. Returns a handle for each, or 0 where it is not valid, in `out` or else in a new array.
   * @param boxes `minX, minY, maxX, maxY` for each. They are copied.
   */
  insertMany(boxes: Float32Array, options: InsertManyOptions & { out?: Float64Array } = noOptions): Float64Array {
    const { out } = options;
    const count = copyItemsIn(boxes, options);
    const handles = out ?? new Float64Array(count);
    checkArray("out", handles, "Float64Array", count);
    this.native.check(wasm._rt_tree_insert_many(this.native.addressToChange));
    const start = output() / 2;
    copy(heap.doubles, start, handles, 0, count);
    return handles;
  }

  /** Gives an item another box. Returns false if the handle is stale or the box is not valid. */
  move(handle: Handle, minX: number, minY: number, maxX: number, maxY: number): boolean {
    checkNumber("handle", handle);
    checkBox(minX, minY, maxX, maxY);
    return this.native.check(wasm._rt_tree_move(this.native.addressToChange, handle, minX, minY, maxX, maxY)) > 0;
  }

  /** As `move`, for each of the handles, or the first `count`. Returns how many moved. */
  moveMany(handles: Float64Array, boxes: Float32Array, count?: number): number {
    const length = countItems("handles", handles, "Float64Array", 1, count);
    checkArray("boxes", boxes, "Float32Array", 4 * length);
    const start = input(6 * length);
    copy(handles, 0, heap.doubles, start / 2, length);
    copy(boxes, 0, heap.floats, start + 2 * length, 4 * length);
    return this.native.check(wasm._rt_tree_move_many(this.native.addressToChange, length));
  }

  /**
   * Gives every item the box at `boxes[4 * id]`. If most of them move, this is faster than `moveMany`. An item whose
   * id is past the array keeps its box, and so does one whose new box is not valid. Returns how many were not valid.
   */
  update(boxes: Float32Array): number {
    const count = countItems("boxes", boxes, "Float32Array", 4);
    const start = input(4 * count);
    copy(boxes, 0, heap.floats, start, 4 * count);
    return this.native.check(wasm._rt_tree_update(this.native.addressToChange, count));
  }

  /** Returns false if the handle is stale. */
  remove(handle: Handle): boolean {
    checkNumber("handle", handle);
    return this.native.check(wasm._rt_tree_remove(this.native.addressToChange, handle)) > 0;
  }

  /** As `remove`, for each of the handles, or the first `count`. Returns how many it removed. */
  removeMany(handles: Float64Array, count?: number): number {
    const length = countItems("handles", handles, "Float64Array", 1, count);
    const start = input(2 * length);
    copy(handles, 0, heap.doubles, start / 2, length);
    return this.native.check(wasm._rt_tree_remove_many(this.native.addressToChange, length));
  }

  /** Returns false if the handle is stale. An item keeps its layers when it moves. */
  setLayers(handle: Handle, category: number, mask = ALL_LAYERS): boolean {
    checkNumber("handle", handle);
    checkLayers(category, mask);
    return this.native.check(wasm._rt_tree_set_layers(this.native.addressToChange, handle, category, mask)) > 0;
  }

  /** A copy of the item, or null if the handle is stale. */
  get(handle: Handle): QuadtreeItem | null {
    checkNumber("handle", handle);
    if (!this.native.check(wasm._rt_tree_get(this.native.address, handle))) return null;
    const start = output();
    const word = (field: number) => heap.words[start + field] as number;
    const float = (field: number) => heap.floats[start + field] as number;
    const box = { minX: float(1), minY: float(2), maxX: float(3), maxY: float(4) };
    return { id: word(0), ...box, category: word(5), mask: word(6) };
  }

  /** Removes every item, and keeps the memory. */
  clear(): void {
    this.native.check(wasm._rt_tree_clear(this.native.addressToChange));
  }

  /** Preallocates memory for `count` items. */
  reserve(count: number): void {
    checkInteger("count", count, 0, MAX_ITEMS);
    this.native.check(wasm._rt_tree_reserve(this.native.addressToChange, count));
  }
}
