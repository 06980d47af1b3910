import { signal } from "@preact/signals";

import { artSizeOf } from "../model/nine_slice.js";
import { setSpriteKey } from "../model/sprite_rules.js";
import { NumberField } from "./number_field.js";
import { ScopeActions, type EditorProps } from "./scope_actions.js";
import { dragging, nudging, SpriteStage, type Point } from "./sprite_stage.js";
import { useEdit } from "./use_edit.js";

const snaps = signal(true);
/** How near on the screen an edge or the middle takes the pivot. */
const snapPixels = 7;
/** The farthest that a project may put a pivot, in sizes of the sprite. */
const reach = 8;
const centre: Point = [0.5, 0.5];
const presets = ["Top left", "Top", "Top right", "Left", "Centre", "Right", "Bottom left", "Bottom", "Bottom right"];

const clamp = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most);
const tidy = (fraction: number) => Number(clamp(fraction, -reach, reach).toFixed(5));

/** To an edge or the middle if one is near, and otherwise to a whole pixel. */
function snapped(fraction: number, pixels: number, onScreen: number): number {
  const half = Math.round(fraction * 2) / 2;
  return Math.abs(fraction - half) * onScreen <= snapPixels ? half : Math.round(fraction * pixels) / pixels;
}

export function PivotEditor({ plan, frame, scope, picture }: EditorProps) {
  const [width, height] = artSizeOf(plan, frame);
  const edit = useEdit<Point | undefined>(frame.pivot, (pivot) => setSpriteKey(scope, "pivot", pivot?.map(tidy)));
  const pivot = edit.latest();
  const [x, y] = pivot ?? centre;

  function onDrag(point: Point, box: DOMRect, { altKey }: PointerEvent): void {
    const [across, down] = point.map((fraction) => clamp(fraction, 0, 1)) as Point;
    const isSnapped = snaps.value !== altKey;
    edit.move(isSnapped ? [snapped(across, width, box.width), snapped(down, height, box.height)] : [across, down]);
  }
  function onNudge([right, down]: Point): void {
    const from = edit.latest() ?? centre;
    edit.move([from[0] + right / width, from[1] + down / height]);
  }

  const place = { left: `${100 * clamp(x, -0.04, 1.04)}%`, top: `${100 * clamp(y, -0.04, 1.04)}%` };
  return (
    <>
      <SpriteStage picture={picture} size={[width, height]}>
        <div class="pivot-area" {...dragging(onDrag, edit.end)}>
          <button type="button" class={`pivot ${pivot ? "" : "pivot-unset"}`} style={place}
            aria-label="Pivot handle; the arrow keys move it" {...nudging(onNudge, edit.end)} />
        </div>
      </SpriteStage>
      <div class="editor-controls">
        <div class="pivot-controls">
          <div class="presets" role="group" aria-label="Common pivots">
            {presets.map((name, index) => {
              const preset: Point = [(index % 3) / 2, Math.floor(index / 3) / 2];
              return <button type="button" aria-label={name} title={name}
                aria-pressed={String(pivot) === String(preset)}
                onClick={() => edit.set(preset)} />;
            })}
          </div>
          <NumberField label="X" step={0.01} value={pivot && tidy(x)} onChange={(value) => edit.set([value, y])} />
          <NumberField label="Y" step={0.01} value={pivot && tidy(y)} onChange={(value) => edit.set([x, value])} />
          <label class="check" title="To the edges, the middle and whole pixels. Alt does the opposite.">
            <input type="checkbox" checked={snaps.value} onChange={() => (snaps.value = !snaps.value)} /> Snap
          </label>
          <span class="muted">{pivot ? `${+(x * width).toFixed(1)}, ${+(y * height).toFixed(1)} px` : "No pivot"}</span>
        </div>
        <ScopeActions scope={scope} spriteKey="pivot" onApply={pivot && (() => edit.set(pivot))} />
      </div>
    </>
  );
}
