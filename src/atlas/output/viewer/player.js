// Plays an animation, which can be paused, stepped, slowed and enlarged.

import { button, dropDown, element, icon, nameElement, prefersStillness, setAttributes, setLabel } from "./dom.js";
import { Timeline } from "./playback.js";
import { Preview } from "./preview.js";

/** @import {Animation} from "../../../../web/src/plan.js" */
/** @import {Atlas} from "./atlas.js" */

const playerSpeeds = { "0.1": "0.1×", "0.25": "0.25×", "0.5": "0.5×", "1.0": "1×", "2.0": "2×" };

export class Player {
  /** @type {{atlas: Atlas, animation: Animation, timeline: Timeline} | undefined} */
  #clip;
  /** Milliseconds into the animation. */
  #time = 0;
  #position = 0;
  #isPlaying = false;
  #tickRequest = 0;

  #preview = new Preview();
  #frameName = element("span", { class: "iv-frame-name" });
  #frameNumber = element("span", { class: "iv-frame-number" });
  #slider = element("input", { type: "range", class: "iv-slider", min: 0, "aria-label": "Frame" });
  #playButton = button("Play", () => this.#setPlaying(!this.#isPlaying));
  #speed = dropDown("Speed", playerSpeeds, () => this.#setPlaying(this.#isPlaying));
  #sizeButton = button("Enlarge", () => this.#toggleSize(), icon("enlarge"));
  #body = element(
    "div",
    { class: "iv-player", role: "group", "aria-label": "Animation player" },
    this.#preview.element,
    element(
      "div",
      { class: "iv-player-controls" },
      button("Previous frame", () => this.#stepTo(this.#position - 1), icon("previous")),
      this.#playButton,
      button("Next frame", () => this.#stepTo(this.#position + 1), icon("next")),
      this.#slider, this.#speed, this.#sizeButton,
    ),
    element("p", { class: "iv-player-frame" }, this.#frameName, this.#frameNumber),
  );
  element = element("div", { hidden: "" }, this.#body);
  #stage;

  /** @param {HTMLElement} stage What the player covers when it is enlarged. */
  constructor(stage) {
    this.#stage = stage;
    this.#speed.value = "1.0";
    this.#slider.oninput = () => this.#stepTo(this.#slider.valueAsNumber);
    this.#body.onkeydown = (event) => {
      if (event.key === "Escape" && this.#isEnlarged) this.#toggleSize();
    };
  }

  /** The same animation of a newer atlas goes on from where it was.
   * @param {Atlas} atlas @param {Animation} animation */
  show(atlas, animation) {
    const goesOn = this.#clip?.animation.name === animation.name && this.#clip.atlas !== atlas;
    const timeline = new Timeline(animation, atlas.plan.frames);
    this.#clip = { atlas, animation, timeline };
    this.element.hidden = false;
    this.#slider.max = String(timeline.frames.length - 1);
    if (!goesOn) this.#time = 0;
    this.#showFrame(goesOn ? Math.min(this.#position, timeline.frames.length - 1) : 0);
    this.#setPlaying(goesOn ? this.#isPlaying : !prefersStillness());
  }

  hide() {
    this.#clip = undefined;
    this.#setPlaying(false);
    this.#setEnlarged(false);
    this.#preview.clear();
    this.element.hidden = true;
  }

  destroy() {
    this.hide();
    this.#preview.destroy();
  }

  get #isEnlarged() {
    return this.#body.parentElement === this.#stage;
  }

  #toggleSize() {
    this.#setEnlarged(!this.#isEnlarged);
    this.#sizeButton.focus();
  }

  /** @param {boolean} isEnlarged */
  #setEnlarged(isEnlarged) {
    if (isEnlarged === this.#isEnlarged) return;
    (isEnlarged ? this.#stage : this.element).append(this.#body);
    setLabel(this.#sizeButton, isEnlarged ? "Back to the page" : "Enlarge");
    this.#sizeButton.replaceChildren(icon(isEnlarged ? "close" : "enlarge"));
  }

  /** One that has ended starts again. @param {boolean} isPlaying */
  #setPlaying(isPlaying) {
    cancelAnimationFrame(this.#tickRequest);
    this.#isPlaying = isPlaying;
    setLabel(this.#playButton, isPlaying ? "Pause" : "Play");
    this.#playButton.replaceChildren(icon(isPlaying ? "pause" : "play"));
    if (!isPlaying || !this.#clip) return;
    if (this.#time >= this.#clip.timeline.end) this.#time = 0;
    this.#tickRequest = requestAnimationFrame((now) => this.#tick(now, now));
  }

  /** @param {number} before @param {number} now */
  #tick(before, now) {
    if (!this.#clip) return;
    const { timeline } = this.#clip;
    this.#time += (now - before) * Number(this.#speed.value);
    const position = timeline.positionAt(this.#time);
    if (position !== this.#position) this.#showFrame(position);
    if (this.#time >= timeline.end) this.#setPlaying(false);
    else this.#tickRequest = requestAnimationFrame((next) => this.#tick(now, next));
  }

  /** Pauses there. It wraps around at both ends. @param {number} position */
  #stepTo(position) {
    if (!this.#clip) return;
    const { timeline } = this.#clip;
    this.#setPlaying(false);
    this.#showFrame((position + timeline.frames.length) % timeline.frames.length);
    this.#time = timeline.startOf(this.#position);
  }

  /** @param {number} position */
  #showFrame(position) {
    if (!this.#clip) return;
    const { atlas, animation, timeline } = this.#clip;
    const frame = timeline.frames[position];
    const number = `${position + 1} of ${timeline.frames.length}`;
    this.#position = position;
    this.#preview.show(atlas.pictures, frame, timeline.extent);
    this.#frameName.replaceChildren(nameElement(frame.name));
    this.#frameNumber.textContent = `${number} · ${Math.round(animation.durations[position])} ms`;
    this.#slider.value = String(position);
    setAttributes(this.#slider, { "aria-valuetext": `${number}, ${frame.name}` });
  }
}
