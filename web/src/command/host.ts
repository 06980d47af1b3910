import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";

import { Memory } from "../wasm/memory.js";
import { svgHost } from "../wasm/svg.js";
import { diskHost } from "./disk.js";
import { lockHost } from "./locks.js";
import { streamHost } from "./streams.js";
import { isWindows } from "./system.js";

/** All that the command's module imports. Each thread has its own. */
export function createHost(wasmMemory: () => WebAssembly.Memory) {
  const memory = new Memory(wasmMemory);
  const resvg = () => new WebAssembly.Module(readFileSync(new URL("../../wasm/resvg.wasm", import.meta.url)));
  return {
    ...diskHost(memory),
    ...lockHost(memory),
    ...streamHost(memory),
    ...svgHost(memory, resvg),
    takeText: memory.takeText,
    isWindows: () => isWindows,
    cores: availableParallelism,
    fillRandomly(address: number, size: number): number {
      memory.bytes(address, size).set(Array.from({ length: size }, () => 256 * Math.random()));
      return 0;
    },
  };
}
