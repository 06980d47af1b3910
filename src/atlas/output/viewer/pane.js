// One view of a page: the backdrop, the picture, and the marks over it.

import { element, resetCanvas } from "./dom.js";
import { MarkPainter } from "./marks.js";

/** @import {Page} from "../../../../web/src/plan.js" */
/** @import {Camera} from "./camera.js" */
/** @import {Marks} from "./marks.js" */

export class Pane {
  #backdrop = element("div", { class: "iv-page iv-backdrop" });
  #picture = element("canvas", { "aria-hidden": true });
  #marks = element("canvas", { "aria-hidden": true });
  #message = element("p", { class: "iv-pane-message", role: "status" });
  /** What the picture's canvas holds, so that hovering does not draw it again. @type {unknown[]} */
  #drawn = [];

  /** @param {string} label Shown while pages are compared. */
  constructor(label) {
    const tag = element("span", { class: "iv-pane-label" }, label);
    this.element = element("div", { class: "iv-pane" }, this.#backdrop, this.#picture, this.#marks, tag, this.#message);
  }

  /** Returns false if another painting would show more.
   * @param {Camera} camera @param {Page | undefined} page
   * @param {ImageBitmap | null | undefined} bitmap As `Pictures.peek` gives it. @param {Marks} marks */
  paint(camera, page, bitmap, marks) {
    const { scale, x, y } = camera.toScreen;
    this.#message.textContent = page && bitmap === null ? `This browser cannot show ${page.file}.` : "";
    this.#backdrop.hidden = !page;
    Object.assign(this.#backdrop.style, {
      translate: `${x / devicePixelRatio}px ${y / devicePixelRatio}px`,
      width: `${(page?.width ?? 0) * camera.zoom}px`,
      height: `${(page?.height ?? 0) * camera.zoom}px`,
    });

    const wanted = [bitmap, scale, x, y, camera.view.width, camera.view.height];
    if (wanted.some((value, index) => value !== this.#drawn[index])) {
      this.#drawn = wanted;
      const context = resetCanvas(this.#picture, camera.view);
      context.imageSmoothingEnabled = scale < 2 && scale !== 1;
      context.imageSmoothingQuality = scale < 0.5 ? "medium" : "low";
      context.setTransform(scale, 0, 0, scale, x, y);
      if (bitmap) context.drawImage(bitmap, 0, 0);
    }
    return new MarkPainter(resetCanvas(this.#marks, camera.view), camera).paint(marks);
  }
}
