import type { CacheEntry } from "./cache_types.js";
import { checkBoolean, checkChoice, checkInteger, checkNumber, checkSize, countItems, wrongType } from "./checks.js";
import { allocated, checkLoaded, heap, input, output, outputText, wasm } from "./module.js";
import type { Size } from "./types.js";

// In the order of the C++ enumerations.
const efforts = ["fast", "normal", "max"] as const;
const strategies = ["search", "first-fit", "tree", "flow", "flow-up", "grid", "rows"] as const;
const sorts = ["input", "area", "height", "width", "perimeter", "long-side"] as const;

const MAX_SIDE = 1_000_000_000;
const OPTION_WORDS = 18;

export interface PackRectsOptions {
  /** No page is larger than this. A number stands for a square. The default is 2048, and the most 1,000,000,000. */
  maxSize?: Size | number;
  /** Makes every page exactly this size. `maxSize` is then ignored. */
  size?: Size | number;
  /** Makes every page exactly this wide, and as short as it can be. */
  strip?: number;
  /** Makes every page exactly this high. */
  height?: number;
  /** The least gap between two rectangles. */
  padding?: number;
  /** The least gap between a rectangle and the edge of its page. */
  border?: number;
  /** Allows rotation by 90 degrees. It never gives a worse result. */
  rotate?: boolean;
  /** For each rectangle, true if it must not rotate even so. */
  upright?: readonly boolean[];
  /** Makes each side of a page a power of two. */
  pot?: boolean;
  square?: boolean;
  /** The most that "search" lets a page's long side be over its short one. The default, 0, is no limit. */
  maxAspect?: number;
  /** How much "search" tries. It is counted in steps, so no result depends on the machine. The default is "normal". */
  effort?: (typeof efforts)[number];
  /** The default, "search", tries many layouts and keeps the best. The others each make one. */
  strategy?: (typeof strategies)[number];
  /** What to place first, in place of the strategy's own order. */
  sort?: (typeof sorts)[number];
  /** Places the smallest first, or the last. */
  reverseSort?: boolean;
}

/** A rectangle as placed: one that is rotated has its width and height swapped. */
export interface PackedRect extends CacheEntry {
  rotated: boolean;
}

export interface Layout {
  pages: Size[];
  /** One for each size, in the order given. */
  rects: PackedRect[];
}

function flatten(sizes: readonly Size[] | Int32Array): Int32Array {
  if (!Array.isArray(sizes)) return sizes as Int32Array;
  const sides = new Int32Array(2 * sizes.length);
  for (const [i, size] of sizes.entries()) sides.set(checkSize(`sizes[${i}]`, size, MAX_SIDE), 2 * i);
  return sides;
}

/** The whole numbers of an `InputPackOptions`. */
function encodeOptions(options: PackRectsOptions): number[] {
  const { maxSize = 2048, size, strip, height, padding = 0, border = 0, sort } = options;
  const flags = ["reverseSort", "rotate", "pot", "square"] as const;
  return [
    ...checkSize("maxSize", maxSize, MAX_SIDE),
    ...(size === undefined ? [0, 0] : checkSize("size", size, MAX_SIDE)),
    strip === undefined ? 0 : checkInteger("strip", strip, 1, MAX_SIDE),
    height === undefined ? 0 : checkInteger("height", height, 1, MAX_SIDE),
    checkInteger("padding", padding, 0, MAX_SIDE),
    checkInteger("border", border, 0, MAX_SIDE),
    checkChoice("effort", options.effort ?? "normal", efforts),
    checkChoice("strategy", options.strategy ?? "search", strategies),
    sort === undefined ? -1 : checkChoice("sort", sort, sorts),
    ...flags.map((name) => Number(checkBoolean(name, options[name] ?? false))),
  ];
}

/** Reads what `give_layout` wrote. */
function readLayout(count: number): Layout {
  let position = output();
  const next = () => heap.ints[position++] as number;
  const readSize = () => ({ width: next(), height: next() });
  const readRect = () => ({ page: next(), x: next(), y: next(), ...readSize(), rotated: next() !== 0 });
  return { pages: Array.from({ length: next() }, readSize), rects: Array.from({ length: count }, readRect) };
}

/**
 * Places up to 1,000,000 rectangles, aiming for the fewest pages, then the least area, then square pages. The same
 * sizes and options give the same layout as everywhere else in Inlay.
 * @param sizes Objects such as images, or `width, height` for each.
 * @throws {RangeError} If a rectangle is empty or fits on no page, or the options conflict.
 */
export function packRects(sizes: readonly Size[] | Int32Array, options: PackRectsOptions = {}): Layout {
  checkLoaded();
  const sides = flatten(sizes);
  const count = countItems("sizes", sides, "Int32Array", 2);
  const { maxAspect = 0, upright = [] } = options;
  checkNumber("maxAspect", maxAspect);
  if (!Array.isArray(upright)) throw wrongType("upright", "an array", upright);
  const staysUpright = new Int32Array(count).map((_, i) => (upright[i] ? 1 : 0));
  const integers = encodeOptions(options);

  const start = input(OPTION_WORDS + 3 * count);
  heap.doubles[start / 2] = maxAspect;
  heap.ints.set(integers, start + 2);
  heap.ints.set(sides, start + OPTION_WORDS);
  heap.ints.set(staysUpright, start + OPTION_WORDS + 2 * count);
  const errorLength = allocated(wasm._rt_pack_rects(count));
  if (errorLength > 0) throw new RangeError(outputText(errorLength));
  return readLayout(count);
}
