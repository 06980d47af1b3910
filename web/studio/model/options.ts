// The table of options, as a form shows it.

import type { OptionInfo } from "inlay-atlas";

import { listOf, type Table, type Value } from "./toml_edit.js";

const labels: Record<string, string> = {
  "format": "Engine", "image-format": "Page type", "max-size": "Maximum size", "size": "Exact page size",
  "pot": "Powers of two", "dedupe": "Merge duplicates", "fps": "Frame rate", "scale": "Scales", "mesh": "Meshes",
  "flip-y": "Flip vertically", "srgb": "sRGB", "zstd": "Zstandard", "pivot": "Default pivot",
  "width": "Page width", "height": "Page height", "nine-slice": "Nine-slice guides",
};

export const sentence = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export const labelOf = (key: string) => labels[key] ?? sentence(key.replaceAll("-", " "));

/** The table's help ends with the default, in brackets. */
export function helpOf({ help }: OptionInfo): { text: string; byDefault: string } {
  const [, text = help, byDefault = ""] = /^(.*) \(([^()]*)\)$/.exec(help) ?? [];
  return { text: text.replace("; repeatable", "; one to a line"), byDefault };
}

export const isList = ({ type }: OptionInfo) => type === "globs" || type === "paths" || type === "texts";

export const textOf = (option: OptionInfo, value: Value | undefined) =>
  listOf(value).join(isList(option) ? "\n" : ", ");

/** What was typed, as a project file would have it. Blank text unsets the key. */
export function valueOf(option: OptionInfo, typed: string): Value | undefined {
  const text = typed.trim();
  if (text === "") return undefined;
  if (isList(option)) return text.split("\n").map((line) => line.trim()).filter((line) => line !== "");
  if (option.type !== "number" && option.type !== "numbers" && option.type !== "words") return text;
  const parts = text.split(/\s*,\s*/);
  if (option.type === "words") return parts.length > 1 ? parts : text;
  if (!parts.every((part) => /^-?(\d{1,15}\.?\d*|\.\d+)$/.test(part))) return text.replace(/\s*[x×]\s*/i, "x");
  return parts.length > 1 ? parts.map(Number) : Number(text);
}

const textures = ["ktx", "ktx2", "dds"];

export const isTexture = (pageType: unknown) => textures.includes(String(pageType));

/** Options that other page types ignore. */
const pageTypesFor: Record<string, string[]> = {
  "quality": ["webp-lossy", "jpeg"], "dither": ["png8"], "compression": textures, "block": textures,
  "flip-y": textures, "srgb": textures, "zstd": ["ktx2"],
};

export const pageTypeOptions = Object.keys(pageTypesFor);

/** Why the option has no effect with the atlas's page type, if it has none. */
export function whyIdle(key: string, keys: Table): string | undefined {
  const types = pageTypesFor[key];
  if (!types || types.includes(String(keys["image-format"]))) return undefined;
  if (key === "dither" && (keys["pixel-format"] ?? "rgba8888") !== "rgba8888") return undefined;
  return `It is only for ${types.join(", ").replace(/, (?=[^,]*$)/, " and ")} pages`;
}
