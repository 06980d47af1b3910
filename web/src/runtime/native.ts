import { allocated, outOfMemory, outputText, wasm } from "./module.js";

const forgotten = new FinalizationRegistry<number>((address) => wasm._rt_destroy(address));

/** Owns a C++ object, and gives out its address only while that is safe to use. */
export class Native {
  runningFilters = 0;
  readonly #name: string;
  /** 0 once it has been freed. */
  #address: number;
  /** Why it cannot be used. */
  #problem: string | undefined;

  constructor(name: string, address: number) {
    this.#name = name;
    this.#address = allocated(address);
    forgotten.register(this, address, this);
  }

  /** Take this after reading the options, whose getters could dispose of the object. */
  get address(): number {
    if (this.#problem !== undefined) throw new Error(`This ${this.#name} ${this.#problem}; make a new one`);
    return this.#address;
  }

  get addressToChange(): number {
    this.#checkIdle();
    return this.address;
  }

  /** Returns the result of a call. One that ran out of memory may have left the object half changed. */
  check(result: number): number {
    if (result >= 0) return result;
    this.#problem = "was lost when memory ran out";
    if (this.runningFilters === 0) this.#free();
    throw outOfMemory(`, and this ${this.#name} is lost`);
  }

  /** Throws the error that a call of `validate` gave, if any. */
  checkValid(errorLength: number): void {
    if (this.check(errorLength) > 0) throw new Error(outputText(errorLength));
  }

  dispose(): void {
    this.#checkIdle();
    this.#problem ??= "has been disposed";
    this.#free();
  }

  #checkIdle(): void {
    if (this.runningFilters === 0) return;
    throw new Error(`A ${this.#name} cannot be changed or disposed by its own query's filter; do that afterwards`);
  }

  #free(): void {
    forgotten.unregister(this);
    wasm._rt_destroy(this.#address);
    this.#address = 0;
  }
}
