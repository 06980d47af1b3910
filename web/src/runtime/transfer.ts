// The indexes' arrays on their way to C++, and their results on the way back.

import { ALL_LAYERS, checkArray, checkBits, countItems, wrongType } from "./checks.js";
import { copy } from "./copy.js";
import type { List } from "./lists.js";
import { heap, input, output } from "./module.js";
import type { InsertManyOptions, RayHit } from "./types.js";

function checkLayerColumn(name: string, column: number | Uint32Array, count: number): void {
  if (typeof column === "number") checkBits(name, column);
  else checkArray(name, column, "Uint32Array", count);
}

/** Returns where the column ends. */
function copyColumnIn(column: number | Uint32Array, start: number, length: number): number {
  if (typeof column === "number") heap.words.fill(column, start, start + length);
  else copy(column, 0, heap.words, start, length);
  return start + length;
}

/** Lays out four lengths, then the boxes, ids, categories and masks, for `InputItems`. Returns the item count. */
export function copyItemsIn(boxes: Float32Array, options: InsertManyOptions): number {
  const { ids, category = 1, mask = ALL_LAYERS } = options;
  const count = countItems("boxes", boxes, "Float32Array", 4, options.count);
  if (ids !== undefined) checkArray("ids", ids, "Uint32Array", count);
  checkLayerColumn("category", category, count);
  checkLayerColumn("mask", mask, count);
  const idCount = ids === undefined ? 0 : count;
  const layerCount = category === 1 && mask === ALL_LAYERS ? 0 : count;

  const start = input(4 + 4 * count + idCount + 2 * layerCount);
  heap.words[start] = count;
  heap.words[start + 1] = idCount;
  heap.words[start + 2] = heap.words[start + 3] = layerCount;
  copy(boxes, 0, heap.floats, start + 4, 4 * count);
  const idsEnd = copyColumnIn(ids ?? 0, start + 4 + 4 * count, idCount);
  copyColumnIn(mask, copyColumnIn(category, idsEnd, layerCount), layerCount);
  return count;
}

/** Copies the last call's `length` results into `out`, or else into a new list. */
export function copyListOut<T extends List<unknown>>(length: number, Type: new () => T, out: T = new Type()): T {
  if (!((out as unknown) instanceof Type)) throw wrongType("out", `an instance of ${Type.name}`, out);
  out.resize(length);
  const start = output();
  const from = heap.words;
  const to = out.array;
  // Not `copy`, whose loop is slower for serving every type of array.
  for (let i = 0, end = length * out.stride; i < end; i++) to[i] = from[start + i] as number;
  return out;
}

export function copyHitOut(out: RayHit = { id: 0, fraction: 0, normalX: 0, normalY: 0 }): RayHit {
  const start = output();
  out.id = heap.words[start] as number;
  out.fraction = heap.floats[start + 1] as number;
  out.normalX = heap.floats[start + 2] as number;
  out.normalY = heap.floats[start + 3] as number;
  return out;
}
