// Art for the studio's tests, and checks of what it exports.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { PNG } from "pngjs";

import { inlay, writeFiles } from "./project.js";

/** Seeded noise within a clear margin. */
export function noisySprite(seed, width, height, margin = 0) {
  const image = new PNG({ width, height });
  let state = seed;
  for (let y = margin; y < height - margin; y++) {
    for (let x = margin; x < width - margin; x++) {
      state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
      image.data.writeUInt32BE((state | 0xff) >>> 0, 4 * (y * width + x));
    }
  }
  return PNG.sync.write(image);
}

export const sprites = {
  "ship.png": noisySprite(1, 40, 20, 2),
  "mast.png": noisySprite(2, 9, 70),
  "hero/walk_1.png": noisySprite(3, 20, 30, 3),
  "hero/walk_2.png": noisySprite(4, 20, 30, 1),
  "hero/ship.png": noisySprite(5, 16, 16),
  "ui/panel.png": noisySprite(6, 40, 32),
  "ui/button[1].png": noisySprite(7, 60, 14),
  "ui/button1.png": noisySprite(8, 24, 24),
};

export const within = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, bytes]) => [`${folder}/${path}`, bytes]));

export const framesIn = (files, data = "assets/atlas.json") => JSON.parse(files[data]).frames;

/** Rebuilds each sprite from a one-page atlas of the JSON family, and compares it with its source. */
export function assertHolds(files, sources, data = "assets/atlas.json") {
  const frames = framesIn(files, data);
  const page = PNG.sync.read(files[data.replace(/json$/, "png")]);
  assert.deepEqual(Object.keys(frames).sort(), Object.keys(sources).sort());
  for (const [name, { frame, rotated, spriteSourceSize: offset, sourceSize }] of Object.entries(frames)) {
    const rebuilt = Buffer.alloc(4 * sourceSize.w * sourceSize.h);
    for (let y = 0; y < frame.h; y++) {
      for (let x = 0; x < frame.w; x++) {
        const [column, row] = rotated ? [frame.h - 1 - y, x] : [x, y];
        const from = 4 * ((frame.y + row) * page.width + frame.x + column);
        page.data.copy(rebuilt, 4 * ((offset.y + y) * sourceSize.w + offset.x + x), from, from + 4);
      }
    }
    assert.ok(rebuilt.equals(PNG.sync.read(sources[name]).data), `${name} differs from its source`);
  }
}

/** `folder` holds the art. */
export function assertCommandAgrees(folder, { files, toml }) {
  writeFiles(folder, { "inlay.toml": toml });
  const { status, stderr } = inlay(["build"], { cwd: folder });
  assert.equal(status, 0, stderr);
  assert.ok(Object.keys(files).length >= 2);
  for (const [path, bytes] of Object.entries(files))
    assert.ok(bytes.equals(readFileSync(join(folder, path))), `the command writes another ${path}`);
}
