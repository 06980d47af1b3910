import { unzipSync } from "fflate";

import { isSkippedPath, maxBytes } from "./filter.js";
import { join, nameOf, sharedTop } from "./paths.js";

const codePage437 = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑ";

/** A name that is not marked as UTF-8 comes as its bytes. From macOS they are UTF-8, and from Windows code page 437. */
function decodeName(name: string): string {
  const codes = Array.from(name, (character) => character.charCodeAt(0));
  if (codes.some((code) => code > 0xff)) return name;
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(Uint8Array.from(codes));
  } catch {
    const hasControls = codes.some((code) => code >= 0x80 && code < 0xa0);
    return hasControls ? codes.map((code) => codePage437[code - 0x80] ?? String.fromCharCode(code)).join("") : name;
  }
}

const pathOf = (name: string) => join(decodeName(name).replaceAll("\\", "/"));

/** The files of a zip, in one top folder: its own, or else one named after it. */
export function unzip(zipPath: string, zip: Uint8Array): [path: string, bytes: Uint8Array][] {
  const isWanted = (name: string) => !/[/\\]$/.test(name) && !isSkippedPath(`zip/${pathOf(name)}`);
  let size = 0;
  unzipSync(zip, {
    filter({ name, originalSize }) {
      if (isWanted(name)) size += originalSize;
      return false;
    },
  });
  if (size > maxBytes) throw new Error("it holds more than 1 GB");

  const entries = Object.entries(unzipSync(zip, { filter: ({ name }) => isWanted(name) }));
  const hasTop = sharedTop(entries.map(([name]) => pathOf(name))) !== undefined;
  const top = hasTop ? "" : nameOf(zipPath).replace(/\.zip$/i, "");
  return entries.map(([name, bytes]) => [join(top, pathOf(name)), bytes]);
}
