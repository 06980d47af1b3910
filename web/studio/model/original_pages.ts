// Lossless pages to show beside lossy ones.

import type { Atlas, Options, Plan, RunOptions, Workspace } from "inlay-atlas";

import { isTexture } from "./options.js";

const greatestDivisor = (first: number, second: number): number =>
  second === 0 ? first : greatestDivisor(second, first % second);
const leastMultiple = (first: number, second: number) => (first / greatestDivisor(first, second)) * second;

/** A texture aligns its sprites to the blocks of its last mip level. */
function alignmentOf({ imageFormat, align = 1, block = 4, mipLevels = 0 }: Options): number {
  if (!isTexture(imageFormat)) return align;
  const side = String(block).split(/[x,]/).map(Number).reduce(leastMultiple);
  return leastMultiple(align, side << mipLevels);
}

function layoutOf({ pages, frames }: Plan): string {
  const places = frames.map(({ page, x, y, turns }) => `${page},${x},${y},${turns}`);
  return [...pages.map(({ width, height }) => `${width}x${height}`), ...places].join(" ");
}

/** Gives nothing if the layout cannot be had again, as when it was kept from an earlier build. */
export async function packOriginal(workspace: Workspace, lossy: Atlas, options: Options, run: RunOptions) {
  const original = await workspace.pack({
    ...options,
    imageFormat: "png",
    align: alignmentOf(options),
    // No input is searched for a hidden folder.
    output: ".original/atlas",
    pageName: undefined,
    dataName: undefined,
    report: undefined,
  }, { ...run, previews: true });
  return original.plans.map(layoutOf).join() === lossy.plans.map(layoutOf).join() ? original : undefined;
}
