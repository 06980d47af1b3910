// The module that a game imports for an atlas. declarations.ts has its types.

import type { Bundle } from "./bundle.js";

const prefix = "virtual:inlay/";

export const specifierOf = (name: string): string => prefix + name;

/** As a string literal of JavaScript or TypeScript. */
export function literal(value: unknown): string {
  return JSON.stringify(value).replace(/[\u2028\u2029]/g, (separator) => `\\u${separator.charCodeAt(0).toString(16)}`);
}

/** Vite puts an id into URLs, and reads meaning into `?`, `#` and extensions, so all such characters are escaped. */
export function idOf(name: string): string {
  const escaped = name.replace(/[^\w-]/g, (unit) => `~${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  return `\0${prefix}${escaped}`;
}

/** The atlas that a module's id stands for, if any. */
export function nameOf(id: string): string | undefined {
  if (!id.startsWith(`\0${prefix}`)) return undefined;
  const escaped = id.slice(prefix.length + 1);
  return escaped.replace(/~([\da-f]{4})/g, (_, unit: string) => String.fromCharCode(parseInt(unit, 16)));
}

export function resolveId(specifier: string): string | undefined {
  return specifier.startsWith(prefix) ? idOf(specifier.slice(prefix.length)) : undefined;
}

/**
 * The folder's URL is `way` from the URL that the expression `start` gives.
 * A bundler leaves out the lists that the game does not use.
 */
export function moduleCode({ name, files, mainFile, sprites, animations }: Bundle, way: string, start: string): string {
  return `export const name = ${literal(name)};
export const fileNames = ${literal([...files.keys()])};
export const spriteNames = ${literal(sprites)};
export const animationNames = ${literal([...animations.keys()])};
const animationFrames = ${literal([...animations.values()])};

const way = ${literal(way)};
export const folder = new URL(way, ${start}).href;
export const url = file(${literal(mainFile)});

function indexOf(kind, names, wanted) {
  const index = names.indexOf(wanted);
  if (index < 0) throw new Error(\`The atlas "\${name}" has no \${kind} named "\${wanted}"\`);
  return index;
}

export function file(wanted) {
  const path = fileNames[indexOf("file", fileNames, wanted)];
  return folder + encodeURI(path).replace(/[#?]/g, encodeURIComponent);
}

export function sprite(wanted) {
  return spriteNames[indexOf("sprite", spriteNames, wanted)];
}

export function animation(wanted) {
  return animationNames[indexOf("animation", animationNames, wanted)];
}

export function frames(wanted) {
  return [...animationFrames[indexOf("animation", animationNames, wanted)]];
}
`;
}
