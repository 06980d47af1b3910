// Small Vite games in the installed project, and the means to run them and look at them.
// INLAY_VITE may name the folder of another version of Vite.

import assert from "node:assert/strict";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { PNG } from "pngjs";

import { root } from "../../build/paths.js";
import { launchChromium } from "./browser.js";
import { importInstalled, lendPackages, project } from "./project.js";

lendPackages("pixi.js", "phaser", "typescript");
symlinkSync(process.env.INLAY_VITE ?? join(root, "node_modules/vite"), join(project, "node_modules/vite"));

export const vite = await importInstalled("vite");
export const { default: inlay } = await importInstalled("inlay-atlas/vite");

/** Opaque noise where `holds` says so, so that any wrong turn or offset shows. */
export function noise(seed, width = 30, height = 24, holds = (x, y) => x > 1 && y > 2) {
  const image = new PNG({ width, height });
  const next = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) >>> 24;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) if (holds(x, y)) image.data.set([next(), next(), next(), 255], 4 * (y * width + x));
  }
  return image;
}

export const png = (image) => PNG.sync.write(image);

/** As files in `folder`. */
export function artFiles(images, folder = "art") {
  return Object.fromEntries(Object.entries(images).map(([name, image]) => [`${folder}/${name}`, png(image)]));
}

export const backdrop = [32, 64, 96];
export const indexHtml = `<!DOCTYPE html><link rel="icon" href="data:,">
<body style="margin: 0; background: rgb(${backdrop})"><script type="module" src="/main.js"></script>`;

/** The first code block under a heading of docs/vite.md, with its imports apart. */
export function manual(heading) {
  const [, section] = readFileSync(join(root, "docs/vite.md"), "utf8").split(`# ${heading}\n`);
  const [, code] = /```js\n(.*?)```/s.exec(section);
  const imports = /^import .*\n/gm;
  return { code, imports: code.match(imports).join(""), body: code.replace(imports, "") };
}

/** Tries until `check` stops throwing. */
export async function eventually(check, deadline = Date.now() + 60_000) {
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(150);
    }
  }
}

/** A config whose `log` gathers the warnings and errors. */
export function configOf(folder, plugins, more = {}) {
  const log = [];
  const note = (message) => log.push(message);
  const customLogger = { ...vite.createLogger("silent"), warn: note, warnOnce: note, error: note };
  const cacheDir = join(folder, "node_modules/.vite");
  return { root: folder, configFile: false, logLevel: "warn", cacheDir, plugins, customLogger, log, ...more };
}

export async function startDev(t, config) {
  const server = await vite.createServer({ ...config, server: { host: "127.0.0.1", port: 0 } });
  t.after(() => server.close());
  await server.listen();
  return { server, url: server.resolvedUrls.local[0] };
}

const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".json": "application/json" };

/** Serves a folder under `path` and nowhere else, and returns its URL. */
export async function serveFolder(t, folder, path) {
  const server = createServer((request, response) => {
    const asked = decodeURIComponent(new URL(request.url, "http://localhost").pathname);
    const file = join(folder, asked.slice(path.length) || "index.html");
    if (!asked.startsWith(path) || !existsSync(file)) return response.writeHead(404).end();
    response.setHeader("Content-Type", types[extname(file)] ?? "image/png").end(readFileSync(file));
  });
  t.after(() => server.close().closeAllConnections());
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  return `http://127.0.0.1:${server.address().port}${path}`;
}

let launching;
after(async () => (await launching)?.close());

/** `problems` gathers the page's errors, and the warnings of PixiJS. */
export async function openPage(t, url, viewport = { width: 400, height: 100 }) {
  const page = await (await (launching ??= launchChromium())).newPage({ viewport });
  t.after(() => page.close());
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => {
    const isProblem = message.type() === "error" || message.text().includes("PixiJS Warning");
    if (isProblem && !message.location().url.endsWith("favicon.ico")) problems.push(message.text());
  });
  await page.goto(url);
  return { page, problems };
}

export const screenshot = async (page) => PNG.sync.read(await page.screenshot());

/** Waits until the window shows just these images, `step` pixels apart, in a row from its top-left corner. */
export function assertShows({ page, problems }, images, step = 50) {
  return eventually(async () => {
    const shot = await screenshot(page);
    for (let y = 0; y < shot.height; y++) {
      for (let x = 0; x < shot.width; x++) {
        const [image, column] = [images[Math.floor(x / step)], x % step];
        const isInside = image && column < image.width && y < image.height;
        const source = isInside && image.data.subarray(4 * (y * image.width + column));
        const expected = isInside && source[3] ? source : backdrop;
        if ([0, 1, 2].some((channel) => shot.data[4 * (y * shot.width + x) + channel] !== expected[channel]))
          assert.fail(`image ${Math.floor(x / step)} is wrong at ${column},${y}\n${problems.join("\n")}`);
      }
    }
  });
}

/** A PixiJS game that runs `body`, and draws the list that the expression `shown` gives, in a row. */
export function pixiGame({ imports, body }, shown, step = 50) {
  return `import { Application } from "pixi.js";
${imports}
async function start() {
  const app = new Application();
  await app.init({ width: 400, height: 100, backgroundAlpha: 0, autoStart: false, preserveDrawingBuffer: true });
  document.body.append(app.canvas);
  ${body}
  (${shown}).forEach((each, index) => app.stage.addChild(each).x = ${step} * index);
  setInterval(() => app.render(), 200);
}
start();`;
}

/** The same for Phaser. */
export function phaserGame({ imports, body }, shown, step = 50) {
  const [preload, create] = body.split(/\/\/ In create.*/);
  return `import * as Phaser from "phaser";
${imports}
new Phaser.Game({
  type: Phaser.WEBGL, width: 400, height: 100, transparent: true, banner: false, audio: { noAudio: true },
  render: { antialiasGL: false, preserveDrawingBuffer: true },
  scene: {
    preload() { ${preload} },
    create() {
      ${create}
      (${shown}).forEach((each, index) => each.setPosition(${step} * index, 0));
      this.game.events.once("postrender", () => this.game.pause());
    },
  },
});`;
}
