// Numbers and facts as the viewer words them.

/** @import {Animation, Frame} from "../../../../web/src/plan.js" */

/** With commas between the thousands. `toLocaleString` would stall the page while it loads its tables.
 * @param {number} count */
export const numeral = (count) => String(count).replace(/\B(?=(\d{3})+$)/g, ",");

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${numeral(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} value */
export const shortDecimal = (value) => String(Number(value.toFixed(3)));

/** @param {number} share */
export const percent = (share) => `${(100 * share).toFixed(1)}%`;

/** @param {number} bytes */
export const byteSize = (bytes) =>
  (bytes < 999_000 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`);

/** @param {Frame} frame */
export const sourceSize = (frame) => `${frame.sourceWidth}×${frame.sourceHeight}`;

/** Such as "3 frames in 420 ms, ping-pong, 3 passes". @param {Animation} animation */
export function playbackNote({ frames, fps, durations, direction, repeat }) {
  const isSteady = durations.every((duration) => duration === durations[0]);
  const pace = isSteady ? `at ${shortDecimal(fps)} fps` : `in ${Math.round((1000 * frames.length) / fps)} ms`;
  const parts = [`${counted(frames.length, "frame")} ${pace}`];
  if (direction !== "forward") parts.push(direction);
  if (repeat > 0) parts.push(repeat === 1 ? "once" : `${repeat} passes`);
  return parts.join(", ");
}
