// Chromium, on a blank page of a local server that has the atlases and the engines.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { PNG } from "pngjs";
import { launchChromium } from "../../../web/tests/support/browser.js";
import { folder } from "./art.js";

export const backdrop = [16, 32, 48];
const blankPage = `<!DOCTYPE html><meta charset="utf-8"><body style="margin: 0; background: rgb(${backdrop})">`;
const types = {
  ".js": "text/javascript", ".mjs": "text/javascript", ".css": "text/css", ".json": "application/json",
  ".html": "text/html",
};

const server = createServer((request, response) => {
  const path = decodeURIComponent(new URL(request.url, "http://localhost").pathname);
  if (path.endsWith("/")) return response.setHeader("Content-Type", "text/html").end(blankPage);
  const file = join(path.startsWith("/node_modules/") ? fileURLToPath(new URL("../../..", import.meta.url)) : folder, path);
  if (!existsSync(file)) return response.writeHead(404).end();
  response.setHeader("Content-Type", types[extname(file)] ?? `image/${extname(file).slice(1)}`).end(readFileSync(file));
});
server.listen(0, "127.0.0.1");
export const origin = () => `http://127.0.0.1:${server.address().port}`;

const launching = launchChromium();
after(async () => {
  server.close();
  await (await launching).close();
});

/** The test fails if the page's script does. */
export async function open(test, options = {}, url = undefined) {
  const page = await (await launching).newPage({ viewport: { width: 640, height: 64 }, ...options });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  test.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(url ?? `${origin()}/`);
  return page;
}

/** How far apart, in CSS pixels, the tests draw their sprites. */
export const step = 64;

/** Asserts that the window shows just these images, in a row from its top-left corner, each channel within `loss`. */
export async function assertShows(page, images, pixelsApart = step, loss = 0) {
  const shot = PNG.sync.read(await page.screenshot());
  for (let y = 0; y < shot.height; y++) {
    for (let x = 0; x < shot.width; x++) {
      const image = images[Math.floor(x / pixelsApart)];
      const column = x % pixelsApart;
      const isInside = image && column < image.width && y < image.height;
      const source = isInside ? image.data.subarray(4 * (y * image.width + column)) : [0, 0, 0, 0];
      // Blending rounds; an opaque or a clear pixel must be exact.
      const tolerance = (source[3] % 255 === 0 ? 0 : 2) + (isInside ? loss : 0);
      for (let channel = 0; channel < 3; channel++) {
        const expected = backdrop[channel] + ((source[channel] - backdrop[channel]) * source[3]) / 255;
        if (Math.abs(shot.data[4 * (y * shot.width + x) + channel] - expected) > tolerance)
          assert.fail(`image ${Math.floor(x / pixelsApart)} is wrong at ${column},${y}`);
      }
    }
  }
}
