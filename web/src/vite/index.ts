// `inlay-atlas/vite`: packs art as Vite runs, and gives each atlas to the game as a module.

import type { Plugin } from "vite";

import { buildPlugin } from "./build.js";
import { devPlugin } from "./dev.js";
import { type AtlasSource, type PluginOptions, settingsOf } from "./settings.js";

export type { AtlasOptions, AtlasSource, PluginOptions } from "./settings.js";

/**
 * Each atlas becomes the module `virtual:inlay/NAME`.
 * @param sources A folder of art, a project file, the options of an atlas, or a list of these.
 */
export default function inlay(sources: AtlasSource | readonly AtlasSource[], options: PluginOptions = {}): Plugin[] {
  const settings = settingsOf(sources, options);
  return [devPlugin(settings), buildPlugin(settings)];
}
