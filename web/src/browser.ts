// `inlay-atlas` in a browser. Its types are also those of node.ts.

import type { Atlas, Files, Options, RunOptions } from "./api/exports.js";
import type { FromWorker, Platform } from "./api/messages.js";
import { packOnce, WorkspaceOn } from "./api/workspace.js";

export * from "./api/exports.js";

// Bundlers find the worker and the modules by these very expressions.
const browser: Platform = {
  startWorker(onMessage, onError) {
    const worker = new Worker(new URL("./api/browser_worker.js", import.meta.url), { type: "module" });
    worker.onmessage = (event: MessageEvent<FromWorker>) => onMessage(event.data);
    worker.onerror = (event) => onError(new Error(event.message || "Inlay's worker could not be loaded"));
    return {
      post: (message) => worker.postMessage(message),
      setBusy: () => undefined,
      terminate: () => worker.terminate(),
    };
  },

  async readModule(name) {
    const url = name === "pipeline"
      ? new URL("../wasm/pipeline.wasm", import.meta.url)
      : new URL("../wasm/resvg.wasm", import.meta.url);
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url} could not be loaded (${response.status})`);
    return response.arrayBuffer();
  },
};

/** A folder in memory, with a worker that builds atlases in it and keeps the cache. */
export class Workspace extends WorkspaceOn {
  constructor(files?: Files) {
    super(browser, files);
  }
}

/**
 * Packs files in memory into an atlas, on a worker. To pack again after a change, a `Workspace` is faster.
 * @throws {InlayError}
 */
export async function pack(files: Files, options?: Options, run?: RunOptions): Promise<Atlas> {
  return packOnce(new Workspace(files), options, run);
}
