// All of a game's atlases, as they last came out. Development and production builds share this.

import { resolve } from "node:path";

import type { ResolvedConfig } from "vite";

import type { Bundle } from "./bundle.js";
import { writeDeclarations } from "./declarations.js";
import { specifierOf } from "./module.js";
import { AtlasError, type Packed, Packer } from "./packer.js";
import { Paths } from "./paths.js";
import type { Settings } from "./settings.js";

export class Atlases {
  readonly packers: Packer[];
  readonly #settings: Settings;
  readonly #config: ResolvedConfig;
  #byName: Packed["atlases"] = new Map();
  #projectErrors: AtlasError[] = [];
  #warnings = new Set<string>();

  constructor(settings: Settings, config: ResolvedConfig) {
    const [paths, outDir] = [new Paths(config.root), resolve(config.root, config.build.outDir)];
    this.packers = settings.sources.map((source) => new Packer(source, paths, outDir));
    this.#settings = settings;
    this.#config = config;
  }

  get names(): string[] {
    return [...this.#byName.keys()];
  }

  get errors(): AtlasError[] {
    const ofAtlases = [...this.#byName.values()].filter((each) => each instanceof AtlasError);
    return [...new Set([...this.#projectErrors, ...ofAtlases])];
  }

  find(name: string): Bundle | AtlasError {
    const known = this.names.map((each) => `"${specifierOf(each)}"`).join(", ");
    return this.#byName.get(name) ?? this.#projectErrors[0] ??
      new AtlasError(`there is no atlas named "${name}"; import one of ${known}`);
  }

  /** Packs what has changed, updates the types and logs the new warnings. One call at a time. */
  async update(): Promise<void> {
    const results = await Promise.all(this.packers.map((packer) => packer.pack()));
    this.#projectErrors = results.flatMap(({ error }) => error ?? []);
    this.#byName = new Map();
    for (const [name, atlas] of results.flatMap(({ atlases }) => [...atlases])) {
      const isTaken = this.#byName.has(name);
      this.#byName.set(name, isTaken ? new AtlasError(`two atlases are named "${name}"; rename one of them`) : atlas);
    }

    // After an error the types stay as they were, and the warnings that come back with the atlas are not new.
    const hasFailed = this.errors.length > 0;
    const warnings = new Set(results.flatMap((result) => result.warnings));
    if (!hasFailed) await this.#writeTypes().catch((error: Error) => warnings.add(error.message));
    for (const warning of warnings) {
      if (!this.#warnings.has(warning)) this.#config.logger.warn(`[inlay] warning: ${warning}`);
    }
    this.#warnings = hasFailed ? new Set([...this.#warnings, ...warnings]) : warnings;
  }

  dispose(): void {
    for (const packer of this.packers) packer.dispose();
  }

  async #writeTypes(): Promise<void> {
    const { types } = this.#settings;
    if (types !== false) await writeDeclarations(this.#config.root, types, this.#byName as Map<string, Bundle>);
  }
}

/** Two would overwrite each other's types, and claim each other's modules. */
export function refuseSecondPlugin({ plugins }: ResolvedConfig): void {
  if (plugins.filter(({ name }) => name === "inlay").length > 1) {
    throw new Error("inlay() is among the plugins twice; call it once, with a list of the atlases");
  }
}
