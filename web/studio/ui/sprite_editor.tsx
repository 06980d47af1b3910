// The editors for the picked sprites, which stand in the viewer's details.

import { computed, signal } from "@preact/signals";
import type { SourcedFrame } from "inlay-atlas";
import { useEffect, useState } from "preact/hooks";

import { counted, numeral } from "../../../src/atlas/output/viewer/wording.js";
import { join, nameOf } from "../files/paths.js";
import { engine } from "../model/engines.js";
import { leaveOut } from "../model/leaving_out.js";
import { plan, selectedFrames, selection } from "../model/selection.js";
import { scopesFor, type Scope, type SpriteKey } from "../model/sprite_rules.js";
import { Button } from "./button.js";
import { Dialog } from "./dialog.js";
import { PivotEditor } from "./pivot_editor.js";
import type { EditorProps } from "./scope_actions.js";
import { SliceEditor } from "./slice_editor.js";
import { SpriteStage } from "./sprite_stage.js";
import { useDraft } from "./use_draft.js";

type DrawSprite = (frame: SourcedFrame) => Promise<HTMLCanvasElement>;

const tool = signal<SpriteKey>("pivot");

const scopes = computed(() =>
  plan.value && selectedFrames.value.length > 0
    ? scopesFor(plan.value, selectedFrames.value, selection.value.animation)
    : []);

function describe({ kind, name, frames }: Scope): string {
  if (kind === "selection") return frames.length === 1 ? "This sprite" : `The ${numeral(frames.length)} picked sprites`;
  const subject = { animation: `Animation ${name}`, folder: `Folder ${name}`, all: "All sprites" }[kind];
  return `${subject} (${numeral(frames.length)})`;
}

function usePicture(frame: SourcedFrame | undefined, drawSprite: DrawSprite): HTMLCanvasElement | undefined {
  const [picture, setPicture] = useState<HTMLCanvasElement>();
  useEffect(() => {
    let isWanted = true;
    // The viewer says so if it cannot decode a page.
    if (frame) drawSprite(frame).then((drawn) => isWanted && setPicture(drawn), () => undefined);
    return () => void (isWanted = false);
  }, [frame]);
  return picture;
}

function Tool(props: EditorProps) {
  const { title, hasPivots, hasNineSlices } = engine.value;
  const isPivot = tool.value === "pivot";
  if (isPivot ? hasPivots : hasNineSlices) return isPivot ? <PivotEditor {...props} /> : <SliceEditor {...props} />;
  return (
    <>
      <SpriteStage picture={props.picture} size={[props.frame.sourceWidth, props.frame.sourceHeight]} />
      <p class="field-reason">{title} files cannot hold {isPivot ? "pivots" : "nine-slices"}. Set them in the game.</p>
    </>
  );
}

/** A file of several sprites can be left out only whole. */
function LeaveOut({ plan: { frames }, scope }: EditorProps) {
  const sources = new Set(scope.frames.map(({ source }) => source));
  const sprites = frames.filter(({ source }) => sources.has(source)).length;
  const subject = sources.size === 1 ? nameOf([...sources].join()) : counted(sources.size, "file");
  const label = sprites === 1 ? "Leave out this sprite" : `Leave out ${subject} (${counted(sprites, "sprite")})`;
  return <Button kind="link" label={label} onClick={() => leaveOut([...sources].map((source) => join(source)))} />;
}

export function SpriteEditor({ drawSprite }: { drawSprite: DrawSprite }) {
  const [frame] = selectedFrames.value;
  const picture = usePicture(frame, drawSprite);
  const [kind, setKind] = useDraft<string>(selection.value);
  const [isEnlarged, setEnlarged] = useState(false);
  const scope = scopes.value.find((each) => each.kind === kind) ?? scopes.value[0];
  if (!frame || !scope || !plan.value) return null;

  const props = { plan: plan.value, frame, scope, picture };
  const toolButton = (key: SpriteKey, label: string) => (
    <button type="button" aria-pressed={tool.value === key} onClick={() => (tool.value = key)}>{label}</button>
  );
  const editor = (
    <section class="editor" aria-label="Sprite editor">
      <div class="editor-bar">
        <div class="segments">{toolButton("pivot", "Pivot")}{toolButton("nine-slice", "Nine-slice")}</div>
        {!isEnlarged && <Button kind="icon" icon="enlarge" label="Enlarge" onClick={() => setEnlarged(true)} />}
      </div>
      <div class="scope">
        <label for="scope">Applies to</label>
        <select id="scope" value={scope.kind} onChange={(event) => setKind(event.currentTarget.value)}>
          {scopes.value.map((each) => <option key={each.kind} value={each.kind}>{describe(each)}</option>)}
        </select>
      </div>
      <Tool key={frame.name} {...props} />
      {!isEnlarged && scope.kind !== "all" && <LeaveOut {...props} />}
    </section>
  );
  if (!isEnlarged) return editor;
  return <Dialog size="large" title={frame.name} onClose={() => setEnlarged(false)}>{editor}</Dialog>;
}
