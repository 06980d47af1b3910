export { Resvg } from "@resvg/resvg-wasm";

/** Added by web/build/resvg.js. */
export function initSync(module: WebAssembly.Module): void;
