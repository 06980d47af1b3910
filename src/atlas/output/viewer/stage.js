// The stage shows one page at a time, to pan, zoom and pick from.

import { emptyAtlas } from "./atlas.js";
import { Camera } from "./camera.js";
import { pageCaption, Tooltip } from "./captions.js";
import { element } from "./dom.js";
import { watchGestures } from "./gestures.js";
import { Pane } from "./pane.js";
import { boundsOf, centreOf, clamp, overlap, unionOf } from "./shapes.js";
import { createToolbar } from "./toolbar.js";

/** @import {Frame} from "../../../../web/src/plan.js" */
/** @import {Atlas} from "./atlas.js" */
/** @import {Point} from "./shapes.js" */
/** @import {Display} from "./toolbar.js" */

/** @typedef {object} StageHandlers
 * @property {(frame: Frame | undefined, toggles: boolean) => void} pick
 * @property {(name: string) => void} goTo
 * @property {(backdrop: string) => void} setBackdrop */

const stageKeys = "Arrow keys pan, plus and minus zoom, 0 fits, 1 shows the actual size, "
  + "F zooms to the picked sprite, and Page Up and Page Down change the page.";

export class Stage {
  #atlas = emptyAtlas();
  #page = 0;
  #camera = new Camera();
  /** @type {Display} */
  #display = { showsOutlines: true, showsMeshes: false, compares: false };
  /** @type {Frame[]} */
  #picked = [];
  /** @type {Set<Frame> | undefined} */
  #matches;
  /** @type {Frame | undefined} */
  #hovered;
  #paintRequest = 0;

  #pane = new Pane("Encoded");
  #originalPane = new Pane("Original");
  #tooltip = new Tooltip();
  #caption = element("div", { class: "iv-caption" });
  #viewport = element(
    "div",
    { class: "iv-viewport", tabindex: 0, role: "application", "aria-label": "Atlas page" },
    this.#originalPane.element, this.#pane.element, this.#tooltip.element,
  );
  #resizes = new ResizeObserver(() => this.#layOut());
  #handlers;
  #toolbar;

  /** @param {StageHandlers} handlers */
  constructor(handlers) {
    this.#handlers = handlers;
    this.#toolbar = createToolbar({
      showPage: (page) => this.#showPage(page),
      stepZoom: (direction) => this.#stepZoom(direction),
      zoomTo: (zoom) => this.#zoomTo(zoom),
      fit: () => this.fit(),
      setDisplay: (change) => {
        Object.assign(this.#display, change);
        this.#layOut();
        // Comparing halves the view.
        const [picked] = this.#onPage(this.#picked);
        if (change.compares && picked) this.reveal(picked);
      },
      setBackdrop: handlers.setBackdrop,
    });
    this.element = element("div", { class: "iv-stage" }, this.#toolbar.element, this.#viewport, this.#caption);
    this.#viewport.setAttribute("aria-description", stageKeys);
    this.#watchPointers();
    this.#viewport.onkeydown = (event) => this.#onKey(event);
    this.#viewport.ondblclick = () => this.zoomOn(this.#picked);
    this.#resizes.observe(this.#pane.element);
    this.#describePage();
  }

  /** Decodes what `show` will draw, so that the stage is never blank in between. @param {Atlas} atlas */
  async prepare(atlas) {
    const page = Math.min(this.#page, atlas.plan.pages.length - 1);
    if (page < 0) return;
    await Promise.all([atlas.pictures.load(page), this.#display.compares && atlas.originals?.load(page)]);
  }

  /** Keeps the page and the view, and draws at once.
   * @param {Atlas} atlas @param {Frame[]} picked @param {Set<Frame> | undefined} matches */
  show(atlas, picked, matches) {
    const lastPage = Math.max(0, atlas.plan.pages.length - 1);
    if (this.#page > lastPage) this.#camera.fit();
    this.#page = Math.min(this.#page, lastPage);
    this.#atlas = atlas;
    this.#picked = picked;
    this.#matches = matches;
    this.#describePage();
    this.#layOut();
  }

  /** @param {Frame[]} frames */
  setPicked(frames) {
    this.#picked = frames;
    this.repaint();
  }

  /** @param {Frame | undefined} frame */
  setHovered(frame) {
    if (frame === this.#hovered) return;
    this.#hovered = frame;
    this.repaint();
  }

  /** Marks what a search has found, and goes to the page of the best match. @param {Set<Frame> | undefined} matches */
  setMatches(matches) {
    this.#matches = matches;
    if (matches) this.zoomOn([...matches]);
    else if (this.#picked.length === 0) this.fit();
    this.repaint();
  }

  /** Brings a frame into view, with as little change as it takes. @param {Frame} frame */
  reveal(frame) {
    this.#showPage(frame.page);
    this.#camera.reveal(boundsOf(frame));
    this.#moved();
  }

  /** Zooms to the first frame, and the others on its page. @param {Frame[]} frames */
  zoomOn(frames) {
    if (frames.length === 0) return;
    this.#showPage(frames[0].page);
    this.#camera.zoomOn(unionOf(this.#onPage(frames).map(boundsOf)));
    this.#moved();
  }

  fit() {
    this.#camera.fit();
    this.#moved();
  }

  repaint() {
    this.#paintRequest ||= requestAnimationFrame(() => this.#paint());
  }

  destroy() {
    this.#resizes.disconnect();
    cancelAnimationFrame(this.#paintRequest);
    this.#atlas = emptyAtlas();
  }

  #watchPointers() {
    watchGestures(this.#viewport, {
      pan: (right, down) => this.#panBy(right, down),
      zoom: (factor, at) => {
        this.#camera.zoomTo(this.#camera.zoom * factor, this.#toView(at));
        this.#moved();
      },
      hover: (at) => {
        const frame = at && this.#frameAt(at);
        this.setHovered(frame);
        if (frame) this.#tooltip.show(frame, this.#atlas.sharersOf(frame), at, this.#viewport.getBoundingClientRect());
        else this.#tooltip.hide();
      },
      tap: (at, event) => this.#handlers.pick(this.#frameAt(at), event.ctrlKey || event.metaKey || event.shiftKey),
    });
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const step = event.shiftKey ? 240 : 60;
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      ArrowLeft: () => this.#panBy(step, 0),
      ArrowRight: () => this.#panBy(-step, 0),
      ArrowUp: () => this.#panBy(0, step),
      ArrowDown: () => this.#panBy(0, -step),
      PageUp: () => this.#showPage(this.#page - 1),
      PageDown: () => this.#showPage(this.#page + 1),
      Escape: () => this.#handlers.pick(undefined, false),
      "+": () => this.#stepZoom(1),
      "=": () => this.#stepZoom(1),
      "-": () => this.#stepZoom(-1),
      0: () => this.fit(),
      1: () => this.#zoomTo(1),
      f: () => this.zoomOn(this.#picked),
      F: () => this.zoomOn(this.#picked),
    };
    const action = actions[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }

  /** @param {number} right @param {number} down */
  #panBy(right, down) {
    this.#camera.panBy(right, down);
    this.#moved();
  }

  /** To the next power of two. @param {1 | -1} direction */
  #stepZoom(direction) {
    const doublings = Math.log2(this.#camera.zoom);
    this.#zoomTo(2 ** (direction > 0 ? Math.floor(doublings + 1.1) : Math.ceil(doublings - 1.1)));
  }

  /** Holds a picked sprite that is in view, or else the middle of the view. @param {number} zoom */
  #zoomTo(zoom) {
    const camera = this.#camera;
    const { visible } = camera;
    const held = this.#onPage(this.#picked).map(boundsOf).find((box) => overlap(box, visible));
    camera.zoomTo(zoom, held && centreOf(camera.toView(held)));
    if (held) camera.nudgeTo(held);
    this.#moved();
  }

  /** @param {number} page */
  #showPage(page) {
    page = clamp(page, 0, Math.max(0, this.#atlas.plan.pages.length - 1));
    if (page === this.#page) return;
    this.#page = page;
    this.#describePage();
    this.#measure();
    this.fit();
  }

  #describePage() {
    this.#toolbar.showPage(this.#atlas, this.#page);
    this.#caption.replaceChildren(...pageCaption(this.#atlas, this.#page, this.#handlers.goTo));
    this.#hovered = undefined;
    this.#tooltip.hide();
  }

  #moved() {
    this.#tooltip.hide();
    this.repaint();
  }

  /** @param {Iterable<Frame>} frames */
  #onPage(frames) {
    return [...frames].filter((frame) => frame.page === this.#page);
  }

  /** From the window to the pane that the point is in. @param {Point} point */
  #toView({ x, y }) {
    let corner = this.#pane.element.getBoundingClientRect();
    if (this.#originals && (x < corner.x || y < corner.y)) corner = this.#originalPane.element.getBoundingClientRect();
    return { x: x - corner.x, y: y - corner.y };
  }

  /** Of the frames that share a place, the one that is picked or searched for. @param {Point} point */
  #frameAt(point) {
    const first = this.#atlas.frameAt(this.#page, this.#camera.toPage(this.#toView(point)));
    if (!first) return undefined;
    const picked = this.#picked.find((frame) => frame.region === first.region);
    return picked ?? this.#atlas.sharersOf(first).find((frame) => this.#matches?.has(frame)) ?? first;
  }

  /** Undefined unless they are shown. */
  get #originals() {
    return this.#display.compares ? this.#atlas.originals : undefined;
  }

  #measure() {
    this.#originalPane.element.hidden = !this.#originals;
    const { width, height } = this.#pane.element.getBoundingClientRect();
    if (width === 0 || height === 0) return;
    this.#camera.resize({ width, height }, this.#atlas.plan.pages[this.#page] ?? { width: 1, height: 1 });
  }

  #layOut() {
    this.#measure();
    this.#paint();
  }

  #paint() {
    cancelAnimationFrame(this.#paintRequest);
    this.#paintRequest = 0;
    const page = this.#atlas.plan.pages[this.#page];
    const marks = {
      ...this.#display,
      distinct: this.#atlas.distinct[this.#page] ?? [],
      picked: this.#onPage(this.#picked),
      found: this.#matches && this.#onPage(this.#matches),
      hovered: this.#hovered?.page === this.#page ? this.#hovered : undefined,
    };
    const panes = [
      { pane: this.#pane, pictures: this.#atlas.pictures },
      { pane: this.#originalPane, pictures: this.#originals },
    ];
    let isBusy = false;
    for (const { pane, pictures } of panes) {
      if (!pictures) continue;
      const bitmap = page ? pictures.peek(this.#page) : null;
      if (bitmap === undefined) pictures.load(this.#page).then(() => this.repaint());
      const isWhole = pane.paint(this.#camera, page, bitmap, marks);
      if (!isWhole) this.repaint();
      isBusy ||= !isWhole || bitmap === undefined;
    }
    this.#viewport.setAttribute("aria-busy", String(isBusy));
    this.#toolbar.showZoom(this.#camera.zoom);
  }
}
