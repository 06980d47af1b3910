// The details of what is picked.

import { button, element, icon, nameElement } from "./dom.js";
import { factsOf } from "./facts.js";
import { Player } from "./player.js";
import { Preview } from "./preview.js";
import { counted } from "./wording.js";

/** @import {Atlas} from "./atlas.js" */
/** @import {Selection} from "./viewer.js" */

/** @typedef {object} DetailsHandlers
 * @property {(name: string) => void} goTo
 * @property {() => void} zoomOnPicked
 * @property {() => void} clear */

const shortcuts = [
  ["Drag, or arrow keys", "Pan"],
  ["Wheel, pinch, + or −", "Zoom"],
  ["0", "Fit the page"],
  ["F, or double-click", "Zoom to the sprite"],
  ["/", "Search"],
];

/** @param {(Node | string)[][]} pairs */
const definitions = (pairs) =>
  pairs.map(([term, value]) => element("div", {}, element("dt", {}, term), element("dd", {}, value)));

export class Details {
  /** The embedding page's own. It is never moved, so that what has the focus in it keeps it. */
  slot = element("div", { class: "iv-slot" });
  #title = element("h2", { class: "iv-title", "aria-live": "polite" });
  #preview = new Preview();
  #facts = element("dl", { class: "iv-facts" });
  #hint = element(
    "div",
    { class: "iv-hint" },
    element("p", {}, "Pick a sprite, on the page or in a list, to see its details."),
    element("dl", { class: "iv-shortcuts" }, ...definitions(shortcuts)),
  );
  #header;
  #player;
  #handlers;

  /** @param {HTMLElement} stage @param {DetailsHandlers} handlers */
  constructor(stage, handlers) {
    this.#handlers = handlers;
    this.#player = new Player(stage);
    const locate = button("Zoom to the selection", handlers.zoomOnPicked, icon("locate"));
    const clear = button("Clear the selection", handlers.clear, icon("close"));
    this.#header = element("div", { class: "iv-details-header" }, this.#title, locate, clear);
    const parts = [this.#header, this.#player.element, this.slot, this.#preview.element, this.#facts, this.#hint];
    this.element = element("section", { class: "iv-details", "aria-label": "Details", tabindex: -1 }, ...parts);
  }

  /** @param {Atlas} atlas @param {Selection} selection */
  show(atlas, selection) {
    const { frames, animation } = selection;
    const single = frames.length === 1 && !animation ? frames[0] : undefined;
    const hadFocus = this.element.contains(document.activeElement);

    const title = (animation ?? single)?.name ?? (frames.length > 0 ? counted(frames.length, "sprite") : "");
    if (title !== this.#title.textContent) this.#title.replaceChildren(nameElement(title));
    this.#facts.replaceChildren(...definitions(factsOf(atlas, selection, this.#handlers.goTo)));
    this.#header.hidden = this.#facts.hidden = frames.length === 0;
    this.#hint.hidden = frames.length > 0;

    this.#preview.element.hidden = !single;
    if (single) this.#preview.show(atlas.pictures, single);
    else this.#preview.clear();
    if (animation) this.#player.show(atlas, animation);
    else this.#player.hide();

    // The button that was pressed may be gone.
    const keepsFocus = this.element.contains(document.activeElement) && frames.length > 0;
    if (hadFocus && !keepsFocus) this.element.focus();
  }

  destroy() {
    this.#preview.destroy();
    this.#player.destroy();
  }
}
