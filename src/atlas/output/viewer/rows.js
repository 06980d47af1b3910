// What each list says: in a row, and in the line above the rows.

import { element } from "./dom.js";
import { Timeline } from "./playback.js";
import { areaOf, wasteOf } from "./shapes.js";
import { playingThumbnail, thumbnail } from "./thumbnails.js";
import { counted, numeral, playbackNote, sourceSize } from "./wording.js";

/** @import {Animation, Frame} from "../../../../web/src/plan.js" */
/** @import {Atlas} from "./atlas.js" */
/** @import {Results} from "./search.js" */
/** @typedef {"sprites" | "animations" | "duplicates" | "waste"} ListName */

/** The folder gives way first where a name is too long. @param {string} name @param {string} note */
function rowText(name, note) {
  const cut = name.lastIndexOf("/") + 1;
  const parts = [element("bdi", { class: "iv-folder" }, name.slice(0, cut)), element("bdi", {}, name.slice(cut))];
  const nameLine = element("span", { class: "iv-row-name" }, ...parts);
  const noteLine = element("span", { class: "iv-row-note" }, note);
  return element("span", { class: "iv-row-text", title: `${name}\n${note}` }, nameLine, noteLine);
}

/** Such as "1,200 clear pixels, 45%". @param {Frame} frame */
export function wasteNote(frame) {
  const waste = wasteOf(frame);
  return `${counted(waste, "clear pixel")}, ${Math.round((100 * waste) / (areaOf(frame) || 1))}%`;
}

/** @param {Atlas} atlas @param {ListName} list @param {Frame} frame */
function frameNote(atlas, list, frame) {
  if (list === "waste") return wasteNote(frame);
  if (list === "duplicates") return `Same as ${atlas.sharersOf(frame)[0].name}`;
  return atlas.plan.pages.length > 1 ? `${sourceSize(frame)} · page ${frame.page + 1}` : sourceSize(frame);
}

/** @param {Atlas} atlas @param {ListName} list @param {Frame} frame */
export const frameRow = (atlas, list, frame) =>
  [thumbnail(atlas.pictures, frame), rowText(frame.name, frameNote(atlas, list, frame))];

/** @param {Atlas} atlas @param {Animation} animation */
export const animationRow = ({ pictures, plan }, animation) =>
  [playingThumbnail(pictures, new Timeline(animation, plan.frames)), rowText(animation.name, playbackNote(animation))];

/** Says what a list counts. @param {Atlas} atlas @param {ListName} list @param {Results} results */
export function listSummary({ plan }, list, results) {
  const count = results[list].length;
  if (count === 0) return results.matches ? "No name matches." : `This atlas has no ${list}.`;
  if (list === "waste") return `${counted(count, "sprite")} with clear pixels, the most first`;
  if (list === "duplicates") {
    const places = new Set(results.duplicates.map((frame) => frame.region)).size;
    return `${counted(count, "duplicate")} of ${counted(places, "other sprite")}`;
  }
  const all = list === "sprites" ? counted(plan.frames.length, "sprite") : counted(plan.animations.length, "animation");
  return results.matches ? `${numeral(count)} of ${all}` : `${all}, by name`;
}
