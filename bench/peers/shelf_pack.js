// Replays allocations and frees on @mapbox/shelf-pack, and times them once warm.
// Reads a job as JSON on stdin, and prints the best time and where the live items ended up.
import { readFileSync } from "node:fs";

// @ts-expect-error: the package comes without types.
import ShelfPack from "@mapbox/shelf-pack";

/**
 * Each step frees the item in `slot`, if there is one, and puts a new one there.
 * @typedef {{side: number, untimed: number, steps: [slot: number, width: number, height: number][]}} Job
 * @typedef {{x: number, y: number, w: number, h: number}} Bin
 */

/**
 * @param {Job} job
 * @returns {{seconds: number, rects: number[][]}}
 */
function replay({ side, untimed, steps }) {
  const page = new ShelfPack(side, side);
  /** @type {(Bin | null)[]} */
  const slots = [];
  let start = 0;
  for (let i = 0; i < steps.length; ++i) {
    if (i === untimed) start = performance.now();
    const [slot, width, height] = steps[i];
    if (slots[slot]) page.unref(slots[slot]);
    slots[slot] = page.packOne(width, height);
  }
  const seconds = (performance.now() - start) / 1000;
  return { seconds, rects: slots.flatMap((bin) => (bin ? [[bin.x, bin.y, bin.w, bin.h]] : [])) };
}

/** @type {Job} */
const job = JSON.parse(readFileSync(0, "utf8"));
const runs = [replay(job), replay(job), replay(job)];
console.log(JSON.stringify(runs.reduce((a, b) => (a.seconds < b.seconds ? a : b))));
