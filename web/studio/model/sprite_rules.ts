// Edits to sprites, as rules of the project file.

import type { Plan, SourcedFrame } from "inlay-atlas";

import { contains, folderOf } from "../files/paths.js";
import { globFor, globForFolder, seemsToMatch } from "./globs.js";
import { atlasKeys, editAtlas, ownKeys } from "./history.js";
import { listOf, setKey, tablesOf, type Table, type Value } from "./toml_edit.js";

export type SpriteKey = "pivot" | "nine-slice";

/** The sprites that an edit is for. */
export interface Scope {
  kind: "selection" | "animation" | "folder" | "all";
  name: string;
  frames: SourcedFrame[];
  globs: string[];
}

const globOf = (frame: SourcedFrame) => globFor(frame.originalName);

/** The selection first. Then the animation and the folder of its first sprite, if it has those. */
export function scopesFor(plan: Plan, selected: SourcedFrame[], animationName?: string): Scope[] {
  const first = selected[0] as SourcedFrame;
  const scopes: Scope[] = [{ kind: "selection", name: "", frames: selected, globs: selected.map(globOf) }];

  const index = plan.frames.indexOf(first);
  const animation = plan.animations.find(({ name }) => name === animationName)
    ?? plan.animations.find(({ frames }) => frames.includes(index));
  if (animation) {
    const frames = [...new Set(animation.frames)].map((each) => plan.frames[each] as SourcedFrame);
    scopes.push({ kind: "animation", name: animation.name, frames, globs: frames.map(globOf) });
  }
  for (const folder of new Set([folderOf(first.originalName), ""])) {
    const frames = plan.frames.filter(({ originalName }) => contains(folder, originalName));
    scopes.push({ kind: folder === "" ? "all" : "folder", name: folder, frames, globs: [globForFolder(folder)] });
  }
  return scopes;
}

/** Only a rule that sets nothing else is rewritten. Any other is overridden by a later one. */
const setsOnly = (rule: Table, key: SpriteKey) => key in rule && Object.keys(rule).length === 2;

function setMatch(rule: Table, globs: string[]): void {
  rule.match = globs.length === 1 ? (globs[0] as string) : globs;
}

/** The globs that name these sprites, or a folder among them, and no others. */
function globsWithin({ kind, name, frames, globs }: Scope): Set<string> {
  const within = new Set([...globs, ...frames.map(globOf)]);
  if (kind !== "folder" && kind !== "all") return within;
  for (const { originalName } of frames) {
    for (let folder = folderOf(originalName); folder.length > name.length; folder = folderOf(folder))
      within.add(globForFolder(folder));
  }
  return within;
}

export function hasOwnRule(scope: Scope, key: SpriteKey): boolean {
  const rules = tablesOf(ownKeys.value.rule).filter((rule) => setsOnly(rule, key));
  const within = rules.length > 0 ? globsWithin(scope) : undefined;
  return rules.some((rule) => listOf(rule.match).some((glob) => within?.has(glob)));
}

/** Replaces the earlier edits of these sprites. Without a value it only removes them. */
export function setSpriteKey(scope: Scope, key: SpriteKey, value: Value | undefined): void {
  const replaced = globsWithin(scope);
  editAtlas((atlas) => {
    const rules = tablesOf(atlas.rule).filter((rule) => {
      if (!setsOnly(rule, key)) return true;
      const globs = listOf(rule.match).filter((glob) => !replaced.has(glob));
      if (globs.length < listOf(rule.match).length) setMatch(rule, globs);
      return globs.length > 0;
    });
    if (value !== undefined) {
      const last = rules.findLast((rule) => key in rule || `${key}-center` in rule);
      const canJoin = last !== undefined && setsOnly(last, key) && String(last[key]) === String(value);
      const rule = canJoin ? last : { match: [], [key]: value };
      setMatch(rule, [...listOf(rule.match), ...scope.globs]);
      if (!canJoin) rules.push(rule);
    }
    setKey(atlas, "rule", rules);
  });
}

export function removeRule(index: number): void {
  editAtlas((atlas) => setKey(atlas, "rule", tablesOf(atlas.rule).filter((_, each) => each !== index)));
}

/** What the last rule for this sprite gives the key. */
export function ruleValue(frame: SourcedFrame, key: string): Value | undefined {
  const matches = (glob: string) => seemsToMatch(String(glob), frame.originalName);
  return tablesOf(atlasKeys.value.rule).findLast((rule) => key in rule && listOf(rule.match).some(matches))?.[key];
}
