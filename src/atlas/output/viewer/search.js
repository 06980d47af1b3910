// Search by name, whatever the case and the accents.

/** @import {Animation, Frame} from "../../../../web/src/plan.js" */
/** @import {Atlas} from "./atlas.js" */

/** @typedef {object} Results
 * @property {Frame[]} sprites
 * @property {Animation[]} animations
 * @property {Frame[]} duplicates
 * @property {Frame[]} waste
 * @property {Set<Frame>} [matches] The sprites again. Absent if nothing is searched for. */

/** @param {string} text */
const folded = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

/** @type {WeakMap<object[], string[]>} */
const foldedNames = new WeakMap();

/** 0 if the word is the file's whole name, 1 if it starts that, 2 if it starts another word, and else 3.
 * @param {string} name @param {string} word */
function rankOf(name, word) {
  const at = name.lastIndexOf(word);
  const end = at + word.length;
  const startsFile = (at === 0 || name[at - 1] === "/") && !name.includes("/", end);
  if (startsFile) return end === name.length || name[end] === "." ? 0 : 1;
  return at === 0 || "/_-. ".includes(name[at - 1]) ? 2 : 3;
}

/** Those whose names hold every word, the closest matches first.
 * @template {{name: string}} Thing
 * @param {Thing[]} things @param {string[]} words */
function matching(things, words) {
  const names = foldedNames.get(things) ?? things.map(({ name }) => folded(name));
  foldedNames.set(things, names);
  /** @type {Thing[][]} */
  const ranks = [[], [], [], []];
  names.forEach((name, index) => {
    if (words.every((word) => name.includes(word))) ranks[rankOf(name, words[words.length - 1])].push(things[index]);
  });
  return ranks[0].concat(...ranks.slice(1));
}

/** @param {Atlas} atlas @param {string} query @returns {Results} */
export function search({ plan, duplicates, wasteful }, query) {
  const words = folded(query).match(/\S+/g);
  if (!words) return { sprites: plan.frames, animations: plan.animations, duplicates, waste: wasteful };
  const sprites = matching(plan.frames, words);
  const regions = new Set(sprites.map((frame) => frame.region));
  const sharesMatch = (/** @type {Frame} */ frame) => regions.has(frame.region);
  return {
    sprites,
    animations: matching(plan.animations, words),
    duplicates: duplicates.filter(sharesMatch),
    waste: wasteful.filter(sharesMatch),
    matches: new Set(sprites),
  };
}
