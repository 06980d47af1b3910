// Edits the text of an inlay.toml, and keeps its comments and layout.

import { parse, parseDocument, patch, stringify } from "@decimalturn/toml-patch";

export type Value = string | number | boolean | Value[] | Table;
export interface Table {
  [key: string]: Value | undefined;
}

const format = { bracketSpacing: false, inlineTableStart: 3 };
const longList = 50;

/** Wherever a project takes a list, it takes one item too. */
export function listOf<Item extends Value = string>(value: Value | undefined): Item[] {
  return (value === undefined ? [] : Array.isArray(value) ? value : [value]) as Item[];
}

const isTable = (value: unknown): value is Table =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const tablesOf = (value: Value | undefined) => listOf<Value>(value).filter(isTable);

export function setKey(table: Table, key: string, value: Value | undefined): void {
  if (value === undefined || (Array.isArray(value) && value.length === 0)) Reflect.deleteProperty(table, key);
  else table[key] = value;
}

let lastParsed: { text: string; root: Table | undefined } | undefined;

/** Gives nothing if it is not TOML; a build then says why. The result is shared, and must not be changed. */
export function parseToml(text: string): Table | undefined {
  if (lastParsed?.text === text) return lastParsed.root;
  lastParsed = { text, root: undefined };
  try {
    return (lastParsed.root = parse(text) as Table);
  } catch {
    return undefined;
  }
}

function canonical(value: Value | undefined): string {
  const sorted = (table: Table) => Object.entries(table).sort(([first], [second]) => (first < second ? -1 : 1));
  return JSON.stringify(value, (_, each: unknown) => (isTable(each) ? Object.fromEntries(sorted(each)) : each));
}

type LineSpan = { start: number; end: number };

/** The lines of each `[[atlas]]`, from its header to the last key of its last rule. */
function atlasSpans(text: string): LineSpan[] {
  const spans: LineSpan[] = [];
  for (const block of parseDocument(text).cst) {
    if (!("items" in block) || block.key.item.value[0] !== "atlas") continue;
    const start = block.key.item.value.length > 1 ? spans.pop()?.start : undefined;
    const lastKey = block.items.findLast((item) => "key" in item) ?? block.key;
    spans.push({ start: start ?? block.key.loc.start.line - 1, end: lastKey.loc.end.line });
  }
  return spans;
}

/** Comparing two long lists takes the library seconds, so one that has changed is blanked first. */
function withoutChangedLists(before: Value | undefined, after: Value | undefined): Value | undefined {
  if (typeof before !== "object" || canonical(before) === canonical(after)) return before;
  if (Array.isArray(before) && !before.some(isTable)) return before.length > longList ? "" : before;
  const within = (key: string) => (typeof after === "object" ? (after as Table)[key] : undefined);
  const entries = Object.entries(before).map(([key, value]) => [key, withoutChangedLists(value, within(key))] as const);
  return Array.isArray(before) ? entries.map(([, value]) => value as Value) : Object.fromEntries(entries);
}

/** `text` holds one `[[atlas]]`. */
function patchAtlas(text: string, atlas: Table): string {
  const before = parse(text) as Table;
  const after = { ...before, atlas: [atlas] };
  const shortened = patch(text, withoutChangedLists(before, after), format);
  // The library adds a rule in the form of those before it, and would put the first on one long line.
  const isFirstRule = atlas.rule && !tablesOf(before.atlas)[0]?.rule;
  return patch(isFirstRule ? `${shortened}\n[[atlas.rule]]\nmatch = ""\n` : shortened, after, format);
}

/** Each atlas is patched apart, as the library takes a comment above a table to belong to the table before. */
function patched(text: string, before: Table[], after: Table[]): string {
  const lines = text.split(/\r?\n/);
  for (const [index, { start, end }] of [...atlasSpans(text).entries()].reverse()) {
    if (canonical(before[index]) === canonical(after[index])) continue;
    const section = patchAtlas(`${lines.slice(start, end).join("\n")}\n`, after[index] as Table);
    lines.splice(start, end - start, ...section.trimEnd().split("\n"));
  }
  return lines.join(text.includes("\r\n") ? "\r\n" : "\n");
}

/** `change` may change only the atlases' tables. */
export function editToml(text: string, change: (root: Table) => void): string {
  const before = parseToml(text);
  if (!before) return text;
  const after = structuredClone(before);
  change(after);
  if (canonical(after) === canonical(before)) return text;
  try {
    const result = patched(text, tablesOf(before.atlas), tablesOf(after.atlas));
    if (canonical(parseToml(result)) === canonical(after)) return result;
  } catch {
    // A layout that the library cannot patch is written anew, as the values matter more.
  }
  return stringify(after, format);
}
