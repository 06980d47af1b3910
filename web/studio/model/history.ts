// The project file, with undo and redo. Every setting and edit is a change of its text.

import { computed, signal } from "@preact/signals";

import { defaultsOf, withDefaults, type ProjectFile } from "./project_file.js";
import { editToml, parseToml, tablesOf, type Table } from "./toml_edit.js";

export interface History {
  past: ProjectFile[];
  present?: ProjectFile;
  future: ProjectFile[];
}

const maxSteps = 100;

export const history = signal<History>({ past: [], future: [] });
export const project = computed(() => history.value.present);

const root = computed(() => project.value && parseToml(project.value.text));
export const defaults = computed(() => defaultsOf(root.value));
export const atlasTables = computed(() => tablesOf(root.value?.atlas));

export const chosenAtlas = signal(0);
export const atlasIndex = computed(() => (chosenAtlas.value < atlasTables.value.length ? chosenAtlas.value : 0));
/** What the chosen atlas's own table says. */
export const ownKeys = computed(() => atlasTables.value[atlasIndex.value] ?? {});
/** The same, with the defaults. */
export const atlasKeys = computed(() => withDefaults(ownKeys.value, defaults.value));

export function commit(next: ProjectFile): void {
  const { past, present } = history.value;
  if (present?.path === next.path && present.text === next.text) return;
  history.value = { past: present ? [...past, present].slice(-maxSteps) : [], present: next, future: [] };
}

/** Changes the chosen atlas's table, as one step of the history. */
export function editAtlas(change: (atlas: Table) => void): void {
  if (!project.value) return;
  const text = editToml(project.value.text, (edited) => change(tablesOf(edited.atlas)[atlasIndex.value] ?? {}));
  commit({ ...project.value, text });
}

export function undo(): void {
  const { past, present, future } = history.value;
  if (!present || past.length === 0) return;
  history.value = { past: past.slice(0, -1), present: past.at(-1), future: [present, ...future] };
}

export function redo(): void {
  const { past, present, future } = history.value;
  if (!present || future.length === 0) return;
  history.value = { past: [...past, present], present: future[0], future: future.slice(1) };
}
