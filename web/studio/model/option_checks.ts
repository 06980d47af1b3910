// Asks the pipeline which values can be used, and changes a setting only to one that can.

import { effect, signal } from "@preact/signals";
import { optionTable, Workspace, type Diagnostic, type OptionInfo } from "inlay-atlas";

import { notify } from "./activity.js";
import { engine } from "./engines.js";
import { atlasKeys, defaults, editAtlas, ownKeys, project } from "./history.js";
import { helpOf, isTexture, labelOf, pageTypeOptions, sentence, whyIdle } from "./options.js";
import { isPacking } from "./packer.js";
import { optionsOf, pathsOf, withDefaults } from "./project_file.js";
import { setKey, type Table, type Value } from "./toml_edit.js";

/** Its own worker, so that no check waits for a build. */
const checker = new Workspace();

/** Why a switch cannot be flipped or an option cannot be used, by `key`; and the same for a choice, by `key=choice`. */
export const refusals = signal<ReadonlyMap<string, string>>(new Map());

/** The first error for an atlas with these keys of its own. */
async function check(own: Table): Promise<Diagnostic | undefined> {
  const open = project.peek();
  return open && (await checker.check(optionsOf(open, withDefaults(own, defaults.peek()))))[0];
}

function isOnByDefault(option: OptionInfo): boolean {
  const inherited = defaults.value[option.key];
  if (inherited !== undefined) return inherited === true;
  if (option.key === "trim") return engine.value.trims && atlasKeys.value.strategy !== "grid";
  return helpOf(option).byDefault === "on";
}

export function isOn(option: OptionInfo): boolean {
  const own = ownKeys.value[option.key];
  return own === undefined ? isOnByDefault(option) : own === true;
}

/** The value that flips a switch. A key at its default is left out of the file. */
export const flipped = (option: OptionInfo) => (isOn(option) === isOnByDefault(option) ? !isOn(option) : undefined);

/** The atlas's keys with one of them changed, and with what must change along with it. */
async function keysWith(key: string, value: Value | undefined): Promise<Table> {
  const own = { ...ownKeys.peek() };
  setKey(own, key, value);
  if (value !== undefined && key === "format") delete own.template;
  if (value !== undefined && key === "template") delete own.format;
  if (key !== "image-format") return own;
  const keys = withDefaults(own, defaults.peek());
  for (const each of pageTypeOptions) if (whyIdle(each, keys)) setKey(own, each, undefined);
  // The default compression is ASTC, which WebAssembly lacks.
  if (isTexture(value) && (await check(own))) own.compression = "bc7";
  return own;
}

/** Unsets what a new engine cannot do, and says so. */
async function dropRefusedKeys(own: Table): Promise<void> {
  const kept = ["format", "template", "inputs", "output", "rule"];
  let error = await check(own);
  while (error) {
    const before = error;
    for (const key of Object.keys(own).filter((each) => !kept.includes(each))) {
      const without = await keysWithout(own, key);
      if (without.error?.cause === before.cause) continue;
      for (const each of without.dropped) setKey(own, each, undefined);
      notify(`${labelOf(key)} was reset: ${before.cause}.`);
      error = without.error;
      break;
    }
    if (error === before) return;
  }
}

async function keysWithout(own: Table, key: string) {
  const dropped = key === "image-format" ? [key, ...pageTypeOptions] : [key];
  const rest = Object.fromEntries(Object.entries(own).filter(([each]) => !dropped.includes(each)));
  return { dropped, error: await check(rest) };
}

/** A check names options as the API does. */
function inOwnWords({ cause, remedy }: Diagnostic): string {
  const label = (whole: string, property: string, value = "") => {
    const option = optionTable.find((each) => each.property === property);
    return option ? `“${labelOf(option.key)}${value.replaceAll('"', "")}”` : whole;
  };
  const named = cause.replace(/^"(\w+)"/, (whole, property: string) => label(whole, property));
  return sentence(`${named}; ${remedy}`.replace(/`(\w+)(: [^`]*)?`/g, label));
}

async function applyChange(key: string, value: Value | undefined): Promise<string | undefined> {
  const before = ownKeys.peek();
  const own = await keysWith(key, value);
  if (key === "format" || key === "template") {
    await dropRefusedKeys(own);
  } else {
    // Where the settings are at fault already, any change may be a step toward mending them.
    const error = await check(own);
    if (error && !(await check(before))) return inOwnWords(error);
  }
  editAtlas((atlas) => {
    for (const each of Object.keys({ ...before, ...own }))
      if (own[each] !== before[each]) setKey(atlas, each, own[each]);
  });
  return undefined;
}

let changes: Promise<unknown> = Promise.resolve();
export const pendingChanges = signal(0);

/** Gives the reason if the value cannot be used. */
export function changeOption(key: string, value: Value | undefined): Promise<string | undefined> {
  pendingChanges.value++;
  const change = changes.then(() => applyChange(key, value)).catch((error: Error) => error.message);
  changes = change.then(() => pendingChanges.value--);
  return change;
}

/** What a build would only warn of. */
function unsupportedOptions(found: Map<string, string>): [key: string, reason: string][] {
  const open = project.peek();
  const reasons: [string, string][] = [];
  if (!engine.peek().hasPivots) reasons.push(["pivot", `${engine.peek().title} files cannot hold pivots`]);
  if (found.get("interlock")?.includes("cannot hold meshes")) {
    for (const key of ["mesh", "vertex-cost", "max-vertices"])
      reasons.push([key, `${engine.peek().title} files cannot hold meshes`]);
  }
  if (open && pathsOf(open, atlasKeys.peek().inputs).includes(""))
    reasons.push(["prefix-folder", "The browser does not tell the name of the folder that these files are in"]);
  return reasons;
}

async function findRefusals(isOutdated: () => boolean): Promise<void> {
  const found = new Map<string, string>();
  const tryValue = async (name: string, key: string, value: Value | undefined) => {
    const error = isOutdated() ? undefined : await check(await keysWith(key, value));
    if (error) found.set(name, /^(the|this|an?) /.test(error.cause) ? sentence(error.cause) : error.cause);
  };
  if (!(await check(ownKeys.peek()))) {
    for (const option of optionTable) {
      if (option.type === "boolean") await tryValue(option.key, option.key, flipped(option));
      if (option.type !== "text" || option.key === "format") continue;
      for (const choice of option.choices) await tryValue(`${option.key}=${choice}`, option.key, choice);
    }
  }
  if (isOutdated()) return;
  const unset = unsupportedOptions(found).filter(([key]) => !atlasKeys.peek()[key]);
  refusals.value = new Map([...found, ...unset]);
}

export function keepChecking(): void {
  effect(() => {
    const keys = atlasKeys.value;
    // The first build has the processor to itself.
    if (!project.value || (isPacking.value && refusals.peek().size === 0)) return;
    let isOutdated = false;
    // If the pipeline cannot be loaded, a build says so.
    findRefusals(() => isOutdated || keys !== atlasKeys.peek()).catch(() => undefined);
    return () => void (isOutdated = true);
  });
}
