import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { root, staged } from "./paths.js";

// C++ cannot wait for a promise, and resvg's own `initWasm` returns one.
const initSync = `
export function initSync(module) {
  __wbg_finalize_init(new WebAssembly.Instance(module, __wbg_get_imports()), module);
  initialized = true;
}
`;

/** Copies resvg into the package, which then has no dependencies. */
export function stageResvg() {
  const source = join(root, "node_modules/@resvg/resvg-wasm");
  writeFileSync(join(staged, "wasm/resvg.js"), readFileSync(join(source, "index.mjs"), "utf8") + initSync);
  copyFileSync(join(source, "index_bg.wasm"), join(staged, "wasm/resvg.wasm"));
}
