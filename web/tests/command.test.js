// What only the package's command has to get right: Node's files, signals and memory.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";

import { snapshot } from "./support/native.js";
import { disc, someArt } from "./support/pictures.js";
import { command, environment, inlay, newFolder, project, writeFiles } from "./support/project.js";

const packArt = ["pack", "art", "-o", "out/a"];

/** `said` waits until standard error has matched. */
function start(t, cwd, args) {
  const child = spawn(command, args, { cwd, env: environment });
  t.after(() => child.kill("SIGKILL"));
  let text = "";
  child.stderr.on("data", (part) => (text += part));
  const said = async (pattern) => {
    while (!pattern.test(text)) await once(child.stderr, "data");
  };
  return { child, said, ended: once(child, "close").then(([status, signal]) => ({ status, signal, text })) };
}

/** As another run would. */
async function holdLock(t, folder) {
  const { dev, ino } = statSync(folder, { bigint: true });
  const server = createServer().listen(`\0inlay-${dev}-${ino}`);
  t.after(() => server.close());
  await once(server, "listening");
  return server;
}

test("the package has no native code, scripts or dependencies, and has its libraries' licences", () => {
  const files = snapshot(join(project, "node_modules/inlay-atlas"));
  const manifest = JSON.parse(files["package.json"]);
  assert.deepEqual([manifest.scripts, manifest.dependencies, manifest.engines],
    [undefined, undefined, { node: ">=20" }]);
  assert.deepEqual(Object.keys(files).filter((name) => /\.(node|so|dll|exe|gyp)$/.test(name)), []);
  for (const library of ["libpng", "libwebp", "pcre2", "Independent JPEG Group", "musl", "Mozilla Public License"])
    assert.ok(files["THIRD_PARTY_LICENSES.txt"].includes(library), library);
  assert.equal(inlay(["--version"]).stdout, `inlay ${manifest.version}\n`);
});

test("the cache skips an unchanged build, and sees an edit", () => {
  const cwd = newFolder(someArt());
  const build = () => JSON.parse(inlay([...packArt, "--json"], { cwd }).stdout);
  assert.deepEqual([build().sources_decoded, build().up_to_date], [5, true]);
  writeFiles(cwd, { "art/rock.png": disc(99, 47) });
  assert.equal(build().sources_decoded, 1);
  assert.equal(inlay(["verify", "out/a.json", "--against", "art"], { cwd }).status, 0);
});

test("it replaces neither a stranger's file nor, through a link, a source", () => {
  const cwd = newFolder({ ...someArt(), "out/a.json": "my notes" });
  symlinkSync("art", join(cwd, "link"));
  const before = snapshot(cwd);
  assert.match(inlay(packArt, { cwd }).stderr, /out\/a\.json/);
  assert.equal(inlay(["pack", "art", "-o", "link/rock", "--force"], { cwd }).status, 1);
  assert.deepEqual(snapshot(cwd), before);
});

test("a folder whose name is not UTF-8 is found, and named in the message", () => {
  const cwd = newFolder(someArt());
  const folder = Buffer.concat([Buffer.from(join(cwd, "art/caf")), Buffer.of(0xe9)]);
  mkdirSync(folder);
  writeFileSync(Buffer.concat([folder, Buffer.from("/a.png")]), disc(1, 8));
  assert.match(inlay(packArt, { cwd }).stderr, /caf\\xE9\/a\.png.*UTF-8/i);
});

test("a run waits for the folder's lock", async (t) => {
  const cwd = newFolder({ ...someArt(), "out/other": "" });
  const lock = await holdLock(t, join(cwd, "out"));
  const { ended } = start(t, cwd, packArt);
  assert.equal(await Promise.race([ended, setTimeout(1500, "waiting")]), "waiting");
  lock.close();
  assert.equal((await ended).status, 0);
});

// With a kept layout it waits for the lock before it has encoded anything; without, after.
for (const flags of [["--keep-layout"], []]) {
  test(`Ctrl-C leaves the old atlas whole, with [${flags}]`, async (t) => {
    const cwd = newFolder(someArt());
    inlay(packArt, { cwd });
    const before = snapshot(join(cwd, "out"));
    writeFiles(cwd, { "art/new.png": disc(7, 30), "art/notes.psd": "8BPS" });
    const lock = await holdLock(t, join(cwd, "out"));
    const { child, said, ended } = start(t, cwd, [...packArt, ...flags]);
    await said(/notes\.psd/);
    await setTimeout(500);
    child.kill("SIGINT");
    await setTimeout(500);
    lock.close();
    const { signal, text } = await ended;
    assert.equal(signal, "SIGINT");
    assert.match(text, /nothing was changed/);
    assert.deepEqual(snapshot(join(cwd, "out")), before);
  });
}

test("--watch builds again after an edit, until Ctrl-C", async (t) => {
  const cwd = newFolder(someArt());
  const { child, said, ended } = start(t, cwd, [...packArt, "--watch"]);
  await said(/Watching/);
  writeFiles(cwd, { "art/new.png": disc(7, 30) });
  await said(/Packed 6 sprites/);
  assert.ok("new.png" in JSON.parse(readFileSync(join(cwd, "out/a.json"))).frames);
  child.kill("SIGINT");
  assert.equal((await ended).signal, "SIGINT");
});

test("past WebAssembly's memory it points to a native build", () => {
  const cwd = newFolder({ "art/a.png": disc(1, 1024) });
  // V8's flag stands in for the 4 GB, which would take long to fill.
  const node = [process.execPath, "--wasm-max-mem-pages=2048", command];
  const { status, stderr } = inlay([...packArt, "--scale", "8", "--max-size", "8192"], { cwd }, node);
  assert.match(stderr, /out of memory, as WebAssembly has at most 4 GB; use a native build/);
  assert.equal(status, 1);
});

test("what it cannot draw or encode is an error with a remedy", () => {
  const label = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><text y="8">A</text></svg>';
  const cwd = newFolder({ ...someArt(), "svg/label.svg": label });
  assert.match(inlay(["pack", "svg", "-o", "out/a"], { cwd }).stderr,
    /label\.svg.*no fonts.*convert the text to paths/);
  assert.match(inlay([...packArt, "--image-format", "ktx"], { cwd }).stderr, /no ASTC; use BC7/);
});
