// Pivots, nine-slices and leaving out, by pointer and by keyboard.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PNG } from "pngjs";

import { openStudio } from "./support/studio.js";
import { assertCommandAgrees, assertHolds, framesIn, sprites } from "./support/studio_art.js";

/** Drags a handle to a place given in fractions of the sprite. */
async function drag(studio, handle, [x, y]) {
  await handle.hover();
  const box = await studio.page.locator(".sprite-box").boundingBox();
  await studio.page.mouse.down();
  await studio.page.mouse.move(box.x + x * box.width, box.y + y * box.height, { steps: 3 });
  await studio.page.mouse.up();
  await studio.settle();
}

/** The value of a key, for the frames that have it. */
function valuesOf({ files }, key, data) {
  const entries = Object.entries(framesIn(files, data)).filter(([, frame]) => frame[key]);
  return Object.fromEntries(entries.map(([name, frame]) => [name, frame[key]]));
}

async function pixelsOf(canvas) {
  return PNG.sync.read(Buffer.from((await canvas.evaluate((each) => each.toDataURL())).split(",")[1], "base64"));
}

test("pivots are dragged, nudged and typed, for a sprite, a selection, an animation and a folder", async (t) => {
  const studio = await openStudio(t);
  const folder = await studio.dropArt();
  const handle = studio.page.getByRole("button", { name: "Pivot handle" });

  // It snaps to the middle across, and to a whole pixel down.
  await studio.pick("ship.png");
  await drag(studio, handle, [0.515, 0.26]);
  const shown = await pixelsOf(studio.page.locator(".sprite-box canvas"));
  assert.deepEqual(shown.data, PNG.sync.read(sprites["ship.png"]).data);
  assert.deepEqual(valuesOf(await studio.export(), "pivot"), { "ship.png": { x: 0.5, y: 0.25 } });
  await handle.press("Shift+ArrowLeft");
  await handle.press("ArrowDown");

  await studio.pick("hero/walk_1.png");
  await studio.field("Applies to").selectOption("animation");
  await studio.press("Bottom");
  await studio.pick("ui/panel.png");
  await studio.field("Applies to").selectOption("folder");
  await studio.type("X", "0.125");
  await studio.pick("ui/button[1].png");
  await studio.pick("mast.png", ["ControlOrMeta"]);
  await studio.press("Top right");

  const exported = await studio.export();
  assert.deepEqual(valuesOf(exported, "pivot"), {
    "ship.png": { x: 0.25, y: 0.3 },
    "hero/walk_1.png": { x: 0.5, y: 1 },
    "hero/walk_2.png": { x: 0.5, y: 1 },
    "ui/panel.png": { x: 0.125, y: 0.5 },
    "ui/button1.png": { x: 0.125, y: 0.5 },
    "ui/button[1].png": { x: 1, y: 0 },
    "mast.png": { x: 1, y: 0 },
  });
  assert.equal(exported.toml.match(/^\[\[atlas\.rule\]\]$/gm).length, 4, "a later edit replaces an earlier one");
  assertCommandAgrees(folder, exported);

  await studio.press("Reset pivot");
  assert.deepEqual(valuesOf(await studio.export(), "pivot")["ui/button[1].png"], { x: 0.125, y: 0.5 });
});

test("nine-slices are dragged and typed in the art's own pixels, with a stretched preview", async (t) => {
  const studio = await openStudio(t);
  const folder = await studio.dropArt();
  await studio.pick("ui/panel.png");
  await studio.button("Nine-slice").click();
  await drag(studio, studio.field("Left guide"), [0.2, 0.5]);
  await studio.field("Right guide").press("Shift+ArrowLeft");
  await studio.type("Top", "7");
  await studio.type("Bottom", "9");

  const preview = await pixelsOf(studio.field("Stretched preview"));
  const source = PNG.sync.read(sprites["ui/panel.png"]);
  const corner = ({ data, width, height }) =>
    Array.from({ length: 9 }, (_, row) => data.subarray(4 * ((height - row) * width - 10), 4 * (height - row) * width));
  assert.ok(preview.width > 2 * source.width);
  assert.deepEqual(corner(preview), corner(source));

  await studio.field("Applies to").selectOption("folder");
  await studio.press("Apply to 3 sprites");
  await studio.shows("That border does not fit ui/button[1].png");
  await studio.field("Applies to").selectOption("selection");

  await studio.type("Scales", "0.5, 1");
  assert.equal(await studio.field("Top").inputValue(), "7");
  await studio.type("Left", "6");
  const exported = await studio.export();
  assert.deepEqual(valuesOf(exported, "borders"), { "ui/panel.png": { left: 6, top: 7, right: 10, bottom: 9 } });
  assertCommandAgrees(folder, exported);
});

test("sprites are left out and put back, and every step is undone and redone", async (t) => {
  const studio = await openStudio(t);
  const folder = await studio.dropArt();
  const atStart = await studio.export();
  assert.ok(await studio.button("Undo").isDisabled());

  await studio.pick("ship.png");
  await studio.press("Leave out this sprite");
  await studio.pick("ui/button[1].png");
  await studio.press("Leave out this sprite");
  await studio.field("Trim").uncheck();
  const edited = await studio.export();
  assertHolds(edited.files, Object.fromEntries(Object.entries(sprites).filter(([name]) => !/^ship|\[/.test(name))));
  assertCommandAgrees(folder, edited);

  await studio.press("Undo");
  await studio.page.keyboard.press("ControlOrMeta+z");
  await studio.press("Undo");
  assert.deepEqual(await studio.export(), atStart);
  await studio.press("Redo");
  await studio.page.keyboard.press("ControlOrMeta+Shift+z");
  await studio.press("Redo");
  assert.deepEqual(await studio.export(), edited);

  await studio.page.locator("summary", { hasText: "Left out" }).click();
  await studio.press("Put back ui/button[1].png");
  assert.equal(await studio.figure("Sprites"), "7");
});
