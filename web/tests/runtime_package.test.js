// The run-time library as a package: its size, its types, its manual, and a Vite game that uses it in Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { build, createServer, preview } from "vite";

import { root } from "../build/paths.js";
import { launchChromium } from "./support/browser.js";
import { newFolder, project } from "./support/project.js";

const installed = join(project, "node_modules/inlay-atlas");

test("it is under 200 kB gzipped, even before its JavaScript is minified", (t) => {
  const scripts = readdirSync(join(installed, "dist/runtime")).filter((name) => name.endsWith(".js"));
  const paths = [...scripts.map((name) => `dist/runtime/${name}`), "wasm/runtime.js"];
  const bundle = Buffer.concat(paths.map((path) => readFileSync(join(installed, path))));
  const size = gzipSync(bundle).length + gzipSync(readFileSync(join(installed, "wasm/runtime.wasm"))).length;
  t.diagnostic(`${size} bytes`);
  assert.ok(size < 200_000, `${size} bytes`);
});

test("each program in its manual prints what its comments say", () => {
  const page = readFileSync(join(root, "docs/npm-runtime.md"), "utf8");
  const programs = [...page.matchAll(/^```js\n(.*?)^```/gms)].map((match) => match[1]);
  assert.equal(2 * programs.length, page.match(/^```/gm).length);
  for (const input of programs) {
    const expected = [...input.matchAll(/; \/\/ (.*\n)/g)].map((match) => match[1]).join("");
    const printed = execFileSync(process.execPath, ["--input-type=module"], { cwd: project, input, encoding: "utf8" });
    assert.equal(printed, expected);
  }
});

test("a TypeScript program compiles against its types, which need neither the DOM's nor Node's", () => {
  const compilerOptions = { strict: true, noEmit: true, module: "nodenext", lib: ["es2022"], types: [] };
  const cwd = newFolder({
    "tsconfig.json": JSON.stringify({ compilerOptions }),
    "game.ts": `
      import { AtlasCache, HitList, init, packRects, PairTracker, Quadtree, SpatialHash } from "inlay-atlas/runtime";
      import type { Handle, RayHit, SpatialIndex } from "inlay-atlas/runtime";
      await init();
      const tree = new Quadtree({ touching: false });
      const handle: Handle = tree.insert(1, 0, 0, 1, 1);
      const index: SpatialIndex = new SpatialHash();
      const hits: RayHit[] = [...index.raycastAll(0, 0, 1, 1, { filter: (id) => id !== handle, out: new HitList() })];
      new PairTracker().update(index.findPairs(tree));
      const cache = new AtlasCache({ size: 64 });
      const insertion = cache.tryInsert(1, 2, 3);
      if (insertion.status === "added") insertion.entry.page.toFixed();
      for (const event of cache.drainEvents()) if (event.type === "copy") event.source.x.toFixed();
      // @ts-expect-error A ray may miss.
      index.raycast(0, 0, 1, 1).id;
      // @ts-expect-error It is the wrong kind of list.
      index.queryPoint(0, 0, { out: new HitList() });
      // @ts-expect-error Boxes come in a Float32Array.
      tree.insertMany(new Float64Array(4));
      // @ts-expect-error There is no such strategy.
      packRects([{ width: 1, height: 1 }], { strategy: "best" });`,
  });
  const { status, stdout } = spawnSync(join(root, "node_modules/.bin/tsc"), { cwd, encoding: "utf8" });
  assert.deepEqual([stdout, status], ["", 0]);
});

const game = {
  "index.html": '<script type="module" src="./main.js"></script>',
  "collide.js": `
    import { init, SpatialHash } from "inlay-atlas/runtime";
    export async function collide() {
      await init();
      const hash = new SpatialHash();
      hash.insertMany(new Float32Array([0, 0, 2, 2, 5, 5, 6, 6, 1, 1, 3, 3]));
      return [...hash.findPairs(), hash.nearest(0, 0, 1, { filter: (id) => id > 0 }).id(0)];
    }`,
  "worker.js": 'import { collide } from "./collide.js"; collide().then(postMessage, (e) => postMessage(String(e)));',
  "main.js": `
    import { collide } from "./collide.js";
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    const fromWorker = new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
    window.results = Promise.all([collide(), fromWorker]);`,
};

test("Vite finds its module, for a page and for a worker", { timeout: 120_000 }, async (t) => {
  const browser = await launchChromium();
  t.after(() => browser.close());
  const address = { host: "127.0.0.1", port: 0 };
  const config = { root: newFolder(game), base: "/games/one/", configFile: false, logLevel: "error" };

  async function play(server) {
    try {
      const page = await browser.newPage();
      await page.goto(server.resolvedUrls.local[0]);
      assert.deepEqual(await page.evaluate(() => window.results), [[[0, 2], 2], [[0, 2], 2]]);
      await page.close();
    } finally {
      await server.close();
    }
  }

  await t.test("in development", async () => play(await (await createServer({ ...config, server: address })).listen()));
  await t.test("in a production build", async () => {
    await build(config);
    const modules = readdirSync(join(config.root, "dist/assets")).filter((name) => name.endsWith(".wasm"));
    assert.match(modules.join(), /^runtime-[\w-]+\.wasm$/);
    await play(await preview({ ...config, preview: address }));
  });
});
