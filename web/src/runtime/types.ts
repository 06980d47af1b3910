export interface Size {
  width: number;
  height: number;
}

export interface Rect extends Size {
  x: number;
  y: number;
}

/** An axis-aligned bounding box. It is valid if it is finite as 32-bit floats, and neither min is past its max. */
export interface Box {
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
}

export interface RayHit {
  id: number;
  /** How far along the ray, or the cast's motion, the box is met: from 0 to 1. */
  fraction: number;
  /** With `normalY`, a unit vector out of the side that was hit. Zero if the ray or the shape starts inside. */
  normalX: number;
  normalY: number;
}

export interface Neighbor {
  id: number;
  /** To the nearest point of the box; 0 from inside it. */
  distance: number;
}

/**
 * Returns false for the items to skip. It may be called more than once for an item. It may query the index, but
 * changing or disposing of it throws. What a filter throws comes out of the query, and the index stays usable.
 */
export type Filter = (id: number) => boolean;

/** Keep one of these, with its `out`, and a query makes no garbage. */
export interface QueryOptions<Result> {
  /** Keeps the items whose category shares a bit with this. Without one, every category is found, even 0. */
  mask?: number;
  /** Tested after the mask, which is faster. */
  filter?: Filter;
  /** Overwritten and returned, in place of a new result. */
  out?: Result;
}

export interface IndexOptions {
  /**
   * If false, shapes that only share an edge or a corner do not overlap, as a grid of tiles needs. It does not
   * change rays, casts or `nearest`. The default is true.
   */
  touching?: boolean;
}

export interface InsertManyOptions {
  /** An id for each box. By default that is its position among the boxes: 0, 1, 2... */
  ids?: Uint32Array;
  /** The layers that the items are on: one number for all, or one for each. The default is 1. */
  category?: number | Uint32Array;
  /** The layers that they pair with: one number for all, or one for each. The default is `ALL_LAYERS`. */
  mask?: number | Uint32Array;
  /** How many of the boxes to take, if not all. */
  count?: number;
}

export interface IndexStatistics {
  items: number;
  /** The boxes stored. A hash stores an item once in each row that it touches. */
  entries: number;
  /** A hash's rows, or a tree's nodes. */
  cells: number;
  /** A hash's levels, or the depth of a tree's deepest node. */
  depth: number;
  /** The memory held, with the room kept for later frames. */
  bytes: number;
  /** Whether it uses WebAssembly's SIMD instructions. */
  simd: boolean;
}
