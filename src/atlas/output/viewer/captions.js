// The text on the stage: the page's figures, and the tooltip of a sprite.

import { element, nameButton, nameElement } from "./dom.js";
import { clamp } from "./shapes.js";
import { byteSize, counted, numeral, sourceSize } from "./wording.js";

/** @import {Frame} from "../../../../web/src/plan.js" */
/** @import {Atlas} from "./atlas.js" */
/** @import {Point} from "./shapes.js" */

/** @param {Atlas} atlas @param {number} index @param {(name: string) => void} goTo */
export function pageCaption(atlas, index, goTo) {
  const page = atlas.plan.pages[index];
  if (!page) return [];
  /** @type {(Node | string)[][]} */
  const figures = [
    [element("strong", {}, nameElement(page.file))],
    [`${page.width}×${page.height}`],
    [counted(atlas.distinct[index].length, "distinct sprite")],
    [byteSize(page.bytes)],
    [`${byteSize(page.gpuBytes)} on the graphics card`],
  ];
  if (page.loss) figures.push([`PSNR ${page.loss.psnr.toFixed(1)} dB`], [`largest error ${page.loss.maxError}`]);
  const worst = page.loss?.worstSprite;
  if (worst) figures.push(["worst: ", nameButton(worst.name, () => goTo(worst.name)), `, ${worst.psnr.toFixed(1)} dB`]);
  return figures.map((parts) => element("span", {}, ...parts));
}

const mostSharersInTooltip = 3;

export class Tooltip {
  element = element("div", { class: "iv-tooltip", role: "tooltip", hidden: "" });
  /** @type {Frame | undefined} */
  #frame;

  /** @param {Frame} frame @param {Frame[]} sharers @param {Point} pointer @param {DOMRect} room */
  show(frame, sharers, pointer, room) {
    if (frame !== this.#frame) this.#describe(frame, sharers.filter((sharer) => sharer !== frame));
    this.#frame = frame;
    this.element.hidden = false;
    const { offsetWidth: width, offsetHeight: height } = this.element;
    const [x, y] = [pointer.x - room.x, pointer.y - room.y];
    const top = y + 20 + height < room.height ? y + 20 : Math.max(0, y - 12 - height);
    this.element.style.translate = `${Math.round(clamp(x + 12, 4, room.width - width - 4))}px ${Math.round(top)}px`;
  }

  hide() {
    this.element.hidden = true;
  }

  /** @param {Frame} frame @param {Frame[]} others */
  #describe(frame, others) {
    const lines = [element("strong", {}, nameElement(frame.name)), element("span", {}, sourceSize(frame))];
    if (others.length > 0) lines.push(element("span", {}, "Shares its place with"));
    for (const other of others.slice(0, mostSharersInTooltip)) lines.push(nameElement(other.name));
    const rest = others.length - mostSharersInTooltip;
    if (rest > 0) lines.push(element("span", {}, `and ${numeral(rest)} more`));
    this.element.replaceChildren(...lines);
  }
}
