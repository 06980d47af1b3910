// The studio's settings, its costs and its export.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PNG } from "pngjs";

import { importInstalled } from "./support/project.js";
import { openStudio } from "./support/studio.js";
import { assertCommandAgrees, assertHolds, framesIn, noisySprite, sprites } from "./support/studio_art.js";
import { hostStudio } from "./support/studio_host.js";

const { optionTable } = await importInstalled("inlay-atlas");

test("settings reach the atlas, and what an engine cannot do is disabled with the reason", async (t) => {
  const studio = await openStudio(t);
  const folder = await studio.dropArt();
  await studio.choose("Engine", "pixi");
  await studio.field("Rotate").check();
  await studio.type("Output", "public/sheets/game");
  await studio.type("Maximum size", "200 x 64");
  const exported = await studio.export();
  assertHolds(exported.files, sprites, "public/sheets/game.json");
  assert.ok(framesIn(exported.files, "public/sheets/game.json")["mast.png"].rotated);
  assertCommandAgrees(folder, exported);

  await studio.button("Export").click();
  const lines = await studio.field("Lines that load the atlas").innerText();
  assert.match(lines, /Assets\.load\("public\/sheets\/game\.json"\)[^]*"hero\/walk"/);
  assert.doesNotMatch(lines, /NineSliceSprite/, "the art has no nine-slice");
  await studio.page.keyboard.press("Escape");

  await studio.field("Engine").selectOption("phaser");
  await studio.shows("Rotate was reset: Phaser cannot draw rotated sprites.");
  await studio.settle("Not packed");
  assert.match(await studio.problems(), /mast\.png/);
  await studio.press("Leave out 1 file");
  await studio.page.locator("#option-rotate:disabled:not(:checked)").waitFor();
  assert.equal(await studio.page.locator("#option-rotate-help").innerText(), "Phaser cannot draw rotated sprites");

  await studio.choose("Engine", "libgdx");
  await studio.shows("libGDX cannot load WebP pages");
  const webp = studio.field("Page type").getByRole("option", { name: "webp", exact: true });
  assert.ok(await webp.evaluate((option) => option.disabled));
  await studio.pick("ship.png");
  await studio.shows("libGDX files cannot hold pivots");

  await studio.type("Padding", "-3");
  await studio.shows("The padding is -3, which is out of range");
  assert.doesNotMatch((await studio.export()).toml, /padding/);
});

test("every option has a labelled field with its help, and every format its engine", async (t) => {
  const studio = await openStudio(t);
  await studio.dropArt();
  for (const fold of await studio.page.locator("summary").all()) await fold.click();
  await studio.field("Interlock").waitFor();
  const fields = await studio.page.locator("[id^=option-]:is(input, select, textarea)").evaluateAll((all) =>
    all.map(({ id, labels, parentNode }) => ({ id, label: labels[0]?.textContent, text: parentNode.textContent })));
  assert.deepEqual(fields.map(({ id }) => id).sort(), optionTable.map(({ key }) => `option-${key}`).sort());
  assert.equal(fields[0].label, "Engine");
  assert.ok(fields.every(({ label }) => label));
  assert.match(fields.find(({ id }) => id === "option-border").text, /The gap to the page's edge/);
  const formats = await studio.field("Engine").locator("option").evaluateAll((all) => all.map(({ value }) => value));
  assert.deepEqual(formats.sort(), optionTable.find(({ key }) => key === "format").choices.toSorted());
});

test("the costs are those of the files, and a lossy page can be compared", async (t) => {
  const studio = await openStudio(t);
  const folder = await studio.dropArt({ ...sprites, "copy.png": sprites["ship.png"] });
  const kilobytes = (size) => `${Math.ceil(size / 1000)} kB`;
  const { files } = await studio.export();
  const { width, height } = PNG.sync.read(files["assets/atlas.png"]);
  const places = new Map(Object.values(framesIn(files)).map(({ frame: { x, y, w, h } }) => [`${x},${y}`, w * h]));
  const covered = [...places.values()].reduce((sum, area) => sum + area);
  assert.equal(await studio.figure("Sprites"), "9");
  assert.equal(await studio.figure("Pages"), "1");
  assert.equal(await studio.figure("Occupancy"), `${((100 * covered) / (width * height)).toFixed(1)}%`);
  const size = files["assets/atlas.png"].length + files["assets/atlas.json"].length;
  assert.equal(await studio.figure("Download"), kilobytes(size));
  assert.equal(await studio.figure("Graphics card"), kilobytes(4 * width * height));
  assert.equal(await studio.button("Compare").count(), 0);

  // A texture has another layout than a PNG of the same settings.
  await studio.choose("Page type", "ktx");
  await studio.button("Compare").click();
  await studio.shows("Original");
  assert.match(await studio.figure("Quality"), /^\d+\.\d dB$/);
  const texture = await studio.export();
  const { w, h } = JSON.parse(texture.files["assets/atlas.json"]).meta.size;
  assert.equal(await studio.figure("Graphics card"), kilobytes(w * h));
  assertCommandAgrees(folder, texture);

  await studio.choose("Page type", "png");
  await studio.field("Find a setting").fill("mesh");
  await studio.field("Interlock").waitFor();
  await studio.page.getByRole("switch", { name: "Meshes" }).check();
  await studio.settle();
  const meshed = await studio.export();
  assert.doesNotMatch(meshed.toml, /compression/);
  assert.equal(await studio.figure("Meshes"), "8");
  assert.ok(framesIn(meshed.files)["ship.png"].triangles.length >= 2);
});

test("a newer change stops an older build", async (t) => {
  const studio = await openStudio(t);
  const numbered = (_, index) => [`s${index}x.png`, noisySprite(index, 5 + (index % 23), 5 + (index % 29))];
  const many = Object.fromEntries(Array.from({ length: 300 }, numbered));
  const folder = await studio.dropArt(many);
  await studio.field("Find a setting").fill("effort");
  const ended = Promise.any(studio.page.workers().map((worker) => worker.waitForEvent("close", { timeout: 60_000 })));
  await studio.field("Effort").selectOption("max");
  await studio.settle("Arranging sprites");
  await studio.choose("Effort", "fast");
  await ended;
  const exported = await studio.export();
  assert.match(exported.toml, /effort = "fast"/);
  assertCommandAgrees(folder, exported);
});

test("the page may not reach another origin", async (t) => {
  const [studio, other] = await Promise.all([openStudio(t), hostStudio()]);
  t.after(other.close);
  await assert.rejects(studio.page.evaluate((url) => fetch(url, { mode: "no-cors" }), other.url));
  assert.match(studio.faults.splice(0).join(), /Content Security Policy/);
});
