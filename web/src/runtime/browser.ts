// `inlay-atlas/runtime` in a browser or a worker. Its types are also those of node.ts.

import { load } from "./module.js";

export * from "./exports.js";

async function download(): Promise<ArrayBuffer> {
  // Bundlers find the module by this very expression.
  const url = new URL("../../wasm/runtime.wasm", import.meta.url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} could not be loaded (${response.status})`);
  return response.arrayBuffer();
}

/**
 * Loads the WebAssembly. Await it once, and everything else is synchronous. Later calls do nothing, unless it failed.
 * @param bytes The contents of `inlay-atlas/runtime.wasm`, if your bundler does not find that file by itself.
 */
export function init(bytes?: ArrayBuffer | Uint8Array): Promise<void> {
  return load(async () => bytes ?? download());
}
