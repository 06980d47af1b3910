// Between the disk's paths and a workspace's, which are POSIX paths on every system.

import native, { posix, type PlatformPath } from "node:path";

/** A file has the same absolute path in the workspace as on the disk, so "../art" in a project file holds in both. */
export class Paths {
  readonly #root: string;
  readonly #system: PlatformPath;

  constructor(root: string, system: PlatformPath = native) {
    this.#root = system.resolve(root);
    this.#system = system;
  }

  /** "/C:/game/art", for "art" in C:\game. A network path is under "/UNC:". */
  inWorkspace(path: string): string {
    const absolute = this.#system.resolve(this.#root, path).replaceAll(this.#system.sep, "/");
    return posix.join("/", absolute.replace(/^\/\//, "UNC:/"));
  }

  onDisk(path: string): string {
    if (this.#system.sep === "/") return posix.resolve("/", path);
    // The last drive counts: the pipeline takes "D:/art" for a relative path, and puts the project's folder before it.
    const [, drive, rest = "/"] = /^(?:.*\/)?([a-z]:|UNC:)(\/.*)?$/i.exec(path) ?? [];
    return this.#system.resolve(this.#root, drive ? drive.replace("UNC:", "/") + rest : path);
  }

  /** With the workspace's paths made relative to the root. */
  shorten(text: string): string {
    const root = this.inWorkspace(".");
    return root === "/" ? text : text.replaceAll(`${root}/`, "");
  }
}

/** Whether a path of the disk is `folder`, or lies in it. */
export function isWithin(folder: string, path: string): boolean {
  const way = native.relative(folder, path);
  return way.split(native.sep)[0] !== ".." && !native.isAbsolute(way);
}
