// What each engine can do, and the lines that load an atlas in it.

import { computed } from "@preact/signals";
import type { Plan } from "inlay-atlas";

import { folderOf, nameOf } from "../files/paths.js";
import { atlasKeys } from "./history.js";

export interface Snippet {
  code: string;
  /** The output of the manual's example, which the code loads. */
  output: string;
}

export interface Engine {
  title: string;
  trims: boolean;
  hasPivots: boolean;
  hasNineSlices: boolean;
  loader?: Snippet;
  /** For sprites that only their meshes can draw. */
  meshLoader?: Snippet;
}

const anyTemplate: Engine = { title: "Your template", trims: true, hasPivots: true, hasNineSlices: true };

export const engines = INLAY_ENGINES;

export const engine = computed(() => {
  const { template, format = "json" } = atlasKeys.value;
  return (template === undefined && engines[String(format)]) || anyTemplate;
});

/** The manual's lines with this atlas's path and names. A line for something that the atlas lacks is left out. */
export function loaderLines({ code, output: example }: Snippet, output: string, plan: Plan): string {
  const examplePath = example.split("/").slice(-2).join("/");
  const exampleName = nameOf(example);
  const sprite = plan.frames[0]?.label;
  const nineSlice = plan.frames.find((frame) => frame.nineSlice)?.label;
  const whole = new Map([
    [folderOf(examplePath), folderOf(output) || "."],
    [examplePath.replace("/", "."), output.replaceAll("/", ".")],
    ["ship", sprite],
    ["ship.png", sprite],
    ["ui/panel", nineSlice],
    ["ui/panel.9.png", nineSlice],
    ["hero/walk", plan.animations[0]?.name],
  ]);

  function adapt(text: string): string {
    const known = whole.get(text);
    if (known !== undefined) return known;
    if (text.includes(examplePath)) return text.replace(examplePath, () => output);
    const rest = text.slice(exampleName.length);
    return text.startsWith(exampleName) && /^($|[-.@])/.test(rest) ? nameOf(output) + rest : text;
  }
  const absent = [...whole].flatMap(([name, own]) => (own === undefined ? [`"${name}`] : []));
  const lines = code.split("\n").filter((line) => !absent.some((name) => line.includes(name)));
  return lines.join("\n").replace(/"([^"\n\\]*)"/g, (_, text: string) => JSON.stringify(adapt(text)));
}
