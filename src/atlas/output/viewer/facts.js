// What the details say about a sprite, several sprites or an animation.

import { element, nameButton, nameElement } from "./dom.js";
import { wasteNote } from "./rows.js";
import { trimmedSize } from "./sprite_drawing.js";
import { counted, numeral, playbackNote, shortDecimal, sourceSize } from "./wording.js";

/** @import {Frame} from "../../../../web/src/plan.js" */
/** @import {Atlas} from "./atlas.js" */
/** @import {Selection} from "./viewer.js" */
/** @typedef {[term: string, value: Node | string]} Fact */
/** @typedef {(name: string) => void} GoTo */

/** How many names are listed at a time. */
const namesAtOnce = 20;

/** @param {Frame[]} frames @param {GoTo} goTo */
function nameList(frames, goTo) {
  const list = element("div", { class: "iv-names" });
  const more = element("button", { type: "button", class: "iv-link iv-more" });
  let shown = 0;
  function showMore() {
    const links = frames.slice(shown, shown + namesAtOnce).map(({ name }) => nameButton(name, () => goTo(name)));
    shown += links.length;
    more.textContent = `and ${numeral(frames.length - shown)} more`;
    more.hidden = shown === frames.length;
    list.append(...links, more);
    return links[0];
  }
  more.onclick = () => showMore().focus();
  showMore();
  return list;
}

/** @param {Frame} frame */
function placeNote({ x, y, width, height, turns, mesh }) {
  if (mesh && mesh.pieces.length > 1) return `in ${mesh.pieces.length} pieces`;
  const quarterTurns = ((mesh?.pieces[0]?.turns ?? turns) + 4) % 4;
  const rotation = ["", ", rotated clockwise", ", upside down", ", rotated counter-clockwise"][quarterTurns];
  return `${width}×${height} at ${x}, ${y}${rotation}`;
}

/** @param {Atlas} atlas @param {Frame} frame @param {GoTo} goTo */
function spriteFacts(atlas, frame, goTo) {
  const { width, height } = trimmedSize(frame);
  /** @type {Fact[]} */
  const facts = [["Size", sourceSize(frame)]];
  if (width !== frame.sourceWidth || height !== frame.sourceHeight)
    facts.push(["Trimmed", `${width}×${height} from ${frame.left}, ${frame.top}`]);
  facts.push(["Page", nameElement(atlas.plan.pages[frame.page].file)], ["Stored", placeNote(frame)]);
  if (frame.mesh) {
    const triangles = frame.mesh.pieces.reduce((sum, piece) => sum + piece.triangles.length / 6, 0);
    facts.push(["Mesh", `${frame.mesh.vertices} vertices, ${counted(triangles, "triangle")}`]);
  }
  if (frame.clearPixels !== undefined) facts.push(["Waste", wasteNote(frame)]);
  if (frame.pivot) facts.push(["Pivot", frame.pivot.map(shortDecimal).join(", ")]);
  if (frame.nineSlice) {
    const [left, top, right, bottom] = frame.nineSlice;
    facts.push(["Nine-slice", `left ${left}, top ${top}, right ${right}, bottom ${bottom}`]);
  }
  if ("source" in frame && frame.source) facts.push(["Source", nameElement(String(frame.source))]);
  const others = atlas.sharersOf(frame).filter((sharer) => sharer !== frame);
  if (others.length > 0) facts.push(["Shares its place with", nameList(others, goTo)]);
  return facts;
}

/** @param {Atlas} atlas @param {Selection} selection @param {GoTo} goTo @returns {Fact[]} */
export function factsOf(atlas, { frames, animation }, goTo) {
  if (animation) return [["Plays", playbackNote(animation)], ["Frames", nameList(frames, goTo)]];
  if (frames.length > 1) return [["Sprites", nameList(frames, goTo)]];
  return frames.length === 1 ? spriteFacts(atlas, frames[0], goTo) : [];
}
