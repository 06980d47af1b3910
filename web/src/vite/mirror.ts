// Keeps a workspace's copy of some files and folders in step with the disk.

import type { BigIntStats } from "node:fs";
import { open, readdir, readFile, realpath, stat } from "node:fs/promises";
import { join, posix } from "node:path";

import type { Diagnostic, Workspace } from "../node.js";
import type { Paths } from "./paths.js";

/** A file so new could change again within one tick of its file system's clock, so its times prove nothing. */
const clockTickMs = 2000n;
/** Large files that lie among art. The pipeline reads only their first bytes, to see that they are no sprites. */
const neverPacked = /\.(psd|psb|kra|xcf|clip|blend\d*|zip|7z|mp4|mov|wav)$/i;
const headerSize = 4096;

type Problem = Pick<Diagnostic, "cause" | "remedy">;

/** The files have a stamp that changes when they do. The others are empty stand-ins. */
type Entry = { disk: string; stamp: string } | { problem?: Problem & { file: string } };

const brokenLink = { cause: "is a link to nothing", remedy: "fix or remove it, or use `exclude`" };
const linkLoop = {
  cause: "is a link to a folder that contains it, and so a loop",
  remedy: "remove the link, or use `exclude`",
};

function unreadable(error: unknown): Problem {
  return { cause: `cannot be read (${(error as NodeJS.ErrnoException).code})`, remedy: "check its permissions" };
}

function stampOf({ ino, size, mtimeNs, ctimeNs, ctimeMs }: BigIntStats): string {
  const now = BigInt(Date.now());
  const isNew = now - clockTickMs < ctimeMs && ctimeMs < now + clockTickMs;
  return [ino, size, mtimeNs, ctimeNs, isNew ? performance.now() : 0].join();
}

async function readSource(file: string): Promise<Uint8Array> {
  if (!neverPacked.test(file)) return readFile(file);
  const handle = await open(file);
  try {
    const { buffer, bytesRead } = await handle.read(new Uint8Array(headerSize));
    return buffer.subarray(0, bytesRead);
  } finally {
    await handle.close();
  }
}

/** What is on the disk now, through links and past hidden folders, as the command searches. */
class Scan {
  /** By their paths in the workspace. */
  readonly entries = new Map<string, Entry>();
  readonly folders = new Set<string>();
  /** The disk's paths for the roots, and for what links lead to. */
  readonly watched = new Set<string>();
  readonly #skipped: string;

  constructor(skipped: string) {
    this.#skipped = skipped;
  }

  /** The pipeline reports a root that is missing. */
  async addRoot(path: string, disk: string): Promise<void> {
    this.watched.add(disk);
    const status = await stat(disk, { bigint: true }).catch(() => undefined);
    if (!status) return;
    this.watched.add(await realpath(disk).catch(() => disk));
    // A workspace has no empty folders.
    if (status.isDirectory()) this.entries.set(posix.join(path, ".inlay-folder"), {});
    await this.#add(path, disk, status, []);
  }

  async #add(path: string, disk: string, status: BigIntStats, ancestors: string[]): Promise<void> {
    if (status.isFile()) this.entries.set(path, { disk, stamp: stampOf(status) });
    if (!status.isDirectory() || disk === this.#skipped) return;
    try {
      const real = await realpath(disk);
      if (ancestors.includes(real)) return this.#refuse(path, linkLoop);
      const children = await readdir(disk, { withFileTypes: true });
      this.folders.add(path);
      const above = [...ancestors, real];
      await Promise.all(children.map((child) =>
        this.#addChild(posix.join(path, child.name), join(disk, child.name), child.isSymbolicLink(), above)));
    } catch (error) {
      this.#refuse(path, unreadable(error));
    }
  }

  async #addChild(path: string, disk: string, isLink: boolean, ancestors: string[]): Promise<void> {
    const isHidden = posix.basename(path).startsWith(".");
    try {
      const status = await stat(disk, { bigint: true });
      if (isHidden && !status.isFile()) return;
      const target = isLink ? await realpath(disk) : undefined;
      if (target && !ancestors.includes(target)) this.watched.add(target);
      await this.#add(path, disk, status, ancestors);
    } catch (error) {
      const isMissing = (error as NodeJS.ErrnoException).code === "ENOENT";
      if (!isHidden && (isLink || !isMissing)) this.#refuse(path, isMissing ? brokenLink : unreadable(error));
    }
  }

  /** It becomes a folder with an empty image, so the pipeline's own globs decide whether it matters. */
  #refuse(path: string, problem: Problem): void {
    this.folders.add(path);
    this.entries.set(posix.join(path, "unreadable.png"), { problem: { file: path, ...problem } });
  }
}

export class Mirror {
  readonly #workspace: Workspace;
  readonly #paths: Paths;
  readonly #skipped: string;
  #scan: Scan;

  /** `skipped` is a folder of the disk that is never art: Vite's output. */
  constructor(workspace: Workspace, paths: Paths, skipped: string) {
    this.#workspace = workspace;
    this.#paths = paths;
    this.#skipped = skipped;
    this.#scan = new Scan(skipped);
  }

  /** On the disk. Any change is to one of these, or within one. */
  get roots(): string[] {
    return [...this.#scan.watched];
  }

  /** The roots, and all that they hold. */
  get contents(): string[] {
    const files = [...this.#scan.entries.values()].flatMap((entry) => ("disk" in entry ? [entry.disk] : []));
    return [...this.roots, ...[...this.#scan.folders].map((path) => this.#paths.onDisk(path)), ...files];
  }

  /** Copies these paths of the workspace from the disk, and drops all others. Returns whether anything changed. */
  async sync(roots: string[]): Promise<boolean> {
    const [before, scan] = [this.#scan, new Scan(this.#skipped)];
    for (const root of roots) await scan.addRoot(posix.resolve("/", root), this.#paths.onDisk(root));
    this.#scan = scan;

    const goneFolders = [...before.folders].filter((path) => !scan.folders.has(path));
    const gone = [...[...before.entries.keys()].filter((path) => !scan.entries.has(path)), ...goneFolders];
    for (const path of gone) this.#workspace.remove(path);

    const stamp = (entry?: Entry) => entry && ("stamp" in entry ? entry.stamp : "");
    const changed = [...scan.entries].filter(([path, entry]) =>
      stamp(entry) !== stamp(before.entries.get(path)) || goneFolders.some((each) => path.startsWith(`${each}/`)));
    for (const [path, entry] of changed) this.#workspace.write([[path, await this.#read(path, entry)]]);
    return gone.length > 0 || changed.length > 0;
  }

  /** What the pipeline says of a stand-in becomes the reason why it is one. */
  explain(diagnostic: Diagnostic): Diagnostic {
    const entry = this.#scan.entries.get(diagnostic.file ?? "");
    return entry && "problem" in entry ? { ...diagnostic, ...entry.problem } : diagnostic;
  }

  async #read(path: string, entry: Entry): Promise<Uint8Array> {
    try {
      if ("disk" in entry) return await readSource(entry.disk);
    } catch (error) {
      this.#scan.entries.set(path, { problem: { file: path, ...unreadable(error) } });
    }
    return new Uint8Array();
  }
}
