// The search field, and the lists of sprites, animations, duplicates and waste.

import { emptyAtlas } from "./atlas.js";
import { element, icon, setAttributes, uniqueId } from "./dom.js";
import { ListBox } from "./list_box.js";
import { animationRow, frameRow, listSummary } from "./rows.js";
import { search } from "./search.js";
import { numeral } from "./wording.js";

/** @import {Animation, Frame} from "../../../../web/src/plan.js" */
/** @import {Atlas} from "./atlas.js" */
/** @import {PickMode, Rows} from "./list_box.js" */
/** @import {ListName} from "./rows.js" */
/** @import {Selection} from "./viewer.js" */

/** @typedef {object} FinderHandlers
 * @property {(matches: Set<Frame> | undefined) => void} search
 * @property {(frames: Frame[], mode: PickMode, last: Frame) => void} pickFrames
 * @property {(animation: Animation, mode: PickMode) => void} pickAnimation
 * @property {(frame: Frame | undefined) => void} hover */

/** @type {Record<ListName, string>} */
const listLabels = { sprites: "Sprites", animations: "Animations", duplicates: "Duplicates", waste: "Waste" };
const listNames = /** @type {ListName[]} */ (Object.keys(listLabels));

export class Finder {
  #atlas = emptyAtlas();
  #results = search(this.#atlas, "");
  /** @type {ListName} */
  #listName = "sprites";
  /** @type {Set<Frame | Animation>} */
  #picked = new Set();

  #field = element("input", {
    type: "search",
    placeholder: "Search by name",
    "aria-label": "Search by name",
    spellcheck: false,
    autocomplete: "off",
  });
  #list = new ListBox();
  #summary = element("p", { class: "iv-summary", role: "status" });
  #panel = element("div", { class: "iv-results", role: "tabpanel", id: uniqueId() }, this.#summary, this.#list.element);
  #tabs = listNames.map((name) => this.#makeTab(name));
  #isMultiple;
  #handlers;

  /** @param {boolean} isMultiple @param {FinderHandlers} handlers */
  constructor(isMultiple, handlers) {
    this.#isMultiple = isMultiple;
    this.#handlers = handlers;
    const tabs = this.#tabs.map(({ tab }) => tab);
    const tabList = element("div", { class: "iv-tabs", role: "tablist", "aria-label": "Lists" }, ...tabs);
    const searchBox = element("div", { class: "iv-search", role: "search" }, icon("search"), this.#field);
    this.element = element("div", { class: "iv-finder" }, searchBox, tabList, this.#panel);
    tabList.onkeydown = (event) => this.#onTabKey(event);
    this.#field.oninput = () => this.#onInput();
    this.#field.onkeydown = (event) => this.#onFieldKey(event);
  }

  /** The sprites that the search has found, if there is one. */
  get matches() {
    return this.#results.matches;
  }

  /** Keeps the search and the place in the list. @param {Atlas} atlas */
  show(atlas) {
    this.#atlas = atlas;
    this.#results = search(atlas, this.#field.value);
    this.#showList(this.#listName === "waste" && !atlas.hasWaste ? "sprites" : this.#listName, true);
  }

  /** @param {Selection} selection */
  setPicked({ frames, animation }) {
    this.#picked = new Set(frames);
    if (animation) this.#picked.add(animation);
    this.#list.refresh();
  }

  /** If the open list has it. @param {Frame} frame */
  scrollTo(frame) {
    const index = this.#listName === "animations" ? -1 : this.#results[this.#listName].indexOf(frame);
    if (index >= 0) this.#list.moveTo(index);
  }

  focusSearch() {
    this.#field.focus();
    this.#field.select();
  }

  destroy() {
    this.#list.destroy();
  }

  /** @param {ListName} name */
  #makeTab(name) {
    const count = element("span", { class: "iv-count" });
    const label = element("span", {}, listLabels[name]);
    const tab = element("button", { type: "button", class: "iv-tab" }, count, " ", label);
    setAttributes(tab, { role: "tab", id: uniqueId(), "aria-controls": this.#panel.id });
    tab.onclick = () => this.#showList(name, false);
    return { name, tab, count };
  }

  #onInput() {
    const results = (this.#results = search(this.#atlas, this.#field.value));
    const withResults = [this.#listName, ...listNames].find((name) => results[name].length > 0);
    this.#showList(withResults ?? this.#listName, false);
    this.#handlers.search(results.matches);
  }

  /** @param {KeyboardEvent} event */
  #onFieldKey(event) {
    if (event.isComposing || (event.key !== "Enter" && event.key !== "ArrowDown")) return;
    event.preventDefault();
    if (event.key === "ArrowDown") {
      this.#list.element.focus();
      return this.#list.pick(0, "only");
    }
    // Each Enter goes on to the next result.
    const items = this.#results[this.#listName];
    const current = items.findIndex((item) => this.#picked.has(item));
    const next = current < 0 ? 0 : current + (event.shiftKey ? items.length - 1 : 1);
    this.#list.pick(next % items.length, "open");
  }

  /** @param {KeyboardEvent} event */
  #onTabKey(event) {
    const tabs = this.#tabs.filter(({ tab }) => !tab.hidden);
    const current = tabs.findIndex(({ name }) => name === this.#listName);
    const target = { ArrowLeft: current - 1, ArrowRight: (current + 1) % tabs.length, Home: 0, End: -1 }[event.key];
    if (target === undefined) return;
    event.preventDefault();
    tabs.at(target)?.tab.focus();
    tabs.at(target)?.tab.click();
  }

  /** @param {ListName} listName @param {boolean} keepsPlace */
  #showList(listName, keepsPlace) {
    this.#listName = listName;
    for (const { name, tab, count } of this.#tabs) {
      setAttributes(tab, { "aria-selected": name === listName, tabindex: name === listName ? 0 : -1 });
      if (name === listName) setAttributes(this.#panel, { "aria-labelledby": tab.id });
      tab.hidden = name === "waste" && !this.#atlas.hasWaste;
      count.textContent = numeral(this.#results[name].length);
    }
    this.#summary.textContent = listSummary(this.#atlas, listName, this.#results);
    this.#list.show(listName === "animations" ? this.#animationRows() : this.#frameRows(listName), keepsPlace);
  }

  /** @param {Exclude<ListName, "animations">} name @returns {Rows} */
  #frameRows(name) {
    const frames = this.#results[name];
    return {
      label: listLabels[name],
      count: frames.length,
      isMultiple: this.#isMultiple,
      contentOf: (index) => frameRow(this.#atlas, name, frames[index]),
      isPicked: (index) => this.#picked.has(frames[index]),
      hover: (index) => this.#handlers.hover(index === undefined ? undefined : frames[index]),
      pick: (index, mode, anchor) => {
        const from = mode === "range" ? anchor : index;
        this.#handlers.pickFrames(frames.slice(Math.min(from, index), Math.max(from, index) + 1), mode, frames[index]);
      },
    };
  }

  /** @returns {Rows} */
  #animationRows() {
    const { animations } = this.#results;
    return {
      label: listLabels.animations,
      count: animations.length,
      isMultiple: false,
      contentOf: (index) => animationRow(this.#atlas, animations[index]),
      isPicked: (index) => this.#picked.has(animations[index]),
      hover: () => this.#handlers.hover(undefined),
      pick: (index, mode) => this.#handlers.pickAnimation(animations[index], mode),
    };
  }
}
