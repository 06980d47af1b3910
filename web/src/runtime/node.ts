// `inlay-atlas/runtime` in Node. browser.ts documents it.

import { readFile } from "node:fs/promises";

import type * as browser from "./browser.js";
import { load } from "./module.js";

export * from "./exports.js";

export const init: typeof browser.init = (bytes) =>
  load(async () => bytes ?? readFile(new URL("../../wasm/runtime.wasm", import.meta.url)));
