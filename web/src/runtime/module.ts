// The one instance of the WebAssembly, and the copying of numbers to and from its memory.

import createRuntime, { type RuntimeModule } from "../../wasm/runtime.js";
import { passesFilter } from "./filters.js";

/** Set once `load` has finished. */
export let wasm: RuntimeModule;
let loading: Promise<void> | undefined;

/** Views of the memory. They last until the next call into it, and never leave this package. */
export const heap = {
  words: new Uint32Array(),
  ints: new Int32Array(),
  floats: new Float32Array(),
  doubles: new Float64Array(),
};

function instantiate(bytes: ArrayBuffer | Uint8Array): Promise<RuntimeModule> {
  return new Promise((resolve, reject) => {
    createRuntime({
      passesFilter,
      instantiateWasm(imports, receive) {
        WebAssembly.instantiate(bytes as BufferSource, imports).then(({ instance }) => receive(instance)).catch(reject);
      },
    }).then(resolve, reject);
  });
}

export function load(read: () => Promise<ArrayBuffer | Uint8Array>): Promise<void> {
  loading ??= read().then(instantiate).then(
    (module) => void (wasm = module),
    (error: unknown) => {
      loading = undefined;
      throw error;
    },
  );
  return loading;
}

export function checkLoaded(): void {
  if (wasm === undefined) throw new Error("inlay-atlas/runtime is not loaded yet; call `await init()` first");
}

export function outOfMemory(consequence = ""): RangeError {
  return new RangeError(`Inlay ran out of memory, of which it can use 2 GB at most${consequence}; ` +
    "dispose of the objects that you no longer need, or use fewer items, or fewer that overlap");
}

/** Returns the result of a call that harms no object by failing. */
export function allocated(result: number): number {
  if (result < 0) throw outOfMemory();
  return result;
}

/** Turns an address into an index of `heap.words`. */
function wordAt(address: number): number {
  // A memory that grows empties its old views.
  if (heap.words.length === 0) {
    const buffer = wasm.wasmMemory.buffer;
    heap.words = new Uint32Array(buffer);
    heap.ints = new Int32Array(buffer);
    heap.floats = new Float32Array(buffer);
    heap.doubles = new Float64Array(buffer);
  }
  return address >> 2;
}

/** Makes room for the next call's input, and returns its index in `heap.words`. That is even, to suit doubles. */
export function input(words: number): number {
  if (words >= 2 ** 29) throw outOfMemory();
  return wordAt(allocated(wasm._rt_input(4 * words)));
}

/** The index in `heap.words` of the last call's output. */
export function output(): number {
  return wordAt(wasm._rt_output());
}

export function outputText(length: number): string {
  return new TextDecoder().decode(new Uint8Array(wasm.wasmMemory.buffer, wasm._rt_output(), length));
}

/** The numbers of the last call's output, as doubles under these names. */
export function outputRecord<Name extends string>(...names: Name[]): Record<Name, number> {
  const start = output() / 2;
  return Object.fromEntries(names.map((name, i) => [name, heap.doubles[start + i]])) as Record<Name, number>;
}
