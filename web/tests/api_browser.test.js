// The API in Chromium, straight from the installed files: no bundler, and no special headers.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";

import { launchChromium } from "./support/browser.js";
import { someArt } from "./support/pictures.js";
import { importInstalled, project } from "./support/project.js";

test("a page without shared memory gets the bytes that Node does", async (t) => {
  const server = createServer(({ url }, response) => {
    const file = join(project, "node_modules/inlay-atlas", url);
    if (url === "/") return response.setHeader("Content-Type", "text/html").end("<!DOCTYPE html>");
    if (!existsSync(file)) return response.writeHead(404).end();
    response.setHeader("Content-Type", url.endsWith(".js") ? "text/javascript" : "text/plain").end(readFileSync(file));
  }).listen(0, "127.0.0.1");
  t.after(() => server.close());
  const [browser] = await Promise.all([launchChromium(), once(server, "listening")]);
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);

  const svg = Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="7"/></svg>');
  const files = { ...someArt(), "art/dot.svg": svg };
  const options = { sources: "all", interlock: true, format: "pixi" };
  const asLists = (entries) => [...entries].map(([path, bytes]) => [path, [...bytes]]);
  const seen = await page.evaluate(async ([lists, options]) => {
    const { pack } = await import("/dist/browser.js");
    const atlas = await pack(lists.map(([path, bytes]) => [path, new Blob([Uint8Array.from(bytes)])]), options);
    return { isShared: crossOriginIsolated, files: [...atlas.files].map(([path, bytes]) => [path, [...bytes]]) };
  }, [asLists(Object.entries(files)), options]);

  const { pack } = await importInstalled("inlay-atlas");
  assert.deepEqual(seen, { isShared: false, files: asLists((await pack(files, options)).files) });
});
