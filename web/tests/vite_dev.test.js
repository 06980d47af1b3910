// The Vite plugin in development, with the manual's own lines, in Chromium.

import assert from "node:assert/strict";
import { readFileSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { newFolder, writeFiles } from "./support/project.js";
import {
  artFiles, assertShows, configOf, eventually, indexHtml, inlay, manual, noise, openPage, phaserGame, pixiGame,
  png, startDev,
} from "./support/vite_game.js";

const art = { "ship.png": noise(1), "hero/walk_1.png": noise(2, 16, 16), "hero/walk_2.png": noise(3, 16, 16) };
const overlayText = (page) => page.locator("vite-error-overlay .message-body").innerText({ timeout: 60_000 });

/** A game without an engine, whose title lists the sprites. */
const listingGame = (name) => ({
  "index.html": indexHtml,
  "main.js": `import * as atlas from ${JSON.stringify(`virtual:inlay/${name}`)};
    const { frames } = await (await fetch(atlas.url)).json();
    document.title = [atlas.spriteNames, Object.keys(frames)].join(" | ");`,
});
const assertLists = (page, names) => eventually(async () => assert.equal(await page.title(), `${names} | ${names}`));

test("A PixiJS game that accepts the module is updated without a reload", async (t) => {
  const [load, update] = [manual("PixiJS"), manual("Updating without a reload")];
  const code = { imports: load.imports + update.imports, body: load.body + update.body };
  const folder = newFolder({ "index.html": indexHtml, "main.js": pixiGame(code, "[ship, hero]"), ...artFiles(art) });
  const config = configOf(folder, inlay({ inputs: "art", format: "pixi", maxSize: 34 }), { base: "/in/here/" });
  const game = await openPage(t, (await startDev(t, config)).url);
  await assertShows(game, [art["ship.png"], art["hero/walk_1.png"]]);
  assert.match(readFileSync(join(folder, "inlay.d.ts"), "utf8"), /"atlas-1.json"/);
  await game.page.evaluate(() => (window.state = "kept"));

  const [repainted, added] = [noise(4), noise(5, 14, 12)];
  writeFiles(folder, artFiles({ "ship.png": repainted, "hero/walk_0.png": added }));
  await assertShows(game, [repainted, added]);

  // Back to an atlas that PixiJS has loaded before, by way of a file that is half written.
  const bytes = png(art["ship.png"]);
  writeFiles(folder, { "art/ship.png": bytes.subarray(0, 200) });
  rmSync(join(folder, "art/hero/walk_0.png"));
  setTimeout(() => writeFiles(folder, { "art/ship.png": bytes }), 200);
  await assertShows(game, [art["ship.png"], art["hero/walk_1.png"]]);

  assert.equal(await game.page.evaluate(() => window.state), "kept");
  assert.deepEqual([...game.problems, ...config.log], []);
});

test("A Phaser game reloads when art outside its root changes", async (t) => {
  const game = phaserGame(manual("Phaser"), "[ship, hero.stop()]");
  const artFolder = "é art #1 (100%)";
  const folder = newFolder({ "game/index.html": indexHtml, "game/main.js": game, ...artFiles(art, artFolder) });
  const options = { inputs: `../${artFolder}`, format: "phaser", maxSize: 34, pivot: [0, 0] };
  const opened = await openPage(t, (await startDev(t, configOf(join(folder, "game"), inlay(options)))).url);
  await assertShows(opened, [art["ship.png"], art["hero/walk_1.png"]]);

  writeFiles(folder, artFiles({ "ship.png": noise(6, 20, 30) }, artFolder));
  await assertShows(opened, [noise(6, 20, 30), art["hero/walk_1.png"]]);
  assert.deepEqual(opened.problems, []);
});

test("An error shows in the overlay until it is mended", async (t) => {
  const cutShort = png(noise(1)).subarray(0, 200);
  const folder = newFolder({ ...listingGame("atlas"), "art/a.png": cutShort, "art/a.psd": "8BPS" });
  const config = configOf(folder, inlay("art"));
  const { page } = await openPage(t, (await startDev(t, config)).url);
  assert.match(await overlayText(page), /^art\/a\.png: .+; .+/);

  writeFiles(folder, artFiles({ "a.png": noise(1) }));
  await assertLists(page, "a.png");
  assert.equal(await page.locator("vite-error-overlay").count(), 0);

  writeFiles(folder, { "art/<b>.png": "no picture" });
  assert.match(await overlayText(page), /^art\/<b>\.png: .+; .+/);
  assert.match(await page.locator("vite-error-overlay .file").innerText(), /art\/<b>\.png/);
  await page.reload();
  assert.match(await overlayText(page), /^art\/<b>\.png/);

  rmSync(join(folder, "art/<b>.png"));
  await page.locator("vite-error-overlay").waitFor({ state: "detached" });
  await assertLists(page, "a.png");
  assert.equal(config.log.filter((line) => /warning: art\/a\.psd: passed over/.test(line)).length, 1);
});

test("Edits to a project, to linked art and to whole folders reach the game", async (t) => {
  const project = (inputs) =>
    `\uFEFFversion = 1\r\n[[atlas]]\r\ninputs = [${inputs}]\r\noutput = "out/my é #1?.x"\r\n`;
  const folder = newFolder({
    ...artFiles({ "one/a.png": noise(1), "two/b.png": noise(2), "linked/c.png": noise(3) }, "."),
    "game/inlay.toml": project("'../one'"),
  });
  const root = join(folder, "game");
  writeFiles(root, listingGame("my é #1?.x"));
  symlinkSync("../linked", join(folder, "two/more"));
  const { server, url } = await startDev(t, configOf(root, inlay("inlay.toml")));
  const { page } = await openPage(t, url);
  await assertLists(page, "a.png");

  writeFiles(root, { "inlay.toml": `${project("'../one'")}paddin = 1\r\n` });
  assert.match(await overlayText(page), /^inlay\.toml: line 5: .*padding/);
  writeFiles(root, { "inlay.toml": project("'../two'") });
  await assertLists(page, "b.png,more/c.png");

  writeFiles(folder, artFiles({ "d.png": noise(4) }, "linked"));
  await assertLists(page, "b.png,more/c.png,more/d.png");

  rmSync(join(folder, "two"), { recursive: true });
  assert.match(await overlayText(page), /two: .+; .+/);
  renameSync(join(folder, "one"), join(folder, "two"));
  await assertLists(page, "a.png");
  writeFiles(folder, artFiles({ "e.png": noise(5) }, "two"));
  await assertLists(page, "a.png,e.png");

  await server.restart();
  writeFiles(folder, artFiles({ "f.png": noise(6) }, "two"));
  await assertLists(page, "a.png,e.png,f.png");
});
