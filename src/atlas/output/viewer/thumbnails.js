// The small pictures in the lists.

import { prefersStillness, resetCanvas, softwareCanvas } from "./dom.js";
import { drawFitted } from "./sprite_drawing.js";

/** @import {Frame} from "../../../../web/src/plan.js" */
/** @import {Pictures} from "./pictures.js" */
/** @import {Timeline} from "./playback.js" */
/** @import {Box} from "./shapes.js" */

const thumbnailSize = { width: 36, height: 36 };

/** @param {Pictures} pictures @param {Frame} frame @param {Box} [extent] */
export function thumbnail(pictures, frame, extent) {
  const canvas = softwareCanvas({ class: "iv-thumbnail iv-backdrop", "aria-hidden": true });
  const context = resetCanvas(canvas, thumbnailSize);
  pictures.load(frame.page).then((page) => page && drawFitted(context, page, frame, extent));
  return canvas;
}

/** Loops for as long as it is in the document. Frames on pages that are not decoded are passed over.
 * @param {Pictures} pictures @param {Timeline} timeline */
export function playingThumbnail(pictures, timeline) {
  let shown = timeline.frames[0];
  const canvas = thumbnail(pictures, shown, timeline.extent);
  /** @param {number} time */
  function advance(time) {
    if (!canvas.isConnected) return;
    requestAnimationFrame(advance);
    const frame = timeline.frames[timeline.loopedPositionAt(time)];
    const page = frame !== shown && pictures.peek(frame.page);
    if (!page) return;
    shown = frame;
    drawFitted(resetCanvas(canvas, thumbnailSize), page, frame, timeline.extent);
  }
  if (timeline.frames.length > 1 && !prefersStillness()) requestAnimationFrame(advance);
  return canvas;
}
