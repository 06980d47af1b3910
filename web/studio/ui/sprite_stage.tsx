// A sprite, enlarged to fit, with handles over it.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { Size } from "../model/nine_slice.js";

export type Point = [x: number, y: number];

interface StageProps {
  picture: HTMLCanvasElement | undefined;
  size: Size;
  children?: ComponentChildren;
}

export function SpriteStage({ picture, size: [width, height], children }: StageProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (!canvas.current || !picture) return;
    Object.assign(canvas.current, { width: picture.width, height: picture.height });
    canvas.current.getContext("2d")?.drawImage(picture, 0, 0);
  }, [picture]);
  return (
    <div class="sprite-stage">
      <div class="sprite-box" style={{ "--aspect": String(width / height) }}>
        <canvas ref={canvas} class={Math.max(width, height) > 400 ? "" : "pixelated"} />
        {children}
      </div>
    </div>
  );
}

/** The point is in fractions of the sprite, and `box` is the sprite on the screen. */
type OnDrag = (point: Point, box: DOMRect, event: PointerEvent) => void;

/** Pointer handlers for an element in a stage. */
export function dragging(onMove: OnDrag, onEnd: (isKept: boolean) => void) {
  const elementOf = (event: PointerEvent) => event.currentTarget as HTMLElement;
  function move(event: PointerEvent): void {
    if (!elementOf(event).hasPointerCapture(event.pointerId)) return;
    const box = (elementOf(event).closest(".sprite-box") as HTMLElement).getBoundingClientRect();
    onMove([(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height], box, event);
  }
  return {
    onPointerDown(event: PointerEvent) {
      if (event.button !== 0) return;
      elementOf(event).setPointerCapture(event.pointerId);
      move(event);
    },
    onPointerMove: move,
    onPointerUp: (event: PointerEvent) => elementOf(event).hasPointerCapture(event.pointerId) && onEnd(true),
    onPointerCancel: () => onEnd(false),
  };
}

const arrows: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Key handlers that move by a pixel, or by ten with Shift. A key that is held down makes one edit. */
export function nudging(onMove: (step: Point) => void, onEnd: (isKept: boolean) => void) {
  return {
    onKeyDown(event: KeyboardEvent) {
      const step = arrows[event.key];
      if (!step) return;
      event.preventDefault();
      onMove(event.shiftKey ? [10 * step[0], 10 * step[1]] : step);
    },
    onKeyUp: (event: KeyboardEvent) => event.key in arrows && onEnd(true),
  };
}
