import type { Plan, SourcedFrame } from "inlay-atlas";

import { counted } from "../../../src/atlas/output/viewer/wording.js";
import { hasOwnRule, setSpriteKey, type Scope, type SpriteKey } from "../model/sprite_rules.js";
import { Button } from "./button.js";

export interface EditorProps {
  plan: Plan;
  /** The sprite that is shown. */
  frame: SourcedFrame;
  scope: Scope;
  picture: HTMLCanvasElement | undefined;
}

interface ScopeActionsProps {
  scope: Scope;
  spriteKey: SpriteKey;
  /** Gives the value of the sprite that is shown to the others. It is absent if that has none. */
  onApply?: () => void;
}

export function ScopeActions({ scope, spriteKey, onApply }: ScopeActionsProps) {
  const canReset = hasOwnRule(scope, spriteKey);
  const canApply = onApply !== undefined && scope.frames.length > 1;
  if (!canReset && !canApply) return null;
  return (
    <div class="actions">
      {canApply && <Button label={`Apply to ${counted(scope.frames.length, "sprite")}`} onClick={onApply} />}
      {canReset && <Button label={`Reset ${spriteKey}`} onClick={() => setSpriteKey(scope, spriteKey, undefined)} />}
    </div>
  );
}
