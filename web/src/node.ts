// `inlay-atlas` in Node. browser.ts documents it.

import { readFile } from "node:fs/promises";
import { Worker } from "node:worker_threads";

import type { Files } from "./api/exports.js";
import type { Platform } from "./api/messages.js";
import { packOnce, WorkspaceOn } from "./api/workspace.js";
import type * as browser from "./browser.js";

export * from "./api/exports.js";

const node: Platform = {
  startWorker(onMessage, onError) {
    // The caller's flags, such as --input-type or a loader, are not for this file.
    const worker = new Worker(new URL("./api/node_worker.js", import.meta.url), { execArgv: [] });
    worker.on("message", onMessage).on("error", onError);
    return {
      post: (message) => worker.postMessage(message),
      setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
      terminate: () => void worker.terminate(),
    };
  },
  readModule: (name) => readFile(new URL(`../wasm/${name}.wasm`, import.meta.url)),
};

export class Workspace extends WorkspaceOn {
  constructor(files?: Files) {
    super(node, files);
  }
}

export const pack: typeof browser.pack = async (files, options, run) => packOnce(new Workspace(files), options, run);
