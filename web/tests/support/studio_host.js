// The built studio on a plain static host, and a drop as a person makes it. The benchmark uses these too.

import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";

import { results } from "../../build/paths.js";

export const studioFolder = join(results, "studio");

const prefix = "/some/folder/";
/** Like many hosts, it knows nothing of WebAssembly. @type {Record<string, string>} */
const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export async function hostStudio() {
  const server = createServer(({ url = "/" }, response) => {
    const { pathname } = new URL(url, "http://127.0.0.1");
    const file = join(studioFolder, pathname.slice(prefix.length) || "index.html");
    if (!pathname.startsWith(prefix) || !existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": types[extname(file)] ?? "application/octet-stream" });
    response.end(readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const origin = `http://127.0.0.1:${port}`;
  return {
    url: origin + prefix,
    owns: (/** @type {string} */ url) => new URL(url).origin === origin,
    close: () => server.close().closeAllConnections(),
  };
}

/**
 * Drags files and folders from the disk onto a page of Chromium.
 * @param {import("playwright-core").Page} page @param {string[]} paths
 */
export async function dropOn(page, paths) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: paths, dragOperationsMask: 1 };
  for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"]))
    await session.send("Input.dispatchDragEvent", { type, x: 150, y: 300, data });
  await session.detach();
}
