// Serves atlases from memory.

import { posix } from "node:path";

import type { Connect } from "vite";

import type { Bundle } from "./bundle.js";

/** Below Vite's base. */
export const route = "@inlay/";

const contentTypes: Record<string, string> = {
  ".css": "text/css",
  ".jpeg": "image/jpeg",
  ".jpg": "image/jpeg",
  ".json": "application/json",
  ".png": "image/png",
  ".webp": "image/webp",
  ".xml": "application/xml",
};

/** A game may still be loading an atlas that has been replaced. */
const versionsKept = 3;

function decode(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

export class DevFiles {
  /** For each atlas, the newest first. */
  readonly #versions = new Map<string, Bundle[]>();

  add(name: string, bundle: Bundle): void {
    const older = this.#versions.get(name)?.filter(({ folder }) => folder !== bundle.folder) ?? [];
    this.#versions.set(name, [bundle, ...older].slice(0, versionsKept));
  }

  get names(): string[] {
    return [...this.#versions.keys()];
  }

  newest(name: string): Bundle | undefined {
    return this.#versions.get(name)?.[0];
  }

  readonly middleware: Connect.NextHandleFunction = (request, response, next) => {
    const [, folder, path] = new RegExp(`^[^?]*?/${route}([^/?]+)/([^?]*)`).exec(request.originalUrl ?? "") ?? [];
    if (path === undefined) return next();
    const bytes = [...this.#versions.values()].flat().find((each) => each.folder === folder)?.files.get(decode(path));
    if (!bytes) return void response.writeHead(404).end();
    const type = contentTypes[posix.extname(path)] ?? "application/octet-stream";
    response.writeHead(200, { "Content-Type": type, "Content-Length": bytes.length }).end(bytes);
  };
}
