// The other side of src/io/node_host.hpp. Each thread calls Node's file system itself.

import fs from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { fileURLToPath } from "node:url";

import type { Memory } from "../wasm/memory.js";
import { attempt, codeOf, failure, isWindows, pathAt, sleep } from "./system.js";

type Path = string | Buffer;

const slash = Buffer.from("/");
const marks = { file: Buffer.from("f"), folder: Buffer.from("d"), other: Buffer.from("?") };
const absentIsUndefined = { throwIfNoEntry: false } as const;

const realPath = (path: Path): Buffer => fs.realpathSync.native(path, "buffer");

/** Outside Windows `..` must stay, as it may follow a link. */
function absolutePath(path: Path): Path {
  if (isWindows) return resolve(path.toString());
  return isAbsolute(path.toString()) ? path : Buffer.concat([realPath("."), slash, Buffer.from(path)]);
}

function cacheFolder(): string {
  const { LOCALAPPDATA = "", XDG_CACHE_HOME = "", HOME = "" } = process.env;
  if (isWindows) return LOCALAPPDATA;
  if (isAbsolute(XDG_CACHE_HOME)) return XDG_CACHE_HOME;
  return isAbsolute(HOME) ? `${HOME}/.cache` : "";
}

/** On Windows, virus scanners and indexers hold a new file for a moment. */
function rename(from: Path, to: Path): void {
  for (let pause = 1; ; pause *= 2) {
    try {
      return fs.renameSync(from, to);
    } catch (error) {
      if (!isWindows || pause > 512 || !["EPERM", "EACCES", "EBUSY"].includes(codeOf(error))) throw error;
      sleep(pause);
    }
  }
}

function makeFolder(folder: Path): number {
  const result = attempt(() => fs.mkdirSync(folder, { recursive: true }));
  return result === failure("EEXIST") ? failure("ENOTDIR") : result;
}

function backUp(file: Path, backup: Path): void {
  try {
    fs.linkSync(file, backup);
  } catch {
    fs.copyFileSync(file, backup, fs.constants.COPYFILE_EXCL);
  }
}

function remove(path: Path, inDepth: boolean): void {
  const status = fs.lstatSync(path, absentIsUndefined);
  if (!status) return;
  if (!status.isDirectory()) fs.unlinkSync(path);
  else if (inDepth) fs.rmSync(path, { recursive: true, force: true });
  else fs.rmdirSync(path);
}

/** Windows numbers its files past what a double holds. */
function identityOf(path: Path): string {
  const { dev, ino } = fs.statSync(path, { bigint: true });
  return ino === 0n ? realPath(path).toString() : `${dev} ${ino}`;
}

export function diskHost(memory: Memory) {
  const at = (address: number): Path => pathAt(memory, address);

  function storeStatus(status: fs.Stats | undefined, address: number): number {
    if (!status) return failure("ENOENT");
    memory.doubles(address, 5).set([status.mode, status.size, status.ino, status.mtimeMs, status.ctimeMs]);
    return 0;
  }

  const pathQueries = [absolutePath, realPath, (path: Path) => fs.readlinkSync(path, "buffer")] as const;
  const specialPaths = [() => fileURLToPath(new URL("../../wasm/command.wasm", import.meta.url)), cacheFolder] as const;

  return {
    pathQuery: (path: number, query: 0 | 1 | 2): number => attempt(() => memory.offer(pathQueries[query](at(path)))),
    specialPath: (which: 0 | 1): number => memory.offer(specialPaths[which]()),

    list: (folder: number, maxEntries: number): number =>
      attempt(() => {
        const entries = fs.readdirSync(at(folder), { withFileTypes: true, encoding: "buffer" });
        const parts = entries.slice(0, maxEntries >>> 0).flatMap((entry) => {
          const mark = entry.isFile() ? marks.file : entry.isDirectory() ? marks.folder : marks.other;
          return [mark, entry.name, slash];
        });
        return memory.offer(Buffer.concat(parts));
      }),

    stat: (path: number, followsLinks: number, result: number): number =>
      attempt(() => storeStatus((followsLinks ? fs.statSync : fs.lstatSync)(at(path), absentIsUndefined), result)),
    fstat: (descriptor: number, result: number): number => attempt(() => storeStatus(fs.fstatSync(descriptor), result)),
    isSameFile: (a: number, b: number): boolean => attempt(() => Number(identityOf(at(a)) === identityOf(at(b)))) === 1,

    readAt: (descriptor: number, address: number, size: number, offset: number): number =>
      attempt(() => {
        const bytes = memory.bytes(address, size);
        let done = 0;
        for (let count = 1; count > 0 && done < bytes.length; done += count)
          count = fs.readSync(descriptor, bytes, done, Math.min(bytes.length - done, 1 << 30), offset + done);
        return done;
      }),

    makeFolder: (folder: number): number => makeFolder(at(folder)),
    backUp: (file: number, backup: number): number => attempt(() => backUp(at(file), at(backup))),
    rename: (from: number, to: number): number => attempt(() => rename(at(from), at(to))),
    touch: (file: number): number => attempt(() => fs.utimesSync(at(file), new Date(), new Date())),
    remove: (path: number, inDepth: number): number => attempt(() => remove(at(path), inDepth !== 0)),
  };
}
