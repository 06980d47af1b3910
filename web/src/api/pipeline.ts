// The pipeline's module, with its files in memory. Every call blocks, so it is for a worker.

import createPipeline, { type PipelineModule } from "../../wasm/pipeline.js";
import { Memory } from "../wasm/memory.js";
import { svgHost } from "../wasm/svg.js";
import type { Answer, Request } from "./messages.js";
import type { Progress } from "./types.js";

const stages = ["loading", "arranging", "encoding", "writing"] as const;
const encoder = new TextEncoder();

/** The instance cannot be used after this. */
export class OutOfMemory extends Error {}

export interface PipelineHooks {
  onProgress(progress: Progress): void;
  resvgModule(): WebAssembly.Module;
}

function createHost(wasmMemory: () => WebAssembly.Memory, hooks: PipelineHooks): object {
  const memory = new Memory(wasmMemory);
  return {
    ...svgHost(memory, hooks.resvgModule),
    takeText: memory.takeText,
    progress: (stage: 0 | 1 | 2 | 3, done: number, total: number) =>
      hooks.onProgress({ stage: stages[stage], done, total }),
    outOfMemory() {
      throw new OutOfMemory();
    },
    isWindows: () => false,
    // The cache asks about the program's own file, and there is no disk.
    specialPath: () => 0,
    stat: () => -1,
  };
}

export class Pipeline {
  readonly #module: PipelineModule;

  private constructor(module: PipelineModule) {
    this.#module = module;
  }

  static async create(code: WebAssembly.Module, hooks: PipelineHooks): Promise<Pipeline> {
    const module = await new Promise<PipelineModule>((resolve, reject) => {
      createPipeline({
        createHost: (memory) => createHost(memory, hooks),
        instantiateWasm: (imports, receive) => void WebAssembly.instantiate(code, imports).then(receive, reject),
      }).then(resolve, reject);
    });
    return new Pipeline(module);
  }

  /** Returns false if a folder has the file's name, or a file that of one of its folders. */
  write(path: string, bytes: Uint8Array): boolean {
    const name = encoder.encode(path);
    this.#send(name, bytes);
    return this.#module._inlay_write(name.length) !== 0;
  }

  /** Empty if there is no such file. */
  read(path: string): Uint8Array<ArrayBuffer> {
    this.#send(encoder.encode(path));
    return this.#receive(this.#module._inlay_read());
  }

  /** For a page of the last atlas that was built. Empty if it needs none. */
  takePreview(page: number): Uint8Array<ArrayBuffer> {
    return this.#receive(this.#module._inlay_take_preview(page));
  }

  call<Value>(request: Request): Answer<Value> {
    this.#send(encoder.encode(JSON.stringify(request, wellFormed)));
    return JSON.parse(new TextDecoder().decode(this.#receive(this.#module._inlay_call()))) as Answer<Value>;
  }

  #send(first: Uint8Array, second: Uint8Array = new Uint8Array()): void {
    const size = first.length + second.length;
    if (size >= 2 ** 31) throw new OutOfMemory();
    const address = this.#module._inlay_reserve(size) >>> 0;
    const room = new Uint8Array(this.#module.wasmMemory.buffer, address, size);
    room.set(first);
    room.set(second, first.length);
  }

  #receive(size: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.#module.wasmMemory.buffer, this.#module._inlay_result() >>> 0, size >>> 0).slice();
  }
}

/** Half of a surrogate pair has no UTF-8. It becomes U+FFFD, as it does in a path that is written. */
function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\uFFFD") : value;
}
