// Packs with maxrects-packer, and times it once warm.
// Reads a list of jobs as JSON on stdin, and prints a result for each.
import { readFileSync } from "node:fs";

import maxrects from "maxrects-packer";

/** @typedef {{width: number, height: number, sizes: [number, number][]}} Job */

/**
 * @param {Job} job
 * @returns {{seconds: number, places: number[][]}}
 */
function pack({ width, height, sizes }) {
  const start = performance.now();
  const packer = new maxrects.MaxRectsPacker(width, height, 0, { smart: false, pot: false, square: false });
  const rects = sizes.map(([w, h]) => new maxrects.Rectangle(w, h));
  packer.addArray([...rects]);
  const seconds = (performance.now() - start) / 1000;

  const pages = new Map(packer.bins.flatMap((bin, page) => bin.rects.map((rect) => [rect, page])));
  return { seconds, places: rects.map((rect) => [pages.get(rect) ?? -1, rect.x, rect.y]) };
}

/** @type {Job[]} */
const jobs = JSON.parse(readFileSync(0, "utf8"));
const results = jobs.map((job) => {
  const first = pack(job);
  return first.seconds > 0.5 ? first : [pack(job), pack(job)].reduce((a, b) => (a.seconds < b.seconds ? a : b));
});
console.log(JSON.stringify(results));
