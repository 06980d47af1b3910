import { effect } from "@preact/signals";
import type { Atlas } from "inlay-atlas";
import { render } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { createViewer } from "../../../src/atlas/output/viewer/viewer.js";
import { hasFailed, isPacking, original, packed } from "../model/packer.js";
import { plan, scaleIndex, selection } from "../model/selection.js";
import { Costs } from "./costs.js";
import { Drawer } from "./drawer.js";
import { SpriteEditor } from "./sprite_editor.js";

function picturesOf({ plans, previews, files }: Atlas, scale: number): Blob[] {
  return (plans[scale]?.pages ?? []).map(({ file }) => new Blob([previews.get(file) ?? files.get(file) ?? ""]));
}

/** Keeps a viewer showing the last atlas, and returns what ends that. */
function mountViewer(container: HTMLElement): () => void {
  const viewer = createViewer(container, {
    multiple: true,
    onSelect({ frames, animation }) {
      selection.value = { names: frames.map(({ name }) => name), animation: animation?.name };
    },
  });
  const stop = effect(() => {
    if (!packed.value || !plan.value) return;
    const originals = original.value && picturesOf(original.value, scaleIndex.value);
    // The mark is for the benchmark, and for a profile.
    void viewer.show(plan.value, picturesOf(packed.value.atlas, scaleIndex.value), originals)
      .then(() => performance.mark("page shown"));
  });
  render(<SpriteEditor drawSprite={viewer.drawSprite} />, viewer.slot);
  return () => {
    stop();
    render(null, viewer.slot);
    viewer.destroy();
    selection.value = { names: [] };
  };
}

function Viewer() {
  const container = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => mountViewer(container.current as HTMLElement), []);
  return <div ref={container} class="viewer" />;
}

function Placeholder() {
  if (isPacking.value) return <div class="placeholder"><span class="spinner" /><p>Packing your sprites</p></div>;
  return <div class="placeholder"><h2>There is no atlas yet</h2><p>The problems below say why.</p></div>;
}

export function AtlasView() {
  const atlas = packed.value?.atlas;
  return (
    <main class="atlas">
      {atlas && hasFailed.value && (
        <p class="banner" role="alert">The atlas cannot be packed as it now stands. This is the last one that could.</p>
      )}
      {atlas && plan.value && <Costs atlas={atlas} plan={plan.value} />}
      {atlas ? <Viewer /> : <Placeholder />}
      <Drawer />
    </main>
  );
}
