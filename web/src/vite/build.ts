// The plugin for `vite build`.

import { posix } from "node:path";

import type { Plugin, ResolvedConfig } from "vite";

import { Atlases, refuseSecondPlugin } from "./atlases.js";
import { moduleCode, nameOf, resolveId } from "./module.js";
import { AtlasError } from "./packer.js";
import type { Settings } from "./settings.js";

export function buildPlugin(settings: Settings): Plugin {
  let config: ResolvedConfig;
  let atlases: Atlases | undefined;

  function close(): void {
    atlases?.dispose();
    atlases = undefined;
  }

  return {
    name: "inlay",
    apply: "build",
    enforce: "pre",
    resolveId,

    configResolved(resolved) {
      refuseSecondPlugin(resolved);
      config = resolved;
    },

    async buildStart() {
      atlases ??= new Atlases(settings, config);
      await atlases.update();
      if (this.meta.watchMode) {
        for (const path of atlases.packers.flatMap(({ mirror }) => mirror.contents)) this.addWatchFile(path);
      }
      if (atlases.errors.length > 0) this.error(atlases.errors.map(({ message }) => message).join("\n"));
    },

    load(id) {
      const name = nameOf(id);
      if (name === undefined || !atlases) return;
      const bundle = atlases.find(name);
      if (bundle instanceof AtlasError) return this.error(bundle.message);

      const folder = posix.join(config.build.assetsDir, bundle.folder);
      const references = new Map([...bundle.files].map(([path, source]) =>
        [path, this.emitFile({ type: "asset", fileName: posix.join(folder, path), source })]));
      // This holds under any base. It is a whole URL, or in Vite 8 perhaps a path from the site's root.
      const mainUrl = `import.meta.ROLLUP_FILE_URL_${references.get(bundle.mainFile)}`;
      const way = "../".repeat(bundle.mainFile.split("/").length - 1) || "./";
      return moduleCode(bundle, way, `new URL(${mainUrl}, globalThis.location?.href ?? "file:///")`);
    },

    closeBundle() {
      if (!this.meta.watchMode) close();
    },

    closeWatcher: close,
  };
}
