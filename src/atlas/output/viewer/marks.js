// What is drawn over a page: outlines, triangles, and the emphasis of found and picked sprites.

import { boundsOf, centreOf, clamp, meshPaths, overlap } from "./shapes.js";

/** @import {Frame} from "../../../../web/src/plan.js" */
/** @import {Camera} from "./camera.js" */
/** @import {Point} from "./shapes.js" */

/** All frames are of the page in view.
 * @typedef {object} Marks
 * @property {Frame[]} distinct
 * @property {Frame[]} picked
 * @property {Frame[]} [found] Absent if nothing is searched for.
 * @property {Frame} [hovered]
 * @property {boolean} showsOutlines Without them, nothing marks a sprite but the triangles that are asked for.
 * @property {boolean} showsMeshes */

/** Sizes on the screen, in CSS pixels. Smaller sprites have no outline, which also bounds the number drawn. */
const leastOutlined = 5;
/** A picked sprite that is smaller than this gets a ring, unless there are many. */
const ringedBelow = 28;
const mostRings = 12;

/** The milliseconds that one painting may spend on making the paths of meshes. */
const pathBudget = 12;

/** @type {WeakMap<Frame, ReturnType<typeof meshPaths>>} */
const cachedPaths = new WeakMap();

export class MarkPainter {
  #context;
  #camera;
  #toScreen;
  #visible;
  #accent;
  #veil;
  #timeLeft = pathBudget;
  /** The width of a thin line, in the screen's pixels. */
  #thin = Math.max(1, Math.floor(devicePixelRatio));

  /** @param {CanvasRenderingContext2D} context A cleared one. @param {Camera} camera */
  constructor(context, camera) {
    const style = getComputedStyle(context.canvas);
    this.#context = context;
    this.#camera = camera;
    this.#toScreen = camera.toScreen;
    this.#visible = camera.visible;
    this.#accent = style.getPropertyValue("--inlay-accent");
    this.#veil = style.getPropertyValue("--inlay-bg");
  }

  /** Returns false if time ran out, and another painting would show more. @param {Marks} marks */
  paint({ distinct, picked, found, hovered, showsOutlines, showsMeshes }) {
    const legible = (/** @type {Frame[]} */ frames) =>
      this.#inView(frames).filter((frame) => this.#sizeOf(frame) >= leastOutlined);
    const shown = this.#inView(picked);
    const all = legible(distinct);
    if (showsMeshes) this.#strokeTriangles(all, 0.5);
    if (showsOutlines) {
      // Thousands of strong lines would hide the art.
      this.#strokeOutlines(all, this.#accent, 1, clamp(0.55 - all.length / 6000, 0.2, 0.5));
      this.#dimAround(shown, found);
      if (found) this.#strokeOutlines(legible(found), this.#accent, 1, 0.8);
      if (hovered) this.#emphasise([hovered], 1);
      this.#strokeTriangles(legible(shown), 0.8);
      this.#emphasise(shown.length > mostRings ? legible(shown) : shown, 2);
      if (shown.length <= mostRings) this.#ringSmallOnes(shown);
    }
    return this.#timeLeft > 0;
  }

  /** @param {Frame[]} frames */
  #inView(frames) {
    return frames.filter((frame) => overlap(boundsOf(frame), this.#visible));
  }

  /** @param {Frame} frame */
  #sizeOf(frame) {
    const { width, height } = boundsOf(frame);
    return Math.max(width, height) * this.#camera.zoom;
  }

  /** Fades the rest of the page, the more so the smaller the picked sprites look. Their own pixels stay true.
   * @param {Frame[]} picked @param {Frame[] | undefined} found */
  #dimAround(picked, found) {
    const largest = picked.reduce((most, frame) => Math.max(most, this.#sizeOf(frame)), 0);
    const strength = found ? 0.72 : picked.length > 0 ? clamp((96 - largest) / 110, 0, 0.6) : 0;
    if (strength === 0) return;
    const context = this.#context;
    context.globalAlpha = strength;
    context.fillStyle = this.#veil;
    context.fillRect(0, 0, context.canvas.width, context.canvas.height);
    context.globalAlpha = 1;
    context.globalCompositeOperation = "destination-out";
    for (const frame of picked.concat(this.#inView(found ?? []))) {
      if (frame.mesh) this.#withPaths(frame, ({ outline }) => context.fill(outline));
      else context.clearRect(...this.#rectOf(frame, 0));
    }
    context.globalCompositeOperation = "source-over";
  }

  /** A line with a light edge, which shows on any art. @param {Frame[]} frames @param {number} width */
  #emphasise(frames, width) {
    this.#strokeOutlines(frames, "#fff", width + 1, 1);
    this.#strokeOutlines(frames, this.#accent, width, 1);
  }

  /** A rectangle's line lies outside its pixels.
   * @param {Frame[]} frames @param {string} colour @param {number} width @param {number} alpha */
  #strokeOutlines(frames, colour, width, alpha) {
    const context = this.#context;
    const lineWidth = width * this.#thin;
    Object.assign(context, { strokeStyle: colour, globalAlpha: alpha, lineWidth });
    for (const frame of frames) {
      if (frame.mesh) this.#withPaths(frame, ({ outline }) => context.stroke(outline));
      else context.strokeRect(...this.#rectOf(frame, lineWidth / 2));
    }
  }

  /** @param {Frame[]} frames @param {number} alpha */
  #strokeTriangles(frames, alpha) {
    Object.assign(this.#context, { strokeStyle: this.#accent, globalAlpha: alpha, lineWidth: this.#thin });
    for (const frame of frames) this.#withPaths(frame, ({ triangles }) => this.#context.stroke(triangles));
  }

  /** Rings do not cross: neighbours make do with one. @param {Frame[]} frames */
  #ringSmallOnes(frames) {
    const [context, density] = [this.#context, devicePixelRatio];
    /** @type {Point[]} */
    const centres = [];
    for (const frame of frames.filter((each) => this.#sizeOf(each) < ringedBelow)) {
      const { x, y } = centreOf(this.#camera.toView(boundsOf(frame)));
      if (centres.some((other) => Math.hypot(other.x - x, other.y - y) < 2 * ringedBelow)) continue;
      centres.push({ x, y });
      context.beginPath();
      context.arc(x * density, y * density, ringedBelow * density, 0, 2 * Math.PI);
      Object.assign(context, { strokeStyle: "#fff", lineWidth: 4 * density }).stroke();
      Object.assign(context, { strokeStyle: this.#accent, lineWidth: 2.5 * density }).stroke();
    }
  }

  /** In whole pixels of the screen, grown on each side.
   * @param {Frame} frame @param {number} growth @returns {[number, number, number, number]} */
  #rectOf({ x, y, width, height }, growth) {
    const { scale, x: originX, y: originY } = this.#toScreen;
    const [left, top] = [Math.round(x * scale), Math.round(y * scale)];
    const across = Math.max(1, Math.round((x + width) * scale) - left);
    const down = Math.max(1, Math.round((y + height) * scale) - top);
    return [originX + left - growth, originY + top - growth, across + 2 * growth, down + 2 * growth];
  }

  /** Calls `draw` in the page's coordinates, if the frame has a mesh.
   * @param {Frame} frame @param {(paths: ReturnType<typeof meshPaths>) => void} draw */
  #withPaths(frame, draw) {
    let paths = cachedPaths.get(frame);
    if (!paths) {
      if (!frame.mesh || this.#timeLeft <= 0) return;
      const start = performance.now();
      cachedPaths.set(frame, (paths = meshPaths(frame.mesh.pieces)));
      this.#timeLeft -= performance.now() - start;
    }
    const context = this.#context;
    const { scale, x, y } = this.#toScreen;
    context.save();
    context.setTransform(scale, 0, 0, scale, x, y);
    context.lineWidth /= scale;
    context.lineJoin = "bevel";
    draw(paths);
    context.restore();
  }
}
