import {
  ALL_LAYERS, checkBoolean, checkBox, checkId, checkInteger, checkLayers, checkNumber, MAX_ITEMS, noOptions,
} from "./checks.js";
import { checkLoaded, wasm } from "./module.js";
import { Native } from "./native.js";
import { SpatialIndex } from "./spatial_index.js";
import { copyItemsIn } from "./transfer.js";
import type { IndexOptions, InsertManyOptions } from "./types.js";

export interface SpatialHashOptions extends IndexOptions {
  /**
   * The height of a row of the grid. Unless it is positive and finite, each frame chooses one from its own boxes,
   * which is nearly always faster.
   */
  cellSize?: number;
}

/** A broad phase for things that all move: clear it, insert everything and query, every frame. It has no bounds. */
export class SpatialHash extends SpatialIndex {
  constructor({ cellSize = 0, touching = true }: SpatialHashOptions = {}) {
    checkLoaded();
    checkNumber("cellSize", cellSize);
    super(new Native("SpatialHash", wasm._rt_hash_new(cellSize, checkBoolean("touching", touching))));
  }

  /**
   * Adds a box. Returns false if it is not valid, or the hash holds 50,000,000 already.
   * @param id Any whole number from 0 to 2^32 - 1. Ids may repeat.
   * @param category The layers that the item is on, one to a bit.
   * @param mask The layers that it pairs with. Only `findPairs` reads this.
   */
  insert(id: number, minX: number, minY: number, maxX: number, maxY: number, category = 1, mask = ALL_LAYERS): boolean {
    checkId(id);
    checkBox(minX, minY, maxX, maxY);
    checkLayers(category, mask);
    const address = this.native.addressToChange;
    return this.native.check(wasm._rt_hash_insert(address, id, minX, minY, maxX, maxY, category, mask)) > 0;
  }

  /**
   * Adds many boxes, much faster than one by one. Returns how many: those that are not valid are left out.
   * @param boxes `minX, minY, maxX, maxY` for each. They are copied.
   */
  insertMany(boxes: Float32Array, options: InsertManyOptions = noOptions): number {
    copyItemsIn(boxes, options);
    return this.native.check(wasm._rt_hash_insert_many(this.native.addressToChange));
  }

  /**
   * Gives these layers to every item with this id, and returns false if there is none. It looks at all the items, so
   * it suits a rare change, such as a door that opens.
   */
  setLayers(id: number, category: number, mask = ALL_LAYERS): boolean {
    checkId(id);
    checkLayers(category, mask);
    return this.native.check(wasm._rt_hash_set_layers(this.native.addressToChange, id, category, mask)) > 0;
  }

  /** Removes every item, and keeps the memory for the next frame. */
  clear(): void {
    this.native.check(wasm._rt_hash_clear(this.native.addressToChange));
  }

  /** Preallocates memory for frames of `count` items. */
  reserve(count: number): void {
    checkInteger("count", count, 0, MAX_ITEMS);
    this.native.check(wasm._rt_hash_reserve(this.native.addressToChange, count));
  }
}
