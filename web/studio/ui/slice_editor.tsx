import { artSizeOf, borderOf, setBorder, withSide, type Border } from "../model/nine_slice.js";
import { NumberField } from "./number_field.js";
import { ScopeActions, type EditorProps } from "./scope_actions.js";
import { dragging, nudging, SpriteStage, type Point } from "./sprite_stage.js";
import { StretchPreview } from "./stretch_preview.js";
import { useEdit } from "./use_edit.js";

const sides = ["Left", "Top", "Right", "Bottom"];
const noBorder: Border = [0, 0, 0, 0];

export function SliceEditor({ plan, frame, scope, picture }: EditorProps) {
  const size = artSizeOf(plan, frame);
  const edit = useEdit(borderOf(plan, frame), (border) => border && setBorder(plan, scope, border));
  const border = edit.latest();
  const moved = (side: number, value: number) => withSide(edit.latest() ?? noBorder, side, value, size);

  function guide(name: string, side: number) {
    const axis = (side % 2) as 0 | 1;
    const isFar = side >= 2;
    const thickness = () => edit.latest()?.[side] ?? 0;
    const onDrag = (point: Point, _: DOMRect, { type }: PointerEvent) => {
      // A click only gives the guide the focus.
      if (type === "pointermove") edit.move(moved(side, (isFar ? 1 - point[axis] : point[axis]) * size[axis]));
    };
    const onNudge = (step: Point) => edit.move(moved(side, thickness() + (isFar ? -step[axis] : step[axis])));
    return (
      <div key={name} class={`guide guide-${name.toLowerCase()}`} role="slider" tabindex={0}
        style={{ "--at": `${(100 * thickness()) / size[axis]}%` }}
        aria-label={`${name} guide`} aria-orientation={axis === 0 ? "horizontal" : "vertical"}
        aria-valuemin={0} aria-valuemax={size[axis] - 1} aria-valuenow={thickness()}
        {...dragging(onDrag, edit.end)} {...nudging(onNudge, edit.end)} />
    );
  }

  return (
    <>
      <SpriteStage picture={picture} size={size}>{sides.map(guide)}</SpriteStage>
      <div class="editor-controls">
        <div class="slice-controls">
          {sides.map((name, side) => (
            <NumberField key={name} label={name} step={1} value={border?.[side]}
              onChange={(value) => edit.set(moved(side, value))} />
          ))}
        </div>
        <StretchPreview picture={picture} size={size} border={border ?? noBorder} />
        <ScopeActions scope={scope} spriteKey="nine-slice" onApply={border && (() => edit.set(border))} />
      </div>
    </>
  );
}
