// The Vite plugin in production builds, and the mesh helpers.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join, win32 } from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";

import { inlay as command, newFolder, project, writeFiles } from "./support/project.js";
import {
  artFiles, assertShows, configOf, eventually, indexHtml, inlay, manual, noise, openPage, phaserGame, pixiGame,
  serveFolder, vite,
} from "./support/vite_game.js";

const atlasImport = 'import * as atlas from "virtual:inlay/atlas";\n';
const quick = { minify: false, reportCompressedSize: false, chunkSizeWarningLimit: Infinity };
const build = (folder, plugins, more = {}) =>
  vite.build(configOf(folder, plugins, { ...more, build: { ...quick, ...more.build } }));
const loggingGame = { "index.html": indexHtml, "main.js": `${atlasImport}console.log(atlas.url, atlas.spriteNames);` };

function filesIn(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.map((entry) => join(entry.parentPath, entry.name).slice(folder.length + 1)).sort();
}

const atlasFolder = (folder, name = "atlas") =>
  join(folder, "dist/assets", readdirSync(join(folder, "dist/assets")).find((each) => each.startsWith(`${name}-`)));
const builtSprites = (folder) => Object.keys(JSON.parse(readFileSync(join(atlasFolder(folder), "atlas.json"))).frames);

const wedge = (seed) => noise(seed, 60, 60, (x, y) => x + y < 60 && x > 1);
const shapes = {
  "ship.png": noise(1, 70, 70, (x, y) => x < 16 || y < 16),
  "é #?%.png": wedge(2),
  "wedge.png": wedge(3),
  "plain.png": noise(4, 60, 60),
};
const otherShapes = JSON.stringify(Object.keys(shapes).slice(1));
const meshOptions = {
  inputs: "art", cut: true, rotate: true, maxSize: 80, effort: "fast", pivot: [0, 0],
  rules: [{ match: "plain.png", mesh: false }],
};

function assertHasMeshesOnSeveralPages(folder) {
  assert.ok(filesIn(folder).filter((file) => file.endsWith(".png")).length > 1);
  assert.ok(filesIn(folder).some((file) => readFileSync(join(folder, file), "utf8").includes("verticesUV")));
}

test("A PixiJS game draws meshes from several pages, with a relative base", async (t) => {
  const { imports, body } = manual("Meshes in PixiJS");
  const code = { imports: `${imports}${atlasImport}import { Assets } from "pixi.js";`, body };
  const game = pixiGame(code, `[ship, ...${otherShapes}.map((name) => spriteOf(sheet, atlas.sprite(name)))]`, 100);
  const folder = newFolder({ "index.html": indexHtml, "main.js": game, ...artFiles(shapes) });
  const config = { base: "./", build: { assetsDir: "assets/deep/er" } };
  await build(folder, inlay({ ...meshOptions, format: "pixi" }), config);
  assertHasMeshesOnSeveralPages(join(folder, "dist/assets/deep/er"));

  const opened = await openPage(t, await serveFolder(t, join(folder, "dist"), "/games/my game/"));
  await assertShows(opened, Object.values(shapes), 100);
  assert.deepEqual(opened.problems, []);
});

test("A Phaser game draws meshes from several pages, with an absolute base", async (t) => {
  const [load, mesh] = [manual("Phaser"), manual("Meshes in Phaser")];
  const code = { imports: load.imports + mesh.imports, body: load.body.split("// In create")[0] + mesh.body };
  const game = phaserGame(code, `[ship, ...${otherShapes}.map((name) => spriteOf(this, atlas.name, name))]`, 100);
  const folder = newFolder({ "index.html": indexHtml, "main.js": game, ...artFiles(shapes) });
  await build(folder, inlay({ ...meshOptions, format: "phaser" }), { base: "/games/one/" });
  assertHasMeshesOnSeveralPages(atlasFolder(folder));

  const opened = await openPage(t, await serveFolder(t, join(folder, "dist"), "/games/one/"));
  await assertShows(opened, Object.values(shapes), 100);
  assert.deepEqual(opened.problems, []);
});

test("A project's atlases have the command's files, and their links hold", async (t) => {
  const toml = `version = 1
    [defaults]
    inputs = ["art"]
    [[atlas]]
    output = "out/hd/ui"
    format = "phaser"
    maps = ["_n"]
    scale = [1, 2]
    report = "out/report.html"
    [[atlas]]
    output = "out/css/ui"
    format = "css"
    page-name = "../pages é/ui-{n}"
    [[atlas]]
    output = "out/odd/é #1?%"`;
  const folder = newFolder({
    "inlay.toml": toml,
    "index.html": `${indexHtml}<i class="sprite-a" style="display: block"></i>`,
    "main.js": `import * as hd from "virtual:inlay/hd/ui";
      import * as css from "virtual:inlay/css/ui";
      import * as odd from "virtual:inlay/é #1?%";
      document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: css.url }));
      window.urls = [hd.file("ui@2x_n.png"), odd.url];`,
    ...artFiles({ "a.png": noise(1), "a_n.png": noise(2) }),
  });
  await build(folder, inlay("inlay.toml", { types: false }), { base: "./" });
  assert.deepEqual(readdirSync(folder).sort(), ["art", "dist", "index.html", "inlay.toml", "main.js"]);

  const { status, stderr } = command(["build"], { cwd: folder });
  assert.equal(status, 0, stderr);
  const contents = (top) => filesIn(top).filter((file) => !file.endsWith(".inlay") && !file.endsWith(".js"))
    .map((file) => readFileSync(join(top, file), "hex")).sort();
  rmSync(join(folder, "out/report.html"));
  assert.deepEqual(contents(join(folder, "dist/assets")), contents(join(folder, "out")));

  const opened = await openPage(t, await serveFolder(t, join(folder, "dist"), "/a/b/"));
  await assertShows(opened, [noise(1)]);
  for (const url of await opened.page.evaluate(() => window.urls)) assert.ok((await fetch(url)).ok, url);
});

test("A TexturePacker project is built", async () => {
  const tps = `<?xml version="1.0" encoding="UTF-8"?>
    <data version="1.0"><struct type="Settings">
      <key>dataFormat</key><string>json</string>
      <key>textureFileName</key><filename>atlas.png</filename>
      <key>dataFileNames</key><map type="GFileNameMap">
        <key>data</key><struct type="DataFile"><key>name</key><filename>atlas.json</filename></struct>
      </map>
      <key>fileList</key><array><filename>../R&amp;D</filename><filename>b.png</filename></array>
    </struct></data>`;
  const images = { "R&D/a.png": noise(1), "tps/b.png": noise(2) };
  const folder = newFolder({ ...loggingGame, "tps/game.tps": tps, ...artFiles(images, ".") });
  await build(folder, inlay("tps/game.tps"));
  assert.deepEqual(builtSprites(folder), ["a.png", "b.png"]);
});

test("The manual's config builds, and the hashes follow the art alone", async () => {
  const built = async (image) => {
    const config = manual("Configuration").code;
    const folder = newFolder({ ...loggingGame, "vite.config.js": config, ...artFiles({ "a.png": image }) });
    await vite.build({ root: folder, logLevel: "silent" });
    return readdirSync(join(folder, "dist/assets"));
  };
  const [first, same, other] = [await built(noise(1)), await built(noise(1)), await built(noise(2))];
  assert.deepEqual(same, first);
  assert.deepEqual(other.filter((name) => first.includes(name)), []);
});

test("vite build --watch follows the art, also past an error", async (t) => {
  const folder = newFolder({ ...loggingGame, ...artFiles({ "a.png": noise(1) }) });
  const watcher = await build(folder, inlay("art"), { build: { watch: {} } });
  t.after(() => watcher.close());
  const events = [];
  watcher.on("event", (event) => events.push(event));
  // A watcher takes a moment to start, and does not say when it has.
  const change = (files, check) => eventually(async () => {
    writeFiles(folder, files);
    await eventually(check, Date.now() + 3000);
  });
  await eventually(() => assert.deepEqual(builtSprites(folder), ["a.png"]));

  const added = artFiles({ "new/b.png": noise(2) });
  await change(added, () => assert.deepEqual(builtSprites(folder), ["a.png", "new/b.png"]));
  const before = atlasFolder(folder);
  const lastError = () => events.findLast(({ error }) => error).error.message;
  await change({ "art/new/b.png": "broken" }, () => assert.match(lastError(), /new\/b\.png/));
  await change(artFiles({ "new/b.png": noise(3) }), () => assert.notEqual(atlasFolder(folder), before));
});

test("Mistakes fail the build, with their cause and remedy", async () => {
  const folder = newFolder({ ...loggingGame, ...artFiles({ "a.png": noise(1) }), "empty/.keep/x": "" });
  await assert.rejects(build(folder, inlay("nowhere")), /nowhere: .+; .+/);
  await assert.rejects(build(folder, inlay("empty")), /empty: holds no images; add/);
  await assert.rejects(build(folder, inlay("inlay.toml")), /inlay\.toml: .+; .+/);
  await assert.rejects(build(folder, inlay({ inputs: "art", maxSzie: 1 })), /"maxSzie" is unknown/);
  await assert.rejects(build(folder, inlay({ inputs: "art", name: "ui" })),
    /no atlas named "atlas"; import one of "virtual:inlay\/ui"/);
  await assert.rejects(build(folder, inlay(["art", "art"])), /two atlases are named "atlas"/);
  await assert.rejects(build(folder, [inlay("art"), inlay("art")]), /twice; call it once/);
  assert.throws(() => inlay(), /no art is named/);
  assert.throws(() => inlay({ inputs: "art", output: "x" }), /"output" does not apply/);
  assert.throws(() => inlay({ inputs: "art", name: "a/b" }), /cannot name an atlas/);

  symlinkSync("gone.png", join(folder, "art/broken.png"));
  symlinkSync(".", join(folder, "art/loop"));
  await assert.rejects(build(folder, inlay("art")),
    /art\/broken\.png: is a link to nothing;.*art\/loop: is a link to a folder that/s);
  await build(folder, inlay({ inputs: "art", exclude: ["broken.png", "loop/"] }));
  assert.deepEqual(builtSprites(folder), ["a.png"]);
});

test("Windows paths go into the workspace and back", async () => {
  const { Paths } = await import(pathToFileURL(join(project, "node_modules/inlay-atlas/dist/vite/paths.js")));
  const local = new Paths("C:/games/é one", win32);
  const shared = new Paths("\\\\server\\share\\game", win32);
  assert.equal(local.inWorkspace("art\\ui"), "/C:/games/é one/art/ui");
  for (const path of ["C:\\games\\é one\\art", "C:\\art", "D:\\art\\a.png", "D:\\"]) {
    assert.equal(local.onDisk(local.inWorkspace(path)), path);
  }
  assert.equal(local.onDisk("/C:/games/é one/D:/art"), "D:\\art");
  assert.equal(local.onDisk("/art"), "C:\\art");
  for (const path of ["\\\\server\\share\\art", "\\\\other\\disk\\art"]) {
    for (const paths of [local, shared]) assert.equal(paths.onDisk(paths.inWorkspace(path)), path);
  }
  assert.equal(local.shorten("/C:/games/é one/art/a.png: is empty"), "art/a.png: is empty");
});
