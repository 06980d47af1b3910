// The scale that is shown, and the sprites that are picked in it.

import { computed, signal } from "@preact/signals";

import { packed } from "./packer.js";

export const chosenScale = signal(0);
export const scaleIndex = computed(() => (packed.value?.atlas.plans[chosenScale.value] ? chosenScale.value : 0));
export const plan = computed(() => packed.value?.atlas.plans[scaleIndex.value]);

/** By name, so that it outlasts a build. */
export const selection = signal<{ names: string[]; animation?: string }>({ names: [] });

const framesByName = computed(() => new Map(plan.value?.frames.map((frame) => [frame.name, frame])));

export const selectedFrames = computed(() =>
  selection.value.names.flatMap((name) => framesByName.value.get(name) ?? []));
