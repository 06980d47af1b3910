// `inlay studio`: the studio's static files, for this machine only.

import { spawn } from "node:child_process";
import { createReadStream, readdirSync, statSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

const folder = fileURLToPath(new URL("../../studio", import.meta.url));
const mediaTypes: Record<string, string> = {
  ".css": "text/css", ".html": "text/html; charset=utf-8", ".js": "text/javascript", ".png": "image/png",
  ".svg": "image/svg+xml", ".txt": "text/plain; charset=utf-8", ".wasm": "application/wasm",
};

/** By the path of their URL. No other file can be asked for. */
function filesBelow(path: string): [string, string][] {
  const file = join(folder, path);
  if (!statSync(file).isDirectory()) return [[path, file]];
  return readdirSync(file).flatMap((name) => filesBelow(`${path}/${name}`));
}

function openBrowser(url: string): void {
  const openers: Record<string, string> = { darwin: "open", win32: "explorer" };
  // The address is printed, so a machine without a desktop needs no message.
  spawn(openers[process.platform] ?? "xdg-open", [url], { stdio: "ignore", detached: true })
    .on("error", () => undefined)
    .unref();
}

export function serveStudio({ port, opensBrowser }: { port: number; opensBrowser: boolean }): void {
  const files = new Map([...filesBelow(""), ["/", join(folder, "index.html")]]);
  const server = createServer((request, response) => {
    const file = files.get(request.url?.split("?")[0] ?? "");
    if (file === undefined) return void response.writeHead(404).end();
    response.writeHead(200, {
      "Content-Type": mediaTypes[extname(file)] ?? "application/octet-stream",
      "Cache-Control": "no-cache",
    });
    createReadStream(file).on("error", () => response.destroy()).pipe(response);
  });
  server.on("error", ({ code }: NodeJS.ErrnoException) => {
    const cause = code === "EADDRINUSE" ? "is in use, perhaps by another studio" : `cannot be used (${code})`;
    console.error(`inlay: error: port ${port} ${cause}; give another with --port`);
    process.exit(1);
  });
  server.listen(port, "127.0.0.1", () => {
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
    console.error(`The studio is at ${url}; Ctrl-C stops.`);
    if (opensBrowser) openBrowser(url);
  });
}
