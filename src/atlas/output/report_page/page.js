// The report's header, and its viewer.

import { element, nextTask } from "../viewer/dom.js";
import { createViewer } from "../viewer/viewer.js";
import { byteSize, counted, percent } from "../viewer/wording.js";

/** @import {Frame, Plan} from "../../../../web/src/plan.js" */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {Plan<Frame>} plan */
function reportFigures({ frames, pages, occupancy }) {
  const regions = new Set(frames.map((frame) => frame.region));
  return [
    counted(frames.length, "sprite"),
    counted(frames.length - regions.size, "duplicate"),
    counted(pages.length, "page"),
    `${percent(occupancy)} occupied`,
    byteSize(pages.reduce((sum, page) => sum + page.bytes, 0)),
  ];
}

/** @type {{name: string, format: string, plan: Plan<Frame>, pictures: string[]}} */
const report = JSON.parse(byId("data").textContent ?? "");

document.title = `${report.name} · Inlay report`;
byId("name").textContent = report.name;
byId("figures").append(...[...reportFigures(report.plan), report.format].map((text) => element("li", {}, text)));
await nextTask();
const reportViewer = createViewer(byId("viewer"));
await nextTask();
await reportViewer.show(report.plan, report.pictures);
