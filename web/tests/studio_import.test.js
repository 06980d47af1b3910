// The ways into the studio, and what it makes of bad files.

import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { zipSync } from "fflate";

import { dataFolder } from "./support/native.js";
import { newFolder, writeFiles } from "./support/project.js";
import { openStudio, unzipped } from "./support/studio.js";
import { assertCommandAgrees, assertHolds, framesIn, noisySprite, sprites, within } from "./support/studio_art.js";

const data = dataFolder(".");

test("the example opens by keyboard, and leaves with its art", async (t) => {
  const studio = await openStudio(t, { viewport: { width: 380, height: 740 } });
  for (const key of ["Tab", "Tab", "Tab", "Enter"]) await studio.page.keyboard.press(key);
  await studio.settle();
  assert.ok(await studio.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "it is too wide");
  await studio.button("Settings").click();
  await studio.type("Padding", "5");

  const exported = await studio.export();
  await studio.button("Export").click();
  const whole = unzipped(await studio.download("Download with the art"));
  const art = Object.entries(whole)
    .flatMap(([path, bytes]) => (path.startsWith("example/") ? [[path.slice(8), bytes]] : []));
  assert.ok(art.length > 20);
  assert.deepEqual(Object.keys(framesIn(exported.files)).sort(), art.map(([name]) => name).sort());
  assert.equal(String(whole["inlay.toml"]), exported.toml);
  assertCommandAgrees(newFolder(whole), exported);
});

test("chosen files, and then more art, give a project of just those", async (t) => {
  const studio = await openStudio(t);
  const chosen = { "a.png": noisySprite(1, 8, 8), "b{1,2}.png": noisySprite(2, 9, 9) };
  const folder = newFolder({ ...chosen, "not chosen.png": noisySprite(3, 5, 5), "more/c.png": noisySprite(4, 7, 7) });
  const [chooser] = await Promise.all([studio.page.waitForEvent("filechooser"), studio.button("Choose files").click()]);
  await chooser.setFiles(Object.keys(chosen).map((name) => join(folder, name)));
  await studio.settle();

  const later = { "a.png": noisySprite(5, 12, 8), "more/c.png": noisySprite(4, 7, 7) };
  writeFiles(folder, later);
  await studio.drop(folder, ["a.png", "more"]);
  const exported = await studio.export();
  assertHolds(exported.files, { ...chosen, ...later });
  assertCommandAgrees(folder, exported);
});

test("zips from macOS and Windows give their sprites, and a broken one is named", async (t) => {
  const studio = await openStudio(t);
  const [first, second] = [sprites["ship.png"], sprites["mast.png"]];
  /** As those systems write a name: in their own bytes, with no mark of UTF-8. */
  const zipWithName = (files, standIn, bytes) =>
    Buffer.from(Buffer.from(zipSync(files)).toString("latin1").replaceAll(standIn, bytes), "latin1");
  const folder = newFolder({
    "broken.zip": "PK, but no more",
    "mac.zip": zipWithName({ "art/cafXX.png": first, "__MACOSX/art/._a.png": second }, "cafXX", "caf\xc3\xa9"),
    "windows.zip": zipWithName({ "ui\\": Buffer.of(), "ui\\grXn.png": second, "top.png": first }, "grXn", "gr\x81n"),
  });
  await studio.drop(folder, ["broken.zip"], "Ready");
  assert.match(await studio.problems(), /broken\.zip.*cannot be unzipped/);
  await studio.drop(folder, ["mac.zip"]);
  await studio.drop(folder, ["windows.zip"]);
  assertHolds((await studio.export()).files, { "café.png": first, "ui/grün.png": second, "top.png": first });
});

test("a damaged file is named as text and left out, until its folder is dropped again", async (t) => {
  const studio = await openStudio(t);
  const name = "<img src=x onerror=alert(1)>.png";
  const cut = sprites["ship.png"].subarray(0, 99);
  const folder = await studio.dropArt({ ...sprites, [name]: "no image", "ui/cut.png": cut });
  const problems = await studio.problems();
  assert.ok(problems.includes(`art/${name}`), problems);
  assert.match(problems, /art\/ui\/cut\.png.*Left out.*cut short/);
  const exported = await studio.export();
  assertHolds(exported.files, sprites);
  assertCommandAgrees(folder, exported);

  const mended = { [name]: noisySprite(20, 9, 9), "ui/cut.png": noisySprite(21, 9, 9) };
  writeFiles(folder, within("art", mended));
  rmSync(join(folder, "art/mast.png"));
  await studio.drop(folder, ["art"]);
  await studio.pick(name);
  assert.equal(await studio.page.locator("img[src=x]").count(), 0);
  const art = { ...sprites, ...mended };
  delete art["mast.png"];
  assertHolds((await studio.export()).files, art);
});

test("a project keeps its comments, defaults, template and second atlas", async (t) => {
  const studio = await openStudio(t);
  const text = `# Für das Spiel
[defaults]
padding = 4   # room for outlines
rotate = true

[[atlas]]
inputs = ["art\\hero"]
output = "out/hero"   # the game loads this

# The menus
[[atlas]]
inputs = ["art/ui"]
output = "out/ui"
template = "list.txt.mustache"
rotate = false
`.replaceAll("\n", "\r\n");
  const folder = newFolder(within("game", {
    ...within("art", sprites),
    "inlay.toml": Buffer.from(`\ufeff${text}`, "utf16le"),
    "list.txt.mustache": "{{#rects}}{{name}}\n{{/rects}}",
  }));
  await studio.drop(folder, ["game"]);
  assert.equal(await studio.field("Padding").getAttribute("placeholder"), "4");
  await studio.field("Rotate").uncheck();
  await studio.pick("ship.png");
  await studio.press("Bottom");
  const hero = await studio.export();
  assert.deepEqual(framesIn(hero.files, "out/hero.json")["ship.png"].pivot, { x: 0.5, y: 1 });
  assert.match(hero.toml, /loads this\s+rotate = false\s+\[\[atlas\.rule\]\]\s+match = .*\s+pivot = .*\s+# The menus/);
  assert.match(hero.toml, /^# Für das Spiel[^]*padding = 4 {3}# room for outlines/);

  await studio.choose("Atlas", "out/ui");
  const menus = await studio.export();
  assert.match(String(menus.files["out/ui.txt"]), /panel/);
  assertCommandAgrees(join(folder, "game"), { toml: menus.toml, files: { ...hero.files, ...menus.files } });
});

test("a project that is at fault can be corrected, and given its art later", async (t) => {
  const studio = await openStudio(t);
  const text = '[[atlas]]\ninputs = ["art"]\noutput = "assets/atlas"\npading = 1\n';
  const folder = newFolder({ "inlay.toml": text, ...within("art", sprites) });
  await studio.drop(folder, ["inlay.toml"], "Not packed");
  assert.match(await studio.problems(), /inlay\.toml, line 4.*"pading" is unknown/);
  assert.ok(await studio.button("Export").isDisabled());
  await studio.button("Edit inlay.toml").click();
  await studio.field("Text of inlay.toml").fill(text.replace("pading", "padding"));
  await studio.press("Apply", "Not packed");
  await studio.drop(folder, ["art"]);
  const exported = await studio.export();
  assert.equal(exported.toml, text.replace("pading", "padding"));
  assertHolds(exported.files, sprites);
});

test("SVG is drawn, and only then is its renderer fetched", async (t) => {
  const studio = await openStudio(t);
  const fetched = () =>
    studio.page.evaluate(() => performance.getEntriesByType("resource").some(({ name }) => /resvg/.test(name)));
  const folder = await studio.dropArt();
  assert.equal(await fetched(), false);
  const icon = '<svg xmlns="http://www.w3.org/2000/svg" width="12" height="7"><path d="M0 0h12v7H0z"/></svg>';
  writeFiles(folder, { "art/icon.svg": icon });
  await studio.drop(folder, ["art"]);
  const exported = await studio.export();
  assert.deepEqual(framesIn(exported.files)["icon.svg"].sourceSize, { w: 12, h: 7 });
  assert.equal(await fetched(), true);
  assertCommandAgrees(folder, exported);
});

test("a TexturePacker project and an Aseprite file are taken", { skip: !data }, async (t) => {
  const studio = await openStudio(t);
  const examples = join(data, "texturepacker/projects/defold-multipack/examples");
  await studio.drop(examples, ["basic"]);
  const exported = await studio.export();
  assert.match(String(exported.files["basic.tpinfo"]), /triangle_fill_64/);
  await studio.button("Export").click();
  assertCommandAgrees(join(newFolder(unzipped(await studio.download("Download with the art"))), "basic"), exported);
  await studio.page.keyboard.press("Escape");

  await studio.button("New").click();
  await studio.press("Start a new project", "Ready");
  const body = readFileSync(join(data, "aseprite/superpowers/body-texture.aseprite"));
  await studio.dropArt({ "a.png": sprites["ship.png"], "body.aseprite": body });
  assert.ok(Object.keys(framesIn((await studio.export()).files)).some((name) => name.startsWith("body")));
});
