// A sprite as the game draws it: upright, with its trimmed margins back.

import { contextOf, softwareCanvas } from "./dom.js";
import { centreOf, pieceOutline, unionOf } from "./shapes.js";

/** @import {Frame, MeshPiece} from "../../../../web/src/plan.js" */
/** @import {Box} from "./shapes.js" */

/** Its size, trimmed and upright. @param {Frame} frame */
export const trimmedSize = ({ turns, width, height }) => (turns ? { width: height, height: width } : { width, height });

/** A frame with a mesh, trimmed. Its pieces are added, as their soft edges would otherwise leave a line at each seam.
 * @param {ImageBitmap} page @param {Frame} frame @param {MeshPiece[]} pieces */
function cutOut(page, frame, pieces) {
  const canvas = softwareCanvas(trimmedSize(frame));
  const context = contextOf(canvas);
  context.globalCompositeOperation = "lighter";
  context.imageSmoothingEnabled = false;
  for (const piece of pieces) {
    context.save();
    context.translate(-frame.left, -frame.top);
    context.rotate((-piece.turns * Math.PI) / 2);
    context.translate(-piece.x, -piece.y);
    context.clip(pieceOutline(piece));
    context.drawImage(page, 0, 0);
    context.restore();
  }
  return canvas;
}

/** The source's top-left corner is at the origin. The context's transform is changed.
 * @param {CanvasRenderingContext2D} context @param {ImageBitmap} page @param {Frame} frame */
function drawUpright(context, page, frame) {
  const { x, y, width, height, left, top } = frame;
  if (width === 0 || height === 0) return;
  if (frame.mesh) return context.drawImage(cutOut(page, frame, frame.mesh.pieces), left, top);
  if (frame.turns === 0) context.translate(left, top);
  else if (frame.turns === 1) context.transform(0, -1, 1, 0, left, top + width);
  else context.transform(0, 1, -1, 0, left + height, top);
  context.drawImage(page, x, y, width, height, 0, 0, width, height);
}

/** At its source size. @param {ImageBitmap} page @param {Frame} frame */
export function spriteCanvas(page, frame) {
  const canvas = softwareCanvas({ width: frame.sourceWidth, height: frame.sourceHeight });
  const context = contextOf(canvas);
  context.save();
  context.imageSmoothingEnabled = false;
  drawUpright(context, page, frame);
  context.restore();
  return canvas;
}

/** Its source's rectangle, with the pivot at the origin. @param {Frame} frame @returns {Box} */
function boxAboutPivot({ sourceWidth: width, sourceHeight: height, pivot = [0.5, 0.5] }) {
  return { x: -Math.round(pivot[0] * width), y: -Math.round(pivot[1] * height), width, height };
}

/** The room that frames need if their pivots are at one point. @param {Frame[]} frames */
export const extentOf = (frames) => unionOf(frames.map(boxAboutPivot));

/** Draws a sprite on a cleared canvas, as large as lets `extent` fit. Pixels are enlarged by whole factors.
 * @param {CanvasRenderingContext2D} context @param {ImageBitmap} page @param {Frame} frame */
export function drawFitted(context, page, frame, extent = extentOf([frame])) {
  const { width, height } = context.canvas;
  const fit = Math.min(width / extent.width, height / extent.height);
  const scale = fit > 1 ? Math.floor(fit) : fit;
  const [box, centre] = [boxAboutPivot(frame), centreOf(extent)];
  context.imageSmoothingEnabled = scale < 1;
  context.translate(Math.round(width / 2 + scale * (box.x - centre.x)), 0);
  context.translate(0, Math.round(height / 2 + scale * (box.y - centre.y)));
  context.scale(scale, scale);
  drawUpright(context, page, frame);
}
