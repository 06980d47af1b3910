// What an inlay.toml says.

import { optionTable, type Options } from "inlay-atlas";

import { folderOf, join } from "../files/paths.js";
import { listOf, parseToml, tablesOf, type Table, type Value } from "./toml_edit.js";

export interface ProjectFile {
  /** In the workspace. */
  path: string;
  text: string;
}

/** An atlas's lists add to those of the defaults. Its other keys replace theirs. */
const addingKeys = ["inputs", "include", "exclude", "rename", "rule"];

export const defaultsOf = (root: Table | undefined): Table => tablesOf(root?.defaults)[0] ?? {};

export function withDefaults(atlas: Table, defaults: Table): Table {
  const merged = { ...defaults, ...atlas };
  if (atlas.format === undefined && atlas.template !== undefined) delete merged.format;
  if (atlas.template === undefined && atlas.format !== undefined) delete merged.template;
  for (const key of addingKeys) if (key in merged) merged[key] = [...listOf(defaults[key]), ...listOf(atlas[key])];
  return merged;
}

/** The keys that hold for each atlas. */
export function atlasesOf({ text }: ProjectFile): Table[] {
  const root = parseToml(text);
  return tablesOf(root?.atlas).map((atlas) => withDefaults(atlas, defaultsOf(root)));
}

/** The workspace's paths for the value of a key such as `inputs`. */
export function pathsOf(project: ProjectFile, value: Value | undefined): string[] {
  return listOf(value).map((path) => join(folderOf(project.path), String(path).replaceAll("\\", "/")));
}

const camelCase = (key: string) => key.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());

/** An atlas's keys as `pack` and `check` take them. */
export function optionsOf(project: ProjectFile, keys: Table): Options {
  const entry = ([key, value]: [string, Value | undefined]) => {
    const type = optionTable.find((option) => option.key === key)?.type;
    const isPath = type === "path" || type === "paths";
    return [camelCase(key), isPath ? pathsOf(project, value).map((path) => path || ".") : value];
  };
  const isOption = ([key, value]: [string, unknown]) =>
    value !== undefined && optionTable.some((option) => option.key === key);
  const rules = tablesOf(keys.rule).map((rule) => Object.fromEntries(Object.entries(rule).map(entry)));
  return { ...Object.fromEntries(Object.entries(keys).filter(isOption).map(entry)), rules };
}
