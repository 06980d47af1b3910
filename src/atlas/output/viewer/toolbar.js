// The controls above the stage.

import { button, dropDown, element, icon, setAttributes, toggleButton } from "./dom.js";

/** @import {Atlas} from "./atlas.js" */

/** @typedef {{showsOutlines: boolean, showsMeshes: boolean, compares: boolean}} Display */

/** @typedef {object} ToolbarActions
 * @property {(page: number) => void} showPage
 * @property {(direction: 1 | -1) => void} stepZoom
 * @property {(zoom: number) => void} zoomTo
 * @property {() => void} fit
 * @property {(change: Partial<Display>) => void} setDisplay
 * @property {(backdrop: string) => void} setBackdrop */

const backdrops = { checks: "Checkered", black: "Black", grey: "Grey", white: "White", magenta: "Magenta" };

/** @param {string} label @param {...HTMLElement} controls */
const controlGroup = (label, ...controls) =>
  element("div", { class: "iv-group", role: "group", "aria-label": label }, ...controls);

/** @param {ToolbarActions} actions */
export function createToolbar({ showPage, stepZoom, zoomTo, fit, setDisplay, setBackdrop }) {
  const pageList = dropDown("Page", {}, (page) => showPage(Number(page)));
  const previous = button("Previous page", () => showPage(pageList.selectedIndex - 1), icon("previous"));
  const next = button("Next page", () => showPage(pageList.selectedIndex + 1), icon("next"));
  const pages = controlGroup("Pages", previous, pageList, next);

  const percentage = button("Actual size", () => zoomTo(1));
  percentage.classList.add("iv-percentage");
  const zoomOut = button("Zoom out", () => stepZoom(-1), icon("minus"));
  const zoomIn = button("Zoom in", () => stepZoom(1), icon("plus"));
  const fitButton = button("Fit", fit, "Fit");
  fitButton.classList.add("iv-fit");
  const zoom = controlGroup("Zoom", zoomOut, percentage, zoomIn, fitButton);

  const outlines = toggleButton("Outlines", "outlines", (showsOutlines) => setDisplay({ showsOutlines }), true);
  const meshes = toggleButton("Meshes", "meshes", (showsMeshes) => setDisplay({ showsMeshes }));
  const compare = toggleButton("Compare", "compare", (compares) => setDisplay({ compares }));
  const display = controlGroup("Display", outlines, meshes, compare, dropDown("Backdrop", backdrops, setBackdrop));

  return {
    element: element("div", { class: "iv-toolbar" }, pages, zoom, display),

    /** @param {Atlas} atlas @param {number} page */
    showPage(atlas, page) {
      const count = atlas.plan.pages.length;
      if (pageList.length !== count) {
        const optionFor = (/** @type {number} */ index) => new Option(`Page ${index + 1} of ${count}`, String(index));
        pageList.replaceChildren(...[...atlas.plan.pages.keys()].map(optionFor));
      }
      pageList.selectedIndex = page;
      // A button that is truly disabled would lose the keyboard's focus.
      setAttributes(previous, { "aria-disabled": page === 0 });
      setAttributes(next, { "aria-disabled": page === count - 1 });
      pages.hidden = count < 2;
      meshes.hidden = !atlas.hasMeshes;
      compare.hidden = !atlas.originals;
    },

    /** @param {number} factor */
    showZoom(factor) {
      const text = `${Math.round(100 * factor)}%`;
      if (percentage.textContent === text) return;
      percentage.textContent = text;
      setAttributes(percentage, { "aria-label": `${text}. Show at actual size` });
    },
  };
}
