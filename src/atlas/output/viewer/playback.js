// When each frame of an animation shows.

import { extentOf } from "./sprite_drawing.js";

/** @import {Animation, Frame} from "../../../../web/src/plan.js" */

/** Times are milliseconds from the start. A position is an index into `frames`. */
export class Timeline {
  /** When each frame of the cycle ends. @type {number[]} */
  #ends = [];
  #period = 0;

  /** @param {Animation} animation @param {Frame[]} frames The plan's. */
  constructor({ cycle, durations, steps }, frames) {
    /** One cycle, in playing order. */
    this.frames = cycle.map((index) => frames[index]);
    this.extent = extentOf(this.frames);
    for (const duration of durations) this.#ends.push((this.#period += duration));
    this.lastPosition = (steps + cycle.length - 1) % cycle.length;
    /** Infinity if it never stops. */
    this.end = steps ? Math.floor(steps / cycle.length) * this.#period + this.startOf(steps % cycle.length) : Infinity;
  }

  /** @param {number} position */
  startOf(position) {
    return this.#ends[position - 1] ?? 0;
  }

  /** As if it never stopped. @param {number} time */
  loopedPositionAt(time) {
    return Math.max(0, this.#ends.findIndex((end) => time % this.#period < end));
  }

  /** @param {number} time */
  positionAt(time) {
    return time >= this.end ? this.lastPosition : this.loopedPositionAt(time);
  }
}
