// Packs a folder with free-tex-packer-core: node free_tex_packer.js SPRITES OUTPUT
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import packer from "free-tex-packer-core";

/**
 * @param {string} folder
 * @returns {{path: string, contents: Buffer}[]}
 */
function readSprites(folder) {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".png"))
    .map((path) => ({ path, contents: readFileSync(join(folder, path)) }));
}

const [sprites, output] = process.argv.slice(2);
const files = await packer.packAsync(readSprites(sprites), {
  width: 2048,
  height: 2048,
  // It pads both neighbours, so this is a gap of 2.
  padding: 1,
  allowRotation: true,
  allowTrim: true,
  detectIdentical: true,
});
mkdirSync(output, { recursive: true });
for (const file of files) writeFileSync(join(output, file.name), file.buffer);
