// The shape of a frame on its page: a rectangle, or the triangles of a mesh.

/** @import {Frame, MeshPiece} from "../../../../web/src/plan.js" */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** @param {Box} box */
export const centreOf = (box) => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });

/** @param {Box} a @param {Box} b */
export const overlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** @param {Box[]} boxes At least one. @returns {Box} */
export function unionOf(boxes) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width, height } of boxes) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x + width);
    bottom = Math.max(bottom, y + height);
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** @type {WeakMap<Frame, Box>} */
const meshBounds = new WeakMap();

/** The pieces of a cut sprite may lie anywhere on the page. @param {Frame} frame @returns {Box} */
export function boundsOf(frame) {
  if (!frame.mesh?.pieces.length) return frame;
  let bounds = meshBounds.get(frame);
  if (!bounds) meshBounds.set(frame, (bounds = unionOf(frame.mesh.pieces.map(pieceBounds))));
  return bounds;
}

/** @param {MeshPiece} piece */
function pieceBounds({ triangles }) {
  const corners = [];
  for (let at = 0; at < triangles.length; at += 2)
    corners.push({ x: triangles[at], y: triangles[at + 1], width: 0, height: 0 });
  return unionOf(corners);
}

/** Twice the signed area between a point and an edge, whose ends are given by their indices.
 * @param {number[]} corners @param {number} from @param {number} to @param {number} x @param {number} y */
const cross = (corners, from, to, x, y) =>
  (corners[to] - corners[from]) * (y - corners[from + 1]) - (corners[to + 1] - corners[from + 1]) * (x - corners[from]);

/** Whether a point of its page belongs to a frame. @param {Frame} frame @param {Point} point */
export function holds(frame, { x, y }) {
  const box = boundsOf(frame);
  if (x < box.x || x >= box.x + box.width || y < box.y || y >= box.y + box.height) return false;
  if (!frame.mesh) return true;
  return frame.mesh.pieces.some(({ triangles }) => {
    const isInside = (/** @type {number} */ from, /** @type {number} */ to) => cross(triangles, from, to, x, y) >= 0;
    for (let at = 0; at < triangles.length; at += 6) {
      if (isInside(at, at + 2) && isInside(at + 2, at + 4) && isInside(at + 4, at)) return true;
    }
    return false;
  });
}

/** In pixels. @param {Frame} frame */
export function areaOf(frame) {
  if (!frame.mesh) return frame.width * frame.height;
  let area = 0;
  for (const { triangles } of frame.mesh.pieces) {
    for (let at = 0; at < triangles.length; at += 6)
      area += cross(triangles, at, at + 2, triangles[at + 4], triangles[at + 5]) / 2;
  }
  return area;
}

/** The clear pixels that are drawn with it: a mesh leaves out some of its rectangle's. @param {Frame} frame */
export function wasteOf(frame) {
  if (frame.clearPixels === undefined) return 0;
  return Math.max(0, Math.round(frame.clearPixels - (frame.width * frame.height - areaOf(frame))));
}

/** The edges that only one triangle has, joined into loops. @param {MeshPiece} piece */
export function pieceOutline({ triangles }) {
  // A corner is one number, so that it can be a key.
  const row = 2 ** 20;
  const cornerAt = (/** @type {number} */ at) => triangles[at] + row * triangles[at + 1];
  /** Where the edges from each corner lead. @type {Map<number, number[]>} */
  const edges = new Map();
  for (let at = 0; at < triangles.length; at += 2) {
    const from = cornerAt(at);
    const to = cornerAt(at % 6 === 4 ? at - 4 : at + 2);
    const back = edges.get(to)?.indexOf(from) ?? -1;
    if (back >= 0) edges.get(to)?.splice(back, 1);
    else edges.set(from, [...(edges.get(from) ?? []), to]);
  }
  const path = new Path2D();
  for (const [start, ends] of edges) {
    while (ends.length > 0) {
      path.moveTo(start % row, Math.floor(start / row));
      for (let at = ends.pop(); at !== undefined && at !== start; at = edges.get(at)?.pop())
        path.lineTo(at % row, Math.floor(at / row));
      path.closePath();
    }
  }
  return path;
}

/** @param {MeshPiece[]} pieces */
export function meshPaths(pieces) {
  const paths = { outline: new Path2D(), triangles: new Path2D() };
  for (const piece of pieces) {
    paths.outline.addPath(pieceOutline(piece));
    const { triangles } = piece;
    for (let at = 0; at < triangles.length; at += 6) {
      paths.triangles.moveTo(triangles[at + 4], triangles[at + 5]);
      for (const corner of [at, at + 2, at + 4]) paths.triangles.lineTo(triangles[corner], triangles[corner + 1]);
    }
  }
  return paths;
}
