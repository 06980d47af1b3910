// Copying between typed arrays. `set` is much faster than a loop, but it takes only a whole array, and a new
// `subarray` for each call would be garbage.

export type TypedArray = Uint32Array | Int32Array | Float32Array | Float64Array;

/** A loop copies this many numbers in a few microseconds. */
const SLACK = 2048;

const prefixes = new WeakMap<TypedArray, TypedArray>();

/** A view of nearly the first `length` numbers. It is kept for as long as the length stays about the same. */
function prefixOf(array: TypedArray, length: number): TypedArray {
  let prefix = prefixes.get(array);
  if (prefix === undefined || prefix.length > length || prefix.length < length - 2 * SLACK) {
    prefix = array.subarray(0, length - SLACK);
    prefixes.set(array, prefix);
  }
  return prefix;
}

export function copy(from: TypedArray, start: number, to: TypedArray, at: number, length: number): void {
  let done = 0;
  if (start === 0 && (length === from.length || length > 2 * SLACK)) {
    const most = length === from.length ? from : prefixOf(from, length);
    to.set(most, at);
    done = most.length;
  }
  for (let i = done; i < length; i++) to[at + i] = from[start + i] as number;
}
