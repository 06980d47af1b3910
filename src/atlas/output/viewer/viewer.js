// The atlas viewer of the studio and of the report. Its styles are in viewer.css.
//
// For the report, cmake/ReportPage.cmake lists these modules, joins them into one script and drops their imports.
// So each top-level name is unique among them, and no module uses another while it loads.

import { Atlas, emptyAtlas } from "./atlas.js";
import { Details } from "./details.js";
import { element } from "./dom.js";
import { Finder } from "./finder.js";
import { spriteCanvas } from "./sprite_drawing.js";
import { Stage } from "./stage.js";

/** @import {Animation, Frame, Plan} from "../../../../web/src/plan.js" */
/** @import {PickMode} from "./list_box.js" */

/** @typedef {{frames: Frame[], animation?: Animation}} Selection */

/** @typedef {object} ViewerOptions
 * @property {boolean} [multiple] Whether Ctrl, Cmd and Shift pick several sprites.
 * @property {(selection: Selection) => void} [onSelect] Called when the user picks. An animation picks its frames. */

/** @typedef {object} Viewer
 * @property {(plan: Plan<Frame>, pictures: (Blob | string)[], originals?: (Blob | string)[]) => Promise<void>} show
 *   Takes a picture, or its URL, for each page, and resolves once the current page is drawn or a later call has taken
 *   over. It keeps the selection, the search, the page and the view. `originals` are lossless pages to compare with.
 * @property {(names: string[]) => void} select Brings the first into view, and does not call `onSelect`.
 * @property {(frame: Frame) => Promise<HTMLCanvasElement>} drawSprite Upright, at its source size.
 * @property {HTMLElement} slot An element above the facts of the details, which the viewer never clears or replaces.
 * @property {() => void} destroy */

class AtlasViewer {
  #atlas = emptyAtlas();
  /** The same, or one whose picture is still being decoded. */
  #newest = this.#atlas;
  /** By name, so that it outlasts a plan. @type {{names: string[], animation?: string}} */
  #wanted = { names: [] };
  /** @type {Selection} */
  #selection = { frames: [] };
  #revealsWhenShown = false;
  #lifetime = new AbortController();
  #options;
  #stage;
  #finder;
  #details;
  #root;

  /** @param {HTMLElement} container @param {ViewerOptions} options */
  constructor(container, options) {
    const goTo = (/** @type {string} */ name) => this.#goTo(name);
    this.#options = options;
    this.#stage = new Stage({
      pick: (frame, toggles) => this.#pickOnStage(frame, toggles && Boolean(options.multiple)),
      goTo,
      setBackdrop: (backdrop) => this.#root.setAttribute("data-backdrop", backdrop),
    });
    this.#finder = new Finder(Boolean(options.multiple), {
      search: (matches) => this.#stage.setMatches(matches),
      hover: (frame) => this.#stage.setHovered(frame),
      pickFrames: (frames, mode, last) => this.#pickInList(frames, mode, last),
      pickAnimation: (animation, mode) => this.#pickAnimation(animation, mode),
    });
    this.#details = new Details(this.#stage.element, {
      goTo,
      zoomOnPicked: () => this.#stage.zoomOn(this.#selection.frames),
      clear: () => this.#pick([]),
    });
    this.slot = this.#details.slot;

    const side = element("div", { class: "iv-side" }, this.#finder.element, this.#details.element);
    const layout = element("div", { class: "iv-layout" }, this.#stage.element, side);
    this.#root = container.appendChild(element("div", { class: "inlay-viewer" }, layout));
    this.#root.onkeydown = (event) => this.#onKey(event);
    this.#finder.show(this.#atlas);
    this.#showSelection();
    this.#watchScreen();
  }

  /** @type {Viewer["show"]} */
  async show(plan, pictures, originals) {
    if (this.#lifetime.signal.aborted) return;
    if (this.#newest !== this.#atlas) this.#newest.release();
    const atlas = (this.#newest = new Atlas(plan, pictures, originals));
    await this.#stage.prepare(atlas);
    if (atlas !== this.#newest) return;

    this.#atlas.release();
    this.#atlas = atlas;
    this.#finder.show(atlas);
    this.#showSelection();
    this.#stage.show(atlas, this.#selection.frames, this.#finder.matches);
    if (this.#revealsWhenShown) this.#revealSelection();
    this.#revealsWhenShown = false;
  }

  /** @type {Viewer["select"]} */
  select(names) {
    // An embedding page may hand back what `onSelect` gave it, which must not close the animation.
    const before = this.#wanted.names;
    if (names.length !== before.length || names.some((name, index) => name !== before[index])) {
      this.#wanted = { names: [...names] };
      this.#showSelection();
    }
    this.#revealsWhenShown = this.#newest !== this.#atlas || this.#selection.frames.length === 0;
    this.#revealSelection();
  }

  /** @type {Viewer["drawSprite"]} */
  async drawSprite(frame) {
    const isOf = (/** @type {Atlas} */ atlas) => atlas.named([frame.name])[0] === frame;
    const { pictures } = [this.#newest, this.#atlas].find(isOf) ?? this.#newest;
    const page = await pictures.load(frame.page);
    if (!page) throw new Error(`${frame.name} cannot be drawn, as this browser cannot decode its page`);
    return spriteCanvas(page, frame);
  }

  destroy() {
    this.#lifetime.abort();
    for (const part of [this.#stage, this.#finder, this.#details]) part.destroy();
    this.#root.remove();
    this.#atlas.release();
    this.#newest.release();
    this.#atlas = this.#newest = emptyAtlas();
  }

  /** The canvases do not follow a change of the theme or of the screen's density by themselves. */
  #watchScreen() {
    const { signal } = this.#lifetime;
    const watchDensity = () => {
      this.#stage.repaint();
      const density = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
      density.addEventListener("change", watchDensity, { signal, once: true });
    };
    watchDensity();
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#stage.repaint(), { signal });
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const target = /** @type {Element} */ (event.target);
    if (event.key !== "/" || target.closest("input, .iv-slot")) return;
    event.preventDefault();
    this.#finder.focusSearch();
  }

  /** @param {Frame | undefined} frame @param {boolean} toggles */
  #pickOnStage(frame, toggles) {
    if (frame) {
      this.#pick(toggles ? this.#toggled(frame) : [frame]);
      this.#finder.scrollTo(frame);
    } else if (!toggles) {
      this.#pick([]);
    }
  }

  /** @param {Frame[]} frames @param {PickMode} mode @param {Frame} last */
  #pickInList(frames, mode, last) {
    this.#pick(mode === "toggle" ? this.#toggled(last) : frames);
    if (mode === "open") this.#stage.zoomOn(frames);
    else this.#stage.reveal(last);
  }

  /** @param {Animation} animation @param {PickMode} mode */
  #pickAnimation(animation, mode) {
    const frames = this.#framesOf(animation);
    this.#pick(frames, animation);
    if (mode === "open") this.#stage.zoomOn(frames);
    else this.#stage.reveal(frames[0]);
  }

  /** @param {string} name */
  #goTo(name) {
    this.#pick(this.#atlas.named([name]));
    this.#revealSelection();
  }

  /** @param {Frame} frame */
  #toggled(frame) {
    const { frames } = this.#selection;
    return frames.includes(frame) ? frames.filter((other) => other !== frame) : [...frames, frame];
  }

  /** Each once. @param {Animation} animation */
  #framesOf(animation) {
    return [...new Set(animation.frames)].map((index) => this.#atlas.plan.frames[index]);
  }

  /** @param {Frame[]} frames @param {Animation} [animation] */
  #pick(frames, animation) {
    this.#wanted = { names: frames.map((frame) => frame.name), animation: animation?.name };
    this.#revealsWhenShown = false;
    this.#showSelection();
    this.#options.onSelect?.({ ...this.#selection, frames: [...this.#selection.frames] });
  }

  #showSelection() {
    const atlas = this.#atlas;
    const animation = atlas.plan.animations.find(({ name }) => name === this.#wanted.animation);
    this.#selection = animation
      ? { frames: this.#framesOf(animation), animation }
      : { frames: atlas.named(this.#wanted.names) };
    this.#details.show(atlas, this.#selection);
    this.#finder.setPicked(this.#selection);
    this.#stage.setPicked(this.#selection.frames);
  }

  #revealSelection() {
    const [first] = this.#selection.frames;
    if (!first) return;
    this.#stage.reveal(first);
    this.#finder.scrollTo(first);
  }
}

/** Adds a viewer that fills `container`, which must have a height of its own.
 * @param {HTMLElement} container @param {ViewerOptions} [options] @returns {Viewer} */
export function createViewer(container, options = {}) {
  const viewer = new AtlasViewer(container, options);
  return {
    show: viewer.show.bind(viewer),
    select: viewer.select.bind(viewer),
    drawSprite: viewer.drawSprite.bind(viewer),
    slot: viewer.slot,
    destroy: viewer.destroy.bind(viewer),
  };
}
