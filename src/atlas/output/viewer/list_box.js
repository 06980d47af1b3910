// A list of any length, of which only the rows in view are elements.

import { element, setAttributes, uniqueId } from "./dom.js";
import { clamp } from "./shapes.js";

/** `range` is all rows from the one picked before. `open` is Enter or a double click.
 * @typedef {"only" | "toggle" | "range" | "open"} PickMode */

/** @typedef {object} Rows
 * @property {string} label
 * @property {number} count
 * @property {boolean} isMultiple
 * @property {(index: number) => Node[]} contentOf
 * @property {(index: number) => boolean} isPicked
 * @property {(index: number, mode: PickMode, anchor: number) => void} pick
 * @property {(index?: number) => void} hover */

const rowHeight = 44;
const spareRows = 2;

export class ListBox {
  #content = element("div", { class: "iv-rows", role: "presentation" });
  element = element("div", { class: "iv-list", role: "listbox", tabindex: 0, id: uniqueId() }, this.#content);
  /** @type {Rows | undefined} */
  #rows;
  /** @type {Map<number, HTMLElement>} */
  #shown = new Map();
  /** The row that has the keyboard's focus, or -1. */
  #active = -1;
  /** Where a range starts. */
  #anchor = 0;
  #resizes = new ResizeObserver(() => this.refresh());

  constructor() {
    this.element.onscroll = () => this.refresh();
    this.element.onkeydown = (event) => this.#onKey(event);
    this.element.onpointerleave = () => this.#rows?.hover();
    this.#resizes.observe(this.element);
  }

  /** @param {Rows} rows @param {boolean} keepsPlace */
  show(rows, keepsPlace) {
    this.#rows = rows;
    this.#shown.clear();
    this.#content.replaceChildren();
    this.#content.style.height = `${rows.count * rowHeight}px`;
    setAttributes(this.element, { "aria-label": rows.label, "aria-multiselectable": rows.isMultiple });
    if (!keepsPlace) this.element.scrollTop = 0;
    this.#active = keepsPlace ? Math.min(this.#active, rows.count - 1) : -1;
    this.#anchor = Math.max(this.#active, 0);
    this.refresh();
  }

  /** Scrolls to a row that was picked elsewhere. @param {number} index */
  moveTo(index) {
    this.#anchor = index;
    this.#activate(index);
  }

  /** As if by the user. @param {number} index @param {PickMode} mode */
  pick(index, mode) {
    if (!this.#rows?.count) return;
    if (mode !== "range") this.#anchor = index;
    this.#rows.pick(index, mode, this.#anchor);
    // The details that have opened may have made the list shorter.
    this.#activate(index);
  }

  /** Makes the rows that have come into view, and shows which are picked. */
  refresh() {
    const rows = this.#rows;
    if (!rows) return;
    const { scrollTop, clientHeight } = this.element;
    const first = Math.max(0, Math.floor(scrollTop / rowHeight) - spareRows);
    const end = Math.min(rows.count, Math.ceil((scrollTop + clientHeight) / rowHeight) + spareRows);
    for (const [index, row] of this.#shown) {
      if (index >= first && index < end) continue;
      row.remove();
      this.#shown.delete(index);
    }
    for (let index = end - 1; index >= first; index--) {
      const row = this.#shown.get(index) ?? this.#addRow(rows, index);
      setAttributes(row, { "aria-selected": rows.isPicked(index) });
      row.classList.toggle("iv-active", index === this.#active);
    }
    setAttributes(this.element, { "aria-activedescendant": this.#shown.get(this.#active)?.id ?? "" });
  }

  destroy() {
    this.#resizes.disconnect();
  }

  /** Before the row that follows it. @param {Rows} rows @param {number} index */
  #addRow(rows, index) {
    const place = { "aria-posinset": index + 1, "aria-setsize": rows.count };
    const row = element("div", { class: "iv-row", role: "option", id: uniqueId(), ...place }, ...rows.contentOf(index));
    Object.assign(row.style, { top: `${index * rowHeight}px`, height: `${rowHeight}px` });
    row.onclick = (event) => this.pick(index, this.#modeOf(event));
    row.ondblclick = (event) => this.#modeOf(event) === "only" && this.pick(index, "open");
    row.onpointerenter = () => rows.hover(index);
    this.#shown.set(index, row);
    return this.#content.insertBefore(row, this.#shown.get(index + 1) ?? null);
  }

  /** @param {MouseEvent | KeyboardEvent} event @returns {PickMode} */
  #modeOf(event) {
    if (!this.#rows?.isMultiple) return "only";
    if (event.shiftKey) return "range";
    return event.ctrlKey || event.metaKey ? "toggle" : "only";
  }

  /** @param {number} index */
  #activate(index) {
    const { scrollTop, clientHeight } = this.element;
    this.#active = index;
    this.element.scrollTop = clamp(scrollTop, (index + 1) * rowHeight - clientHeight, index * rowHeight);
    this.refresh();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const rows = this.#rows;
    if (!rows?.count || event.altKey) return;
    const [active, last, mode] = [this.#active, rows.count - 1, this.#modeOf(event)];
    const screenful = Math.max(1, Math.floor(this.element.clientHeight / rowHeight));
    /** @type {Record<string, number | undefined>} */
    const targets = {
      ArrowUp: active - 1,
      ArrowDown: active + 1,
      PageUp: active - screenful,
      PageDown: active + screenful,
      Home: 0,
      End: last,
    };
    const target = targets[event.key];
    if (target !== undefined && mode === "toggle") this.#activate(clamp(target, 0, last));
    else if (target !== undefined) this.pick(clamp(target, 0, last), mode);
    else if (event.key === "Enter") this.pick(Math.max(active, 0), "open");
    else if (event.key === " ") this.pick(Math.max(active, 0), rows.isMultiple ? "toggle" : "only");
    else if (event.key === "a" && mode === "toggle") rows.pick(last, "range", 0);
    else return;
    event.preventDefault();
  }
}
