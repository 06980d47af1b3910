// The declaration file that the Vite plugin writes, and the types of the package's entries for games.

import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import typescript from "typescript";

import { newFolder, writeFiles } from "./support/project.js";
import { artFiles, configOf, indexHtml, inlay, noise, vite } from "./support/vite_game.js";

const game = { "index.html": indexHtml, "main.js": 'import "virtual:inlay/atlas";' };

async function build(folder, ...settings) {
  const config = configOf(folder, inlay(...settings));
  await vite.build(config);
  return config.log;
}

test("A mistyped name fails to compile, and a right one passes", async () => {
  const oddNames = ['a"b.png', "it's `${x}`.png", "é #?%.png", "line\u2028break.png"];
  const names = ["ship.png", "hero/walk_1.png", "hero/walk_2.png", ...oddNames];
  const source = `import type Phaser from "phaser";
    import type { Spritesheet } from "pixi.js";
    import * as phaser from "inlay-atlas/phaser";
    import * as pixi from "inlay-atlas/pixi";
    import inlay from "inlay-atlas/vite";
    import * as atlas from "virtual:inlay/atlas";
    import * as bare from "virtual:inlay/bare";
    declare const sheet: Spritesheet, scene: Phaser.Scene;

    export const all: atlas.SpriteName[] = [...${JSON.stringify(names).replace("\u2028", "\\u2028")} as const];
    pixi.spriteOf(sheet, atlas.sprite("ship.png")).position.set(1, 2);
    phaser.spriteOf(scene, atlas.name, atlas.frames("hero/walk")[0]).setPosition(1, 2);
    inlay(["inlay.toml", { inputs: "art", format: "pixi", scale: [1, 2] }], { types: false });
    atlas.animation("hero/walk");
    atlas.file("atlas@2x.json");
    bare.sprite("walk_1");

    atlas.sprite("shop.png"); // wrong
    atlas.animation("hero/wlak"); // wrong
    atlas.frames("ship.png"); // wrong
    atlas.file("atlas@3x.json"); // wrong
    bare.sprite("walk_1.png"); // wrong
    bare.animation("walk"); // wrong
    inlay({ inputs: "art", format: "pixie" }); // wrong
    pixi.spriteOf(scene, "ship.png"); // wrong`;
  const images = Object.fromEntries(names.map((name, index) => [name, noise(index)]));
  const folder = newFolder({ ...game, "src/game.ts": source, ...artFiles(images) });
  await build(folder, [
    { inputs: "art", format: "pixi", scale: [1, 2] },
    { inputs: "art/hero", name: "bare", format: "spine", animations: false },
  ]);

  const options = { strict: true, noEmit: true, types: [], target: "es2022", module: "preserve" };
  const files = ["src/game.ts", "src/inlay.d.ts"].map((file) => join(folder, file));
  const program = typescript.createProgram(files, typescript.convertCompilerOptionsFromJson(options, folder).options);
  const linesAtFault = (file) => [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)]
    .map(({ start }) => file.text.slice(file.text.lastIndexOf("\n", start) + 1).split("\n")[0]);
  assert.deepEqual(files.flatMap((file) => linesAtFault(program.getSourceFile(file))), source.match(/.*wrong$/gm));
});

test("The declaration file is written only when it changes, and replaces no other file", async () => {
  const folder = newFolder({ ...game, ...artFiles({ "a.png": noise(1) }), "mine.d.ts": "declare const mine: 1;\n" });
  const file = join(folder, "types/art.d.ts");
  await build(folder, "art", { types: "types/art.d.ts" });
  writeFiles(folder, { "types/art.d.ts": `\uFEFF${readFileSync(file, "utf8").replaceAll("\n", "\r\n")}` });
  const written = statSync(file, { bigint: true }).mtimeNs;

  writeFiles(folder, artFiles({ "a.png": noise(2) }));
  await build(folder, "art", { types: "types/art.d.ts" });
  assert.equal(statSync(file, { bigint: true }).mtimeNs, written);

  writeFiles(folder, artFiles({ "b.png": noise(2) }));
  await build(folder, "art", { types: "types/art.d.ts" });
  assert.match(readFileSync(file, "utf8"), /"b\.png"/);

  assert.match(String(await build(folder, "art", { types: "mine.d.ts" })), /mine\.d\.ts: .*not Inlay's.*`types`/);
  assert.equal(readFileSync(join(folder, "mine.d.ts"), "utf8"), "declare const mine: 1;\n");
});
