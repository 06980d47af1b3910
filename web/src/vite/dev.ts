// The plugin for the development server.

import type { Plugin } from "vite";

import { refuseSecondPlugin } from "./atlases.js";
import { DevSession } from "./dev_session.js";
import { nameOf, resolveId } from "./module.js";
import type { Settings } from "./settings.js";
import { resolveAccepted, rewriteAccepts } from "./vite5_accept.js";

export function devPlugin(settings: Settings): Plugin {
  /** Vite restarts by making the new server before it closes the old, perhaps with the same plugin. */
  const sessions: DevSession[] = [];
  let isVite5 = false;

  return {
    name: "inlay",
    apply: "serve",
    enforce: "pre",
    resolveId: (specifier) => resolveId(specifier) ?? resolveAccepted(specifier),
    configResolved: refuseSecondPlugin,

    configureServer(server) {
      isVite5 = !("environments" in server);
      const session = new DevSession(settings, server);
      sessions.push(session);
      // Added after Vite's own middleware, so its checks of the host and the origin apply.
      return () => void server.middlewares.use(session.files.middleware);
    },

    load(id) {
      const name = nameOf(id);
      return name === undefined ? undefined : sessions.at(-1)?.load(name);
    },

    transform(source) {
      const code = isVite5 ? rewriteAccepts(source) : undefined;
      return code === undefined ? undefined : { code, map: null };
    },

    buildEnd() {
      sessions.shift()?.close();
    },
  };
}
