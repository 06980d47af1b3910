// A rule gives a nine-slice in the art's own pixels, and a plan in those of its scale.

import type { Plan, SourcedFrame } from "inlay-atlas";

import { notify } from "./activity.js";
import { atlasKeys } from "./history.js";
import { ruleValue, setSpriteKey, type Scope } from "./sprite_rules.js";

export type Border = [left: number, top: number, right: number, bottom: number];
export type Size = [width: number, height: number];

function factorOf(plan: Plan, frame: SourcedFrame): number {
  return (plan.scale / Number(atlasKeys.value["source-scale"] ?? 1)) * Number(ruleValue(frame, "sprite-scale") ?? 1);
}

export function artSizeOf(plan: Plan, frame: SourcedFrame): Size {
  const factor = factorOf(plan, frame);
  return [Math.round(frame.sourceWidth / factor), Math.round(frame.sourceHeight / factor)];
}

export function borderOf(plan: Plan, frame: SourcedFrame): Border | undefined {
  const factor = factorOf(plan, frame);
  const scaled = frame.nineSlice;
  const given = ruleValue(frame, "nine-slice");
  // Scaling rounds, so only the rule has the very numbers that were typed.
  const isGiven = Array.isArray(given)
    && scaled?.every((side, index) => Math.abs(Number(given[index]) * factor - side) <= 1);
  return (isGiven ? given : scaled?.map((side) => Math.round(side / factor))) as Border | undefined;
}

/** Moves one side as far as leaves a pixel to stretch. */
export function withSide(border: Border, side: number, value: number, size: Size): Border {
  const most = (size[side % 2] as number) - (border[(side + 2) % 4] as number) - 1;
  return border.with(side, Math.max(Math.min(Math.round(value), most), 0)) as Border;
}

/** Changes nothing unless the border fits every sprite of the scope. */
export function setBorder(plan: Plan, scope: Scope, border: Border): void {
  const [left, top, right, bottom] = border;
  const tooSmall = scope.frames.find((frame) => {
    const [width, height] = artSizeOf(plan, frame);
    return left + right >= width || top + bottom >= height;
  });
  if (tooSmall) notify(`That border does not fit ${tooSmall.name}. Make it thinner, or pick fewer sprites.`, "error");
  else setSpriteKey(scope, "nine-slice", border);
}
