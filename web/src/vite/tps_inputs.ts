// A TexturePacker project can be read only once its art is in the workspace, so its inputs are found here first.

import { posix } from "node:path";

const entities: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

function unescapeXml(text: string): string {
  return text.replace(/&(amp|lt|gt|quot|apos|#\d{1,6}|#x[\da-fA-F]{1,5});/g, (_, name: string) =>
    entities[name] ?? String.fromCodePoint(Number(`0${name.slice(1)}`)));
}

/** The workspace's paths for the files and folders that the project at `file` lists. */
export function tpsInputs(file: string, xml: string): string[] {
  const lists = xml.match(/<key>(?:files|fileList)<\/key>\s*<array>(?:\s*<filename>[^<]*<\/filename>)*/g) ?? [];
  return [...lists.join("").matchAll(/<filename>([^<]+)/g)].map(([, name = ""]) => {
    const path = unescapeXml(name).replaceAll("\\", "/");
    return posix.isAbsolute(path) ? path : posix.join(posix.dirname(file), path);
  });
}
