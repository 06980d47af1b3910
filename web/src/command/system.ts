// What the command's other host functions share: paths, error numbers and waiting.

import { createRequire } from "node:module";

import type { Memory } from "../wasm/memory.js";

export const isWindows = process.platform === "win32";

interface SlowModules {
  "node:net": typeof import("node:net");
  "node:tty": typeof import("node:tty");
}

/** For the modules that would add milliseconds to the start of every thread. */
export function load<Name extends keyof SlowModules>(name: Name): SlowModules[Name] {
  return createRequire(import.meta.url)(name) as SlowModules[Name];
}

/** WebAssembly's numbers for them. A full quota has the same remedy as a full disk. */
const errorNumbers: Record<string, number> = {
  EACCES: 2, EBADF: 8, EBUSY: 10, EDQUOT: 51, EEXIST: 20, EFBIG: 22, EINVAL: 28, EIO: 29, EISDIR: 31, ELOOP: 32,
  EMFILE: 33, ENAMETOOLONG: 37, ENOENT: 44, ENOSPC: 51, ENOTDIR: 54, ENOTEMPTY: 55, ENXIO: 60, EPERM: 63, EPIPE: 64,
  EROFS: 69, EXDEV: 75,
};
const inputOutputError = 29;

export function codeOf(error: unknown): string {
  return (error as NodeJS.ErrnoException).code ?? "";
}

export function failure(code: string): number {
  return -(errorNumbers[code] ?? inputOutputError);
}

/** The call's own number if it has one, else 0, or minus an `errno` if it throws. */
export function attempt(call: () => unknown): number {
  try {
    const result = call();
    return typeof result === "number" ? result : 0;
  } catch (error) {
    return failure(codeOf(error));
  }
}

/** Undoes what `path_from_utf8` does to a drive and to a network path. */
export function windowsPath(path: string): string {
  return path.replace(/^\/UNC:\//, "//").replace(/^\/([a-z]:)(\/|$)/i, "$1/");
}

/** Outside Windows a name is any bytes, and one that is not UTF-8 must stay bytes. */
export function pathAt(memory: Memory, address: number): string | Buffer {
  const { buffer, byteOffset, length } = memory.cString(address);
  const bytes = Buffer.from(buffer, byteOffset, length);
  const text = bytes.toString();
  if (isWindows) return windowsPath(text);
  return text.includes("\uFFFD") ? Buffer.from(bytes) : text;
}

export function sleep(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}
