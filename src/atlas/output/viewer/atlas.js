// A plan with its pictures, and the look-ups that the viewer needs.

import { Pictures } from "./pictures.js";
import { holds, wasteOf } from "./shapes.js";

/** @import {Frame, Plan} from "../../../../web/src/plan.js" */
/** @import {Point} from "./shapes.js" */

export class Atlas {
  /** @type {Map<string, Frame>} */
  #byName = new Map();
  /** @type {Map<number, Frame[]>} */
  #byRegion = new Map();
  /** @type {Frame[] | undefined} */
  #wasteful;

  /** @param {Plan<Frame>} plan @param {(Blob | string)[]} pictures @param {(Blob | string)[]} [originals] */
  constructor(plan, pictures, originals) {
    this.plan = plan;
    this.pictures = new Pictures(pictures);
    this.originals = originals?.length ? new Pictures(originals) : undefined;
    this.hasMeshes = plan.frames.some((frame) => frame.mesh);
    this.hasWaste = plan.frames[0]?.clearPixels !== undefined;
    /** For each page, the first frame of each region. @type {Frame[][]} */
    this.distinct = plan.pages.map(() => []);
    /** The frames that use the pixels of an earlier one. @type {Frame[]} */
    this.duplicates = [];

    for (const frame of plan.frames) {
      this.#byName.set(frame.name, frame);
      const sharers = this.#byRegion.get(frame.region);
      if (sharers) {
        sharers.push(frame);
        this.duplicates.push(frame);
      } else {
        this.#byRegion.set(frame.region, [frame]);
        this.distinct[frame.page].push(frame);
      }
    }
  }

  /** Names that the plan lacks are passed over. @param {string[]} names */
  named(names) {
    return names.flatMap((name) => this.#byName.get(name) ?? []);
  }

  /** The frames that have the same pixels, itself among them. @param {Frame} frame */
  sharersOf(frame) {
    return this.#byRegion.get(frame.region) ?? [frame];
  }

  /** @param {number} page @param {Point} point */
  frameAt(page, point) {
    return this.distinct[page]?.find((frame) => holds(frame, point));
  }

  /** The distinct frames that draw clear pixels, those with the most first. */
  get wasteful() {
    this.#wasteful ??= (this.hasWaste ? this.distinct.flat() : [])
      .map((frame) => ({ frame, waste: wasteOf(frame) }))
      .filter(({ waste }) => waste > 0)
      .sort((a, b) => b.waste - a.waste)
      .map(({ frame }) => frame);
    return this.#wasteful;
  }

  release() {
    this.pictures.release();
    this.originals?.release();
  }
}

export const emptyAtlas = () => new Atlas({ scale: 1, occupancy: 0, pages: [], frames: [], animations: [] }, []);
