const decoder = new TextDecoder();
const encoder = new TextEncoder();

/** A module's memory, as the functions that it imports see it. Addresses above 2 GB come negative. */
export class Memory {
  readonly #memory: () => WebAssembly.Memory;
  #all = new Uint8Array();
  #offered: Uint8Array = new Uint8Array();

  constructor(memory: () => WebAssembly.Memory) {
    this.#memory = memory;
  }

  /** A view, which lasts until the module runs again. */
  bytes(address: number, size: number): Uint8Array {
    const start = address >>> 0;
    const end = start + (size >>> 0);
    if (end >= this.#all.length) this.#refresh();
    return this.#all.subarray(start, end);
  }

  doubles(address: number, count: number): Float64Array {
    return new Float64Array(this.bytes(address, 8 * count).buffer, address >>> 0, count);
  }

  words(address: number, count: number): Uint32Array {
    return new Uint32Array(this.bytes(address, 4 * count).buffer, address >>> 0, count);
  }

  /** The bytes of a C string, without its zero. */
  cString(address: number): Uint8Array {
    const start = address >>> 0;
    if (start >= this.#all.length || !this.#all.includes(0, start)) this.#refresh();
    return this.#all.subarray(start, this.#all.indexOf(0, start));
  }

  text(address: number): string {
    // Shared memory cannot be decoded in place.
    return decoder.decode(this.cString(address).slice());
  }

  /** Keeps a text for `takeText`, and returns its length, so that C++ can make room for it. */
  offer(text: Uint8Array | string): number {
    this.#offered = typeof text === "string" ? encoder.encode(text) : text;
    return this.#offered.length;
  }

  takeText = (address: number): void => {
    this.bytes(address, this.#offered.length).set(this.#offered);
  };

  #refresh(): void {
    // Until it grows the memory itself, a thread may not see that another has.
    if (!(this.#memory().buffer instanceof ArrayBuffer)) this.#memory().grow(0);
    this.#all = new Uint8Array(this.#memory().buffer);
  }
}
