// Results that can be reused from frame to frame. Each has an ordinary array of its own, and is no view of the
// WebAssembly's memory: it lasts until it is next passed as `out`, whatever happens to the index.

import { checkId, checkInteger, MAX_INT } from "./checks.js";
import type { Neighbor, RayHit } from "./types.js";

const noWords = new Uint32Array();
const noFloats = new Float32Array();

abstract class List<Item> implements Iterable<Item> {
  /** How many 32-bit numbers an item has. */
  readonly stride: number;
  #length = 0;
  #words = noWords;
  #floats: Float32Array | undefined = noFloats;

  protected constructor(stride: number) {
    this.stride = stride;
  }

  get length(): number {
    return this.#length;
  }

  /** The storage, of which the first `length * stride` numbers count. A list that grows moves to another. */
  get array(): Uint32Array {
    return this.#words;
  }

  /** Sets the length, and keeps the memory. Items that it adds hold any values. */
  resize(length: number): void {
    const needed = this.stride * checkInteger("length", length, 0, MAX_INT);
    if (needed > this.#words.length) {
      const words = new Uint32Array(Math.ceil(Math.max(needed, 1.5 * this.#words.length)));
      words.set(this.#words);
      this.#words = words;
      this.#floats = undefined;
    }
    this.#length = length;
  }

  /** The item at `index`, from 0 to `length - 1`. */
  abstract get(index: number): Item;

  /** Iterating makes objects. A loop up to `length` makes none. */
  *[Symbol.iterator](): Iterator<Item> {
    for (let index = 0; index < this.#length; index++) yield this.get(index);
  }

  protected word(index: number, field: number): number {
    return this.#words[this.#start(index) + field] as number;
  }

  protected float(index: number, field: number): number {
    this.#floats ??= new Float32Array(this.#words.buffer);
    return this.#floats[this.#start(index) + field] as number;
  }

  #start(index: number): number {
    if (index >>> 0 === index && index < this.#length) return index * this.stride;
    throw new RangeError(`There is no item ${index} in a list of ${this.#length}`);
  }
}

export type { List };

/** The ids that a query found. */
export class IdList extends List<number> {
  constructor() {
    super(1);
  }

  get(index: number): number {
    return this.word(index, 0);
  }
}

/** Pairs of ids. */
export class PairList extends List<[a: number, b: number]> {
  constructor() {
    super(2);
  }

  a(index: number): number {
    return this.word(index, 0);
  }

  b(index: number): number {
    return this.word(index, 1);
  }

  get(index: number): [a: number, b: number] {
    return [this.a(index), this.b(index)];
  }

  /** Calls `visit` with each pair, and makes no garbage. */
  forEach(visit: (a: number, b: number) => void): void {
    for (let index = 0; index < this.length; index++) visit(this.a(index), this.b(index));
  }

  /** Adds a pair, such as one that passed an exact test and is meant for a `PairTracker`. */
  push(a: number, b: number): void {
    checkId(a);
    checkId(b);
    const start = 2 * this.length;
    this.resize(this.length + 1);
    this.array[start] = a;
    this.array[start + 1] = b;
  }
}

/** The hits of a ray, nearest first. `RayHit` describes the fields. */
export class HitList extends List<RayHit> {
  constructor() {
    super(4);
  }

  id(index: number): number {
    return this.word(index, 0);
  }

  fraction(index: number): number {
    return this.float(index, 1);
  }

  normalX(index: number): number {
    return this.float(index, 2);
  }

  normalY(index: number): number {
    return this.float(index, 3);
  }

  get(index: number): RayHit {
    const id = this.id(index);
    return { id, fraction: this.fraction(index), normalX: this.normalX(index), normalY: this.normalY(index) };
  }
}

/** Neighbours, nearest first. `Neighbor` describes the fields. */
export class NeighborList extends List<Neighbor> {
  constructor() {
    super(2);
  }

  id(index: number): number {
    return this.word(index, 0);
  }

  distance(index: number): number {
    return this.float(index, 1);
  }

  get(index: number): Neighbor {
    return { id: this.id(index), distance: this.distance(index) };
  }
}
