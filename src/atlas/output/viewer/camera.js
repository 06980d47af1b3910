// Which part of a page is in view. Lengths in the view are CSS pixels.

import { centreOf, clamp } from "./shapes.js";

/** @import {Box, Point} from "./shapes.js" */
/** @typedef {{width: number, height: number}} Size */

const [leastZoom, mostZoom] = [1 / 128, 64];
/** The space around what is fitted. */
const viewMargin = 16;
/** How much of the page cannot be dragged out of view. */
const pageGrip = 48;

/** How far a span must move to lie within a length. 0 if it cannot.
 * @param {number} start @param {number} span @param {number} length */
function shiftInto(start, span, length) {
  if (span > length) return 0;
  const margin = Math.min(viewMargin, (length - span) / 2);
  return clamp(start, margin, length - span - margin) - start;
}

export class Camera {
  zoom = 1;
  /** Where the page's top-left corner is in the view. */
  x = 0;
  y = 0;
  /** @type {Size} */
  view = { width: 0, height: 0 };
  /** @type {Size} */
  #page = { width: 1, height: 1 };
  /** A fitted page stays so when it or the view changes size. */
  #isFitted = true;

  /** @param {Size} view @param {Size} page */
  resize(view, page) {
    this.x += (view.width - this.view.width) / 2;
    this.y += (view.height - this.view.height) / 2;
    this.view = view;
    this.#page = page;
    if (this.#isFitted) this.fit();
    else this.panBy(0, 0);
  }

  fit() {
    const zoom = this.#zoomToFit(this.#page);
    this.#centre({ ...this.#page, x: 0, y: 0 }, zoom > 2 ? Math.floor(zoom) : zoom);
    this.#isFitted = true;
  }

  /** @param {number} right @param {number} down */
  panBy(right, down) {
    const [width, height] = [this.#page.width * this.zoom, this.#page.height * this.zoom];
    const grip = Math.min(pageGrip, width, height);
    this.x = clamp(this.x + right, grip - width, this.view.width - grip);
    this.y = clamp(this.y + down, grip - height, this.view.height - grip);
    this.#isFitted = false;
  }

  /** What is at `anchor` in the view stays there. @param {number} zoom @param {Point} anchor */
  zoomTo(zoom, anchor = centreOf({ ...this.view, x: 0, y: 0 })) {
    const held = this.toPage(anchor);
    this.zoom = clamp(zoom, leastZoom, mostZoom);
    this.panBy(anchor.x - held.x * this.zoom - this.x, anchor.y - held.y * this.zoom - this.y);
  }

  /** Moves no further than it takes to show all of a box, if that can be done. @param {Box} box */
  nudgeTo(box) {
    const { x, y, width, height } = this.toView(box);
    this.panBy(shiftInto(x, width, this.view.width), shiftInto(y, height, this.view.height));
  }

  /** Centres a box unless it is all in view, and zooms out if it is too large. @param {Box} box */
  reveal(box) {
    const { x, y, width, height } = this.toView(box);
    if (x >= 0 && y >= 0 && x + width <= this.view.width && y + height <= this.view.height) return;
    this.#centre(box, Math.min(this.zoom, this.#zoomToFit(box)));
  }

  /** Centres a box, large but with some of its surroundings. @param {Box} box */
  zoomOn(box) {
    const zoom = Math.min(2 ** Math.floor(Math.log2(0.75 * this.#zoomToFit(box))), 8);
    if (zoom > this.#zoomToFit(this.#page)) this.#centre(box, zoom);
    else this.fit();
  }

  /** @param {Point} point */
  toPage({ x, y }) {
    return { x: (x - this.x) / this.zoom, y: (y - this.y) / this.zoom };
  }

  /** @param {Box} box @returns {Box} */
  toView({ x, y, width, height }) {
    const { zoom } = this;
    return { x: this.x + x * zoom, y: this.y + y * zoom, width: width * zoom, height: height * zoom };
  }

  /** In the page's pixels. @returns {Box} */
  get visible() {
    return { ...this.toPage({ x: 0, y: 0 }), width: this.view.width / this.zoom, height: this.view.height / this.zoom };
  }

  /** From the page's pixels to the screen's. The page's corner is on a whole pixel, to keep it sharp. */
  get toScreen() {
    const density = devicePixelRatio;
    return { scale: this.zoom * density, x: Math.round(this.x * density), y: Math.round(this.y * density) };
  }

  /** @param {Size} size */
  #zoomToFit({ width, height }) {
    const room = { width: this.view.width - 2 * viewMargin, height: this.view.height - 2 * viewMargin };
    return clamp(Math.min(room.width / (width || 1), room.height / (height || 1)), leastZoom, mostZoom / 4);
  }

  /** @param {Box} box @param {number} zoom */
  #centre(box, zoom) {
    const centre = centreOf(box);
    this.zoom = zoom;
    this.x = this.view.width / 2 - centre.x * zoom;
    this.y = this.view.height / 2 - centre.y * zoom;
    this.#isFitted = false;
  }
}
