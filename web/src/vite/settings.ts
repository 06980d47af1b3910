// What a Vite config gives the plugin.

import type { Options } from "../generated/options.js";

/** The plugin decides where the files go, and writes none into the game's own folders. */
const diskOptions = ["output", "pagePath", "report", "force"] as const;

/** The options of `pack`. Paths are relative to Vite's root. */
export interface AtlasOptions extends Omit<Options, (typeof diskOptions)[number]> {
  inputs: NonNullable<Options["inputs"]>;
  /** It names the module, `virtual:inlay/NAME`, and the atlas's files. Default: atlas. */
  name?: string;
}

/** A path that ends in `.toml` or `.tps` is a project file, and any other is a folder of art. */
export type AtlasSource = string | AtlasOptions;

export interface PluginOptions {
  /** The declaration file to keep up to date, or `false` for none. Default: inlay.d.ts, in src if that exists. */
  types?: string | false;
}

/** A project file, or one atlas. */
export type Source = { project: string } | { name: string; options: Options };

export interface Settings extends PluginOptions {
  sources: Source[];
}

function sourceOf(source: AtlasSource): Source {
  if (typeof source === "string") {
    return /\.(toml|tps)$/i.test(source) ? { project: source } : sourceOf({ inputs: source });
  }
  if (!source?.inputs?.length) {
    throw new TypeError('inlay(): no art is named; give it a folder, a project file, or options with "inputs"');
  }
  const refused = diskOptions.find((option) => option in source);
  if (refused) {
    throw new TypeError(`inlay(): "${refused}" does not apply, as Vite places the files; remove it`);
  }
  const { name = "atlas", ...options } = source;
  if (!/^[^./\\][^/\\]*$/.test(name)) {
    throw new TypeError(`inlay(): "${name}" cannot name an atlas; use a file's name, with no folder or leading dot`);
  }
  return { name, options };
}

export function settingsOf(sources: AtlasSource | readonly AtlasSource[], options: PluginOptions): Settings {
  return { ...options, sources: [sources].flat().map(sourceOf) };
}
