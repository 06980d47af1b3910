// Opening, reading and writing for the C library: files, pipes and the terminal.

import { closeSync, constants, fstatSync, openSync, readSync, writeSync } from "node:fs";
import type { WriteStream } from "node:tty";

import type { Memory } from "../wasm/memory.js";
import { attempt, codeOf, isWindows, load, pathAt, sleep } from "./system.js";

/** Emscripten's flags, with this system's. */
const openFlags = [
  [0o1, constants.O_WRONLY], [0o2, constants.O_RDWR], [0o100, constants.O_CREAT], [0o200, constants.O_EXCL],
  [0o1000, constants.O_TRUNC], [0o2000, constants.O_APPEND], [0o4000, constants.O_NONBLOCK],
] as const;

/** Node makes its pipes non-blocking, and the C library expects them to wait. */
function blocking(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (codeOf(error) === "EOF") return 0;
      if (codeOf(error) !== "EAGAIN") throw error;
      sleep(1);
    }
  }
}

function isTerminal(descriptor: number): boolean {
  return attempt(() => Number(fstatSync(descriptor).isCharacterDevice() && load("node:tty").isatty(descriptor))) === 1;
}

const consoles = new Map<number, WriteStream>();

function writeAll(descriptor: number, bytes: Uint8Array): void {
  // A Windows console would take plain bytes in its own code page, and print escapes as they are.
  if (isWindows && descriptor <= 2 && isTerminal(descriptor)) {
    if (!consoles.has(descriptor)) consoles.set(descriptor, new (load("node:tty").WriteStream)(descriptor));
    consoles.get(descriptor)?.write(bytes.slice());
    return;
  }
  for (let done = 0; done < bytes.length; ) done += blocking(() => writeSync(descriptor, bytes, done));
}

export function streamHost(memory: Memory) {
  /** Follows WASI's convention for `iovec`s, in which an error number is positive. */
  function transfer(vectors: number, count: number, result: number, move: (parts: Uint8Array[]) => number): number {
    const parts = Array.from({ length: count }, (_, index) => {
      const [address = 0, size = 0] = memory.words(vectors + 8 * index, 2);
      return memory.bytes(address, size);
    });
    const moved = attempt(() => move(parts.filter((part) => part.length > 0)));
    memory.words(result, 1)[0] = Math.max(moved, 0);
    return Math.max(-moved, 0);
  }

  return {
    open(path: number, flags: number): number {
      const own = openFlags.reduce((all, [theirs, ours]) => (flags & theirs ? all | ours : all), 0);
      return attempt(() => openSync(pathAt(memory, path), own));
    },
    close: (descriptor: number): number => -attempt(() => closeSync(descriptor)),
    read: (descriptor: number, vectors: number, count: number, result: number): number =>
      transfer(vectors, count, result, ([part]) => (part ? blocking(() => readSync(descriptor, part)) : 0)),
    write: (descriptor: number, vectors: number, count: number, result: number): number =>
      transfer(vectors, count, result, (parts) => {
        for (const part of parts) writeAll(descriptor, part);
        return parts.reduce((total, part) => total + part.length, 0);
      }),
    hasTerminal: (): boolean => isTerminal(2) && process.env["TERM"] !== "dumb",
  };
}
