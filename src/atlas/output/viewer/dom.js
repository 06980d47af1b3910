// Elements. Strings become text nodes and never markup, so a name cannot be anything but text.

/** Paths to stroke on a grid of 16. */
const iconPaths = {
  previous: "M10 3.5 5.5 8l4.5 4.5",
  next: "m6 3.5 4.5 4.5L6 12.5",
  minus: "M3.5 8h9",
  plus: "M3.5 8h9M8 3.5v9",
  outlines: "M2.5 2.5h11v11h-11zM8.5 2.5v11M8.5 7.5h5M2.5 9.5h6",
  meshes: "M2 11.5 4.5 3l8-.5L14 10l-6 4zM4.5 3 8 14M4.5 3 14 10",
  compare: "M2.5 3.5h11v9h-11zM8 1.5v13",
  search: "M11.5 7a4.5 4.5 0 1 1-9 0 4.5 4.5 0 0 1 9 0M10.5 10.5 14 14",
  locate: "M12 8a4 4 0 1 1-8 0 4 4 0 0 1 8 0M8 1.5v4M8 10.5v4M1.5 8h4M10.5 8h4",
  close: "m4 4 8 8M12 4l-8 8",
  play: "M5 3v10l8-5z",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  enlarge: "M9.5 2.5h4v4M13.5 2.5 9 7M6.5 13.5h-4v-4M2.5 13.5 7 9",
};

let lastId = 0;

/** For ARIA's references. A document may hold several viewers. */
export const uniqueId = () => `inlay-viewer-${++lastId}`;

/** @param {Element} target @param {Record<string, string | number | boolean>} attributes */
export function setAttributes(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) target.setAttribute(name, String(value));
}

/** For screen readers, and as a tooltip. @param {Element} control @param {string} label */
export const setLabel = (control, label) => setAttributes(control, { "aria-label": label, title: label });

/** @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, string | number | boolean>} attributes
 * @param {...(Node | string)} children */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  setAttributes(made, attributes);
  made.append(...children);
  return made;
}

/** @param {keyof typeof iconPaths} name */
export function icon(name) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  setAttributes(svg, { class: "iv-icon", viewBox: "0 0 16 16", "aria-hidden": true });
  svg.appendChild(document.createElementNS(svg.namespaceURI, "path")).setAttribute("d", iconPaths[name]);
  return svg;
}

/** @param {string} label @param {() => void} onClick @param {...(Node | string)} children */
export function button(label, onClick, ...children) {
  const made = element("button", { type: "button", class: "iv-button" }, ...children);
  setLabel(made, label);
  made.onclick = onClick;
  return made;
}

/** A button that stays pressed.
 * @param {string} label @param {keyof typeof iconPaths} iconName @param {(isOn: boolean) => void} onChange */
export function toggleButton(label, iconName, onChange, isOn = false) {
  const made = button(label, toggle, icon(iconName), element("span", { class: "iv-button-label" }, label));
  function toggle() {
    isOn = !isOn;
    setAttributes(made, { "aria-pressed": isOn });
    onChange(isOn);
  }
  setAttributes(made, { "aria-pressed": isOn });
  return made;
}

/** @param {string} label @param {Record<string, string>} choices The text for each value.
 * @param {(value: string) => void} onChange */
export function dropDown(label, choices, onChange) {
  const options = Object.entries(choices).map(([value, text]) => new Option(text, value));
  const made = element("select", { class: "iv-select", "aria-label": label, title: label }, ...options);
  made.onchange = () => onChange(made.value);
  return made;
}

/** A name that wraps between its words. @param {string} name */
export function nameElement(name) {
  const words = name.match(/[^/_-]*[/_-]+|[^/_-]+/g) ?? [];
  return element("bdi", { class: "iv-name" }, ...words.flatMap((word) => [word, element("wbr")]));
}

/** A name that leads to its sprite. @param {string} name @param {() => void} onClick */
export function nameButton(name, onClick) {
  const made = element("button", { type: "button", class: "iv-link" }, nameElement(name));
  made.onclick = onClick;
  return made;
}

/** @param {HTMLCanvasElement} canvas */
export const contextOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** A canvas that is drawn on without the graphics card, so that a sprite does not send its whole page there.
 * @param {Record<string, string | number | boolean>} attributes */
export function softwareCanvas(attributes) {
  const canvas = element("canvas", attributes);
  canvas.getContext("2d", { willReadFrequently: true });
  return canvas;
}

/** Clears a canvas and gives it one pixel for each of the screen's. The size is in CSS pixels.
 * @param {HTMLCanvasElement} canvas @param {{width: number, height: number}} size */
export function resetCanvas(canvas, size) {
  const width = Math.max(1, Math.round(size.width * devicePixelRatio));
  const height = Math.max(1, Math.round(size.height * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.style.width = `${width / devicePixelRatio}px`;
  canvas.style.height = `${height / devicePixelRatio}px`;
  const context = contextOf(canvas);
  context.reset();
  return context;
}

/** Lets the browser draw and handle input. Unlike a timer, it is not delayed in a background tab. */
export function nextTask() {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
