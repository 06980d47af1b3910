// A box that shows one sprite as large as it fits.

import { element, resetCanvas, softwareCanvas } from "./dom.js";
import { drawFitted } from "./sprite_drawing.js";

/** @import {Frame} from "../../../../web/src/plan.js" */
/** @import {Pictures} from "./pictures.js" */
/** @import {Box} from "./shapes.js" */

export class Preview {
  #canvas = softwareCanvas({ role: "img" });
  element = element("div", { class: "iv-preview iv-backdrop" }, this.#canvas);
  /** @type {{pictures: Pictures, frame: Frame, extent?: Box} | undefined} */
  #subject;
  #size = { width: 0, height: 0 };
  #resizes = new ResizeObserver(([{ contentRect }]) => {
    this.#size = contentRect;
    this.#draw();
  });

  constructor() {
    this.#resizes.observe(this.element);
  }

  /** @param {Pictures} pictures @param {Frame} frame @param {Box} [extent] */
  show(pictures, frame, extent) {
    this.#subject = { pictures, frame, extent };
    this.#canvas.setAttribute("aria-label", frame.name);
    this.#draw();
  }

  clear() {
    this.#subject = undefined;
    resetCanvas(this.#canvas, this.#size);
  }

  destroy() {
    this.#resizes.disconnect();
  }

  async #draw() {
    const subject = this.#subject;
    if (!subject || this.#size.width === 0) return;
    const page = await subject.pictures.load(subject.frame.page);
    if (subject !== this.#subject) return;
    const context = resetCanvas(this.#canvas, this.#size);
    if (page) drawFitted(context, page, subject.frame, subject.extent);
  }
}
