// Turns the mouse, the wheel and fingers into panning, zooming, hovering and picking.

import { clamp } from "./shapes.js";

/** @import {Point} from "./shapes.js" */

/** Points are in the window's coordinates.
 * @typedef {object} GestureHandlers
 * @property {(right: number, down: number) => void} pan
 * @property {(factor: number, at: Point) => void} zoom
 * @property {(at?: Point) => void} hover
 * @property {(at: Point, event: MouseEvent) => void} tap */

/** A press that moves further than this is a drag. */
const tapSlop = 5;

/** @param {MouseEvent} event */
const pointOf = (event) => ({ x: event.clientX, y: event.clientY });

/** @param {Point} a @param {Point} b */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {HTMLElement} target @param {GestureHandlers} handlers */
export function watchGestures(target, handlers) {
  /** Where each pointer that is down was last acted on. @type {Map<number, Point>} */
  const pointers = new Map();
  let isDrag = false;

  /** One finger moves while the other rests. @param {Point} from @param {Point} to @param {Point} other */
  function pinch(from, to, other) {
    handlers.pan((to.x - from.x) / 2, (to.y - from.y) / 2);
    const factor = Math.max(distance(to, other), 1) / Math.max(distance(from, other), 1);
    handlers.zoom(factor, { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 });
  }

  target.onpointerdown = (event) => {
    if (event.button > 1) return;
    target.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pointOf(event));
    isDrag = pointers.size > 1 || event.button === 1;
  };

  target.onpointermove = (event) => {
    const [from, to] = [pointers.get(event.pointerId), pointOf(event)];
    if (!from) return handlers.hover(to);
    if (!isDrag && distance(from, to) < tapSlop) return;
    isDrag = true;
    target.classList.add("iv-dragging");
    handlers.hover();
    pointers.set(event.pointerId, to);
    const other = [...pointers.values()].find((point) => point !== to);
    if (other) pinch(from, to, other);
    else handlers.pan(to.x - from.x, to.y - from.y);
  };

  target.onpointerup = target.onpointercancel = (event) => {
    if (!pointers.delete(event.pointerId)) return;
    if (pointers.size === 0) target.classList.remove("iv-dragging");
    if (!isDrag && event.type === "pointerup") handlers.tap(pointOf(event), event);
  };

  target.onpointerleave = () => handlers.hover();

  target.addEventListener("wheel", (event) => {
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32;
    if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) return handlers.pan(-event.deltaX * unit, 0);
    // A pinch on a touchpad arrives as small turns of the wheel with Ctrl held.
    const doublings = (-event.deltaY * unit) / (event.ctrlKey ? 70 : 300);
    handlers.zoom(2 ** clamp(doublings, -1, 1), pointOf(event));
  }, { passive: false });
}
