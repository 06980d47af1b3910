import { checkBits, checkBox, checkInteger, checkNumber, checkPoint, MAX_INT, noOptions, wrongType } from "./checks.js";
import { beginFiltering, endFiltering } from "./filters.js";
import { HitList, IdList, NeighborList, PairList } from "./lists.js";
import { outputRecord, wasm } from "./module.js";
import type { Native } from "./native.js";
import { copyHitOut, copyListOut } from "./transfer.js";
import type { IndexStatistics, QueryOptions, RayHit } from "./types.js";

/**
 * The queries of `SpatialHash` and `Quadtree`. Each result is what brute force would give.
 *
 * Coordinates are rounded to 32-bit floats. A query by a shape that is not valid, as with a NaN, finds nothing.
 * Shapes that only touch overlap, unless the index has the option `touching: false`.
 */
export abstract class SpatialIndex {
  protected readonly native: Native;

  protected constructor(native: Native) {
    this.native = native;
  }

  /** The number of items. */
  get size(): number {
    return wasm._rt_index_size(this.native.address);
  }

  /** The items that overlap the box. */
  queryBox(minX: number, minY: number, maxX: number, maxY: number, options: QueryOptions<IdList> = noOptions): IdList {
    checkBox(minX, minY, maxX, maxY);
    const { out } = options;
    return copyListOut(this.#end(wasm._rt_query_box(this.#begin(options), minX, minY, maxX, maxY)), IdList, out);
  }

  /** The items that hold the point. */
  queryPoint(x: number, y: number, options?: QueryOptions<IdList>): IdList {
    return this.queryBox(x, y, x, y, options);
  }

  /** The items that overlap the circle. */
  queryCircle(x: number, y: number, radius: number, options: QueryOptions<IdList> = noOptions): IdList {
    checkPoint(x, y);
    checkNumber("radius", radius);
    const { out } = options;
    return copyListOut(this.#end(wasm._rt_query_circle(this.#begin(options), x, y, radius)), IdList, out);
  }

  /** The `count` items that are nearest to the point, or as many as there are. A tie goes to the lower id. */
  nearest(x: number, y: number, count = 1, options: QueryOptions<NeighborList> = noOptions): NeighborList {
    checkPoint(x, y);
    checkInteger("count", count, 0, MAX_INT);
    const { out } = options;
    return copyListOut(this.#end(wasm._rt_nearest(this.#begin(options), x, y, count)), NeighborList, out);
  }

  /** The first box on the way from one point to another. A tie goes to the lower id. */
  raycast(
    fromX: number, fromY: number, toX: number, toY: number, options: QueryOptions<RayHit> = noOptions,
  ): RayHit | null {
    checkBox(fromX, fromY, toX, toY);
    const { out } = options;
    return this.#end(wasm._rt_raycast(this.#begin(options), fromX, fromY, toX, toY)) ? copyHitOut(out) : null;
  }

  /** Every box on the way, nearest first, as for a piercing shot. */
  raycastAll(
    fromX: number, fromY: number, toX: number, toY: number, options: QueryOptions<HitList> = noOptions,
  ): HitList {
    checkBox(fromX, fromY, toX, toY);
    const { out } = options;
    return copyListOut(this.#end(wasm._rt_raycast_all(this.#begin(options), fromX, fromY, toX, toY)), HitList, out);
  }

  /**
   * Sweeps a box by (`dx`, `dy`), and gives the first item that stops it. The box can then move by `fraction` of that.
   *
   * Touching is no hit, so a box slides along a floor of tiles, and seams never catch it. Pushing against what it
   * touches gives a fraction of 0. A cast that starts in overlap gives that item, a fraction of 0 and a normal of zero.
   */
  castBox(
    minX: number, minY: number, maxX: number, maxY: number, dx: number, dy: number,
    options: QueryOptions<RayHit> = noOptions,
  ): RayHit | null {
    checkBox(minX, minY, maxX, maxY);
    checkPoint(dx, dy);
    const { out } = options;
    return this.#end(wasm._rt_cast_box(this.#begin(options), minX, minY, maxX, maxY, dx, dy)) ? copyHitOut(out) : null;
  }

  /** As `castBox`. At an item's corner, the normal points from there to the circle's centre. */
  castCircle(
    x: number, y: number, radius: number, dx: number, dy: number, options: QueryOptions<RayHit> = noOptions,
  ): RayHit | null {
    checkPoint(x, y);
    checkNumber("radius", radius);
    checkPoint(dx, dy);
    const { out } = options;
    return this.#end(wasm._rt_cast_circle(this.#begin(options), x, y, radius, dx, dy)) ? copyHitOut(out) : null;
  }

  /**
   * Every two items that overlap, if each one's category shares a bit with the other's mask. Each has `a <= b`.
   * @param out Overwritten and returned, in place of a new list.
   */
  findPairs(out?: PairList): PairList;
  /**
   * The same for every `a` of this index and `b` of `other`, which may be of the other kind. Boxes that only touch
   * are left out if either has `touching: false`.
   */
  findPairs(other: SpatialIndex, out?: PairList): PairList;
  findPairs(first?: SpatialIndex | PairList, out?: PairList): PairList {
    if (first instanceof SpatialIndex) {
      // Apart, so that a lack of memory is charged to the index that it harmed.
      first.prepare();
      return this.#pairsWith(first.native.address, out);
    }
    if (first !== undefined && !(first instanceof PairList)) throw wrongType("other", "an index or a PairList", first);
    return this.#pairsWith(0, first ?? out);
  }

  /** Does the work that the first query after a change would do. It is never required. */
  prepare(): void {
    this.native.check(wasm._rt_prepare(this.native.address));
  }

  statistics(): IndexStatistics {
    this.native.check(wasm._rt_index_statistics(this.native.address));
    const numbers = outputRecord("items", "entries", "cells", "depth", "bytes", "simd");
    return { ...numbers, simd: numbers.simd !== 0 };
  }

  /** Checks the whole structure, and throws if it is damaged. That would be a bug in Inlay. */
  validate(): void {
    this.native.checkValid(wasm._rt_index_validate(this.native.address));
  }

  /** Frees the memory now, and not when the garbage collector gets to it. Any other call then throws. */
  dispose(): void {
    this.native.dispose();
  }

  #pairsWith(other: number, out: PairList | undefined): PairList {
    return copyListOut(this.native.check(wasm._rt_find_pairs(this.native.address, other)), PairList, out);
  }

  /** Sets the next query's mask and filter, and returns the index's address. */
  #begin({ mask, filter }: QueryOptions<unknown>): number {
    wasm._rt_select(mask !== undefined, mask === undefined ? 0 : checkBits("mask", mask), filter !== undefined);
    const address = this.native.address;
    beginFiltering(this.native, filter);
    return address;
  }

  #end(result: number): number {
    const thrown = endFiltering();
    this.native.check(result);
    if (thrown !== undefined) throw thrown.error;
    return result;
  }
}
