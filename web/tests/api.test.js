// The typed API, in Node.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { PNG } from "pngjs";

import { root } from "../build/paths.js";
import { nativeInlay, snapshot } from "./support/native.js";
import { disc, someArt } from "./support/pictures.js";
import { importInstalled, lendPackages, newFolder } from "./support/project.js";

const { InlayError, optionTable, pack, Workspace } = await importInstalled("inlay-atlas");
const art = someArt();

function newWorkspace(t, files = art) {
  const workspace = new Workspace(files);
  t.after(() => workspace.dispose());
  return workspace;
}

const written = ({ changes }) =>
  Object.fromEntries(changes.map(({ file, bytes }) => [file, bytes && Buffer.from(bytes)]));

test("options and rules give the bytes of the same project in the native build", async () => {
  const toml = `[[atlas]]\ninputs = ["art"]\noutput = "out/a"\nformat = "pixi"\nmax-size = [80, 96]\nscale = [1, 0.5]
    rotate = true\nrename = ['^hero/=h/', '^rock=stone']\n[[atlas.rule]]\nmatch = "hero"\npivot = [0.5, 1]`;
  const cwd = newFolder({ ...art, "inlay.toml": toml });
  const native = nativeInlay(["build", "--no-cache"], { cwd });
  assert.equal(native.status, 0, native.stderr);
  const atlas = await pack(art, {
    inputs: "art", output: "out/a", format: "pixi", maxSize: [80, 96], scale: [1, 0.5], rotate: true,
    rename: ["^hero/=h/", "^rock=stone"], trim: undefined, rules: [{ match: "hero", pivot: [0.5, 1] }],
  });
  assert.deepEqual({ ...art, "inlay.toml": Buffer.from(toml), ...written(atlas) }, snapshot(cwd));
  assert.deepEqual(atlas.mainFiles, ["out/a.json", "out/a@0.5x.json"]);
  assert.deepEqual(atlas.plans.map(({ scale }) => scale), [1, 0.5]);
});

test("the plan says where each source's pixels are", async () => {
  const { plan, files } = await pack({ ...art, "art/twin.png": art["art/rock.png"] }, { inputs: "art", maxSize: 64 });
  assert.ok(plan.pages.length > 1);
  for (const { source, name, page, x, y, width, height, left, top } of plan.frames) {
    const [stored, expected] = [new PNG({ width, height }), new PNG({ width, height })];
    PNG.bitblt(PNG.sync.read(Buffer.from(files.get(plan.pages[page].file))), stored, x, y, width, height, 0, 0);
    PNG.bitblt(PNG.sync.read(art[source] ?? art["art/rock.png"]), expected, left, top, width, height, 0, 0);
    assert.deepEqual(stored.data, expected.data, name);
  }
  assert.equal(new Set(plan.frames.map(({ region }) => region)).size, plan.frames.length - 1);
  const [{ name, frames }] = plan.animations;
  assert.deepEqual([name, frames.map((index) => plan.frames[index].name.slice(10))],
    ["hero/walk", ["1.png", "2.png", "10.png"]]);
});

test("a workspace takes calls in order, and changes only what it must", async (t) => {
  const workspace = newWorkspace(t);
  const first = workspace.pack();
  workspace.remove("/art/./hero");
  const second = workspace.pack();
  const bytes = new Uint8Array(disc(1, 9));
  workspace.write(new Map([["a.png", bytes], ["b.png", new Blob([bytes])], ["c.png", bytes.buffer]]));
  bytes.fill(0);
  const atlases = await Promise.all([first, second, workspace.pack(), workspace.pack()]);
  assert.deepEqual(atlases.map(({ sprites }) => sprites), [5, 2, 5, 5]);
  assert.deepEqual(atlases[3].changes, []);
  assert.deepEqual(atlases[3].files, atlases[2].files);
});

test("progress goes through the stages, and an abort changes nothing", async (t) => {
  const workspace = newWorkspace(t);
  const stages = new Set();
  const before = await workspace.pack({}, { onProgress: ({ stage }) => stages.add(stage) });
  assert.deepEqual([...stages], ["loading", "arranging", "encoding", "writing"]);

  const controller = new AbortController();
  const run = { signal: controller.signal, onProgress: () => controller.abort(new Error("enough")) };
  const [running, waiting] = [workspace.pack({ padding: 9 }, run), workspace.pack({ padding: 8 }, run)];
  await Promise.all([running, waiting, workspace.pack({}, run)].map((call) => assert.rejects(call, /enough/)));
  const after = await workspace.pack();
  assert.deepEqual([after.changes, after.files], [[], before.files]);
});

test("errors are values that name the file, and options as JavaScript does", async (t) => {
  const workspace = newWorkspace(t, { ...art, "art/bad.png": "text" });
  const error = await workspace.pack({ inputs: "art" }).catch((reason) => reason);
  assert.ok(error instanceof InlayError);
  assert.deepEqual(error.diagnostics.map(({ code, file }) => [code, file]), [["invalid-image", "art/bad.png"]]);
  await assert.rejects(workspace.pack({ size: 64, maxSize: 30 }), /drop `size` or `maxSize`/);
  for (const options of [{ padding: NaN }, { padding: "2px" }, { "max-size": 8 }, { rules: [{}] },
    { rules: [{ match: [] }] },
    { format: null }, { rules: [7] }, { pivot: {} }, { output: "\ud800/" }])
    assert.equal((await workspace.check(options))[0]?.code.slice(0, 8), "invalid-", JSON.stringify(options));
  assert.deepEqual(await workspace.check({ format: "pixi", rotate: true }), []);

  workspace.write({ "art/rock.png/under.png": "" });
  await assert.rejects(workspace.pack(), /art\/rock\.png\/under\.png: a file and a folder/);
  workspace.remove("art/rock.png/under.png");
  assert.equal((await workspace.pack({ exclude: "bad.png" })).sprites, 5);
  assert.throws(() => workspace.write({ "a.png": 7 }), TypeError);
});

test("a project in UTF-16 is read as strict TOML, and built", async (t) => {
  const text = '# é\n[[atlas]]\ninputs = [“..\\art”]\noutput = "a"\nalpha = "premultiply"\n';
  const workspace = newWorkspace(t, { ...art, "game/inlay.toml": Buffer.from(`\uFEFF${text}`, "utf16le") });
  const project = await workspace.readProject("game");
  assert.deepEqual(await workspace.inputsOf("game"), ["game/../art"]);
  assert.match(project.toml, /^# é\n.*\ninputs = \["\.\./);
  assert.deepEqual(project.atlases, [{ inputs: ["game/../art"], output: "game/a", format: "json" }]);
  const { previews, files } = await workspace.build("game", 0, { previews: true });
  assert.notDeepEqual(previews.get("game/a.png"), files.get("game/a.png"));
  assert.equal(PNG.sync.read(Buffer.from(previews.get("game/a.png"))).width,
    PNG.sync.read(Buffer.from(files.get("game/a.png"))).width);
  await assert.rejects(workspace.build("game", 1), /no such atlas/);
});

test("SVG is drawn", async () => {
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="3" height="2"><path d="M0 0h3v2H0z" fill="#08f"/></svg>';
  const { files } = await pack({ "a.svg": svg }, { scale: 2 });
  const page = PNG.sync.read(Buffer.from(files.get("atlas@2x.png")));
  assert.deepEqual([page.width, page.height, ...page.data.subarray(0, 4)], [6, 4, 0, 0x88, 255, 255]);
});

test("dispose rejects what is running, and later calls", async (t) => {
  const workspace = newWorkspace(t);
  const calls = [workspace.pack({}, { onProgress: () => workspace.dispose() }), workspace.pack()];
  await Promise.all(calls.map((call) => assert.rejects(call, /disposed/)));
  await assert.rejects(workspace.pack(), /disposed/);
  assert.throws(() => workspace.remove("art"), /disposed/);
});

const runScript = (text, ...flags) =>
  spawnSync(process.execPath, [...flags, "main.js"],
    { cwd: newFolder({ ...art, "main.js": text }), encoding: "utf8", timeout: 60_000 });

test("past WebAssembly's memory it says so, and goes on working; an idle workspace lets Node exit", () => {
  const { stdout, status } = runScript(`import { Workspace } from "inlay-atlas"; import fs from "node:fs";
    const workspace = new Workspace({ "a.png": fs.readFileSync("art/rock.png") });
    await workspace.pack({ sourceScale: 0.1, scale: 16, maxSize: 16384 }).catch((error) => console.log(error.message));
    console.log((await workspace.pack()).sprites);`, "--wasm-max-mem-pages=1024");
  assert.match(stdout, /^out of memory, as WebAssembly .* native build.*\n1\n$/);
  assert.equal(status, 0);
});

test("the manual's programs run", () => {
  const blocks = [...readFileSync(join(root, "docs/npm.md"), "utf8").matchAll(/^```js\n(.*?)^```/gms)];
  const { status, stderr } = runScript(blocks.map(([, code]) => code).join("\n"));
  assert.ok(blocks.length > 0);
  assert.equal(status, 0, stderr);
});

test("a TypeScript program compiles against the types, which have every flag and its help", () => {
  lendPackages("typescript");
  const cwd = newFolder({ "main.ts": `
    import { InlayError, pack, Workspace, type Options, type Plan } from "inlay-atlas";
    const options: Options = { format: "pixi", maxSize: [512, 256], sources: ["svg"],
      rules: [{ match: "ui", nineSlice: [1, 2, 3, 4] }] };
    const plan: Plan = (await pack({ "a.png": new Uint8Array() }, options, { signal: AbortSignal.timeout(9) })).plan;
    export const used = [plan.frames[0]?.pivot, new Workspace().build(), InlayError];
    // @ts-expect-error: no such format
    await pack({}, { format: "pixie" });
    // @ts-expect-error: no such option
    await pack({}, { max_size: 1 });
    // @ts-expect-error: a rule needs its match
    await pack({}, { rules: [{ trim: false }] });` });
  const tsc = ["../node_modules/typescript/bin/tsc", "--strict", "--noEmit", "--module", "nodenext",
    "--target", "es2022", "main.ts"];
  const { status, stdout } = spawnSync(process.execPath, tsc, { cwd, encoding: "utf8" });
  assert.equal(status, 0, stdout);

  const help = nativeInlay(["pack", "--help"]).stdout;
  const types = readFileSync(join(cwd, "../node_modules/inlay-atlas/dist/generated/options.d.ts"), "utf8");
  for (const { key, property } of optionTable.slice(1))
    assert.ok(help.includes(key) && types.includes(`${property}?:`), key);
  assert.match(types, /\/\*\* The gap between neighbours\. Default: 2\. \*\/\s+padding\?: number/);
});
