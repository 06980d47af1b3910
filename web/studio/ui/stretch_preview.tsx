import { useLayoutEffect, useRef, useState } from "preact/hooks";

import type { Border, Size } from "../model/nine_slice.js";

/** The start and the length of the three parts of a side. */
function partsOf(length: number, before: number, after: number): [start: number, length: number][] {
  return [[0, before], [before, length - before - after], [length - after, after]];
}

/** The border is in the picture's pixels. */
function drawStretched(canvas: HTMLCanvasElement, picture: HTMLCanvasElement, border: Border): void {
  const [left, top, right, bottom] = border;
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.imageSmoothingEnabled = false;
  const [columns, rows] = [partsOf(canvas.width, left, right), partsOf(canvas.height, top, bottom)];
  for (const [column, [x, width]] of partsOf(picture.width, left, right).entries()) {
    for (const [row, [y, height]] of partsOf(picture.height, top, bottom).entries()) {
      const [[toX, toWidth], [toY, toHeight]] = [columns[column], rows[row]] as [Size, Size];
      if (width > 0 && height > 0) context.drawImage(picture, x, y, width, height, toX, toY, toWidth, toHeight);
    }
  }
}

export function StretchPreview({ picture, size, border }: { picture?: HTMLCanvasElement; size: Size; border: Border }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [stretch, setStretch] = useState<Size>([2.5, 1.25]);
  useLayoutEffect(() => {
    if (!canvas.current || !picture) return;
    canvas.current.width = Math.round(picture.width * stretch[0]);
    canvas.current.height = Math.round(picture.height * stretch[1]);
    const scaled = border.map((side) => Math.round((side * picture.width) / size[0]));
    drawStretched(canvas.current, picture, scaled as Border);
  }, [picture, stretch, String(border)]);

  const slider = (label: string, axis: 0 | 1) => (
    <label>
      <span>{label}</span>
      <input type="range" min={1} max={4} step={0.05} value={stretch[axis]}
        onInput={(event) => setStretch(stretch.with(axis, event.currentTarget.valueAsNumber) as Size)} />
    </label>
  );
  return (
    <div class="stretch">
      <div class="stretch-picture"><canvas ref={canvas} role="img" aria-label="Stretched preview" /></div>
      {slider("Width", 0)}
      {slider("Height", 1)}
    </div>
  );
}
