// zip.js knows how each system encodes names, and fflate is many times as fast on small files.

import { Uint8ArrayReader, ZipReader } from "@zip.js/zip.js/lib/zip-core-custom.js";
import { unzipSync } from "fflate";

import { isSkippedPath, maxBytes } from "./filter.js";
import { join, nameOf, sharedTop } from "./paths.js";

/** Each entry's path, in the zip's order. A folder has none, nor has a file that is skipped. */
async function wantedPaths(zip: Uint8Array): Promise<(string | undefined)[]> {
  // `join` keeps any name within the workspace.
  const entries = await new ZipReader(new Uint8ArrayReader(zip)).getEntries({ filenameValidation: "tolerant" });
  let size = 0;
  return entries.map(({ filename, directory, encrypted, uncompressedSize }) => {
    const path = join(filename.replaceAll("\\", "/"));
    if (directory || filename.endsWith("\\") || isSkippedPath(`zip/${path}`)) return undefined;
    if (encrypted) throw new Error("it has a password");
    if ((size += uncompressedSize) > maxBytes) throw new Error("it holds more than 1 GB");
    return path;
  });
}

/** The files of a zip, in one top folder: its own, or else one named after it. */
export async function unzip(zipPath: string, zip: Uint8Array): Promise<[path: string, bytes: Uint8Array][]> {
  const paths = (await wantedPaths(zip)).values();
  const pathOf = new Map<string, string>();
  const files = unzipSync(zip, {
    filter({ name }) {
      const path = paths.next().value;
      if (path !== undefined) pathOf.set(name, path);
      return path !== undefined;
    },
  });
  const top = sharedTop([...pathOf.values()]) === undefined ? nameOf(zipPath).replace(/\.zip$/i, "") : "";
  return Array.from(pathOf, ([name, path]) => [join(top, path), files[name] as Uint8Array]);
}
