// A lock on an output folder, which the system releases however the process ends. Node has no flock.

import { closeSync, constants, openSync, statSync } from "node:fs";

import type { Memory } from "../wasm/memory.js";
import { isWindows, load, pathAt, sleep } from "./system.js";

type Release = () => void;

/** macOS and the BSDs lock as they open. */
function lockByOpening(folder: string | Buffer): Release {
  const exclusiveLock = 0x20;
  const descriptor = openSync(folder, constants.O_RDONLY | exclusiveLock);
  return () => closeSync(descriptor);
}

/** Only one process at a time can have a named pipe, or a socket of Linux's abstract namespace. */
function lockByName(folder: string | Buffer): Release {
  const { createServer } = load("node:net");
  const { dev, ino } = statSync(folder, { bigint: true });
  const listen = (name: string): Release | undefined => {
    const server = createServer().on("error", () => undefined);
    server.listen({ path: `${isWindows ? "\\\\.\\pipe\\" : "\0"}inlay-${name}`, exclusive: true });
    return server.listening ? () => server.close() : undefined;
  };
  for (;;) {
    const release = listen(`${dev}-${ino}`);
    if (release) return release;
    // The reason would come only by an event. If a fresh name fails too, this system allows none.
    const releaseFresh = listen(`${process.pid}-${Math.random()}`);
    if (!releaseFresh) return () => undefined;
    releaseFresh();
    sleep(20);
  }
}

export function lockHost(memory: Memory) {
  const releases: (Release | undefined)[] = [];
  const lock = isWindows || ["linux", "android"].includes(process.platform) ? lockByName : lockByOpening;
  return {
    lock(folder: number): number {
      try {
        return releases.push(lock(pathAt(memory, folder))) - 1;
      } catch {
        return -1;
      }
    },
    unlock(index: number): void {
      releases[index]?.();
      releases[index] = undefined;
    },
  };
}
