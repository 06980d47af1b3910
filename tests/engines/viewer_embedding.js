// The viewer as the studio uses it: from its modules, through `createViewer`.

import assert from "node:assert/strict";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { addSprite, folder, pack, sprites } from "./support/art.js";
import { origin } from "./support/browser.js";
import { shapes } from "./support/shapes.js";
import {
  art, assertInView, assertNear, assertTruePixels, dataOf, details, findSprite, middleOf, onThirdPage, openList,
  openWatched, packReport, pageBox, pageNumber, pickedName, press, rowNames, rows, screenColours, showPlainOnWhite,
  spriteBox, threePages,
} from "./support/viewer.js";

cpSync(new URL("../../src/atlas/output/viewer", import.meta.url), join(folder, "viewer/code"), { recursive: true });
writeFileSync(join(folder, "viewer/code/index.html"), `<!DOCTYPE html><meta charset="utf-8">
  <link rel="icon" href="data:,"><link rel="stylesheet" href="viewer.css"><body style="margin: 0; height: 100vh">`);

/** The page gets `viewer`, and `picks`, which has the names of each call of `onSelect`. */
async function openViewer(t, options) {
  const page = await openWatched(t, options, (url) => url.startsWith(origin()));
  await page.goto(`${origin()}/viewer/code/index.html`);
  await page.evaluate(async () => {
    const { createViewer } = await import("./viewer.js");
    window.picks = [];
    const onSelect = ({ frames, animation }) =>
      picks.push([...(animation ? [animation] : []), ...frames].map(({ name }) => name));
    window.viewer = createViewer(document.body, { multiple: true, onSelect });
  });
  return page;
}

const show = (page, data) =>
  page.evaluate(({ plan, pictures, originals }) => viewer.show(plan, pictures, originals), data);
const lastPick = (page) => page.evaluate(() => picks.at(-1));

function packData(name, flags, input) {
  pack(`viewer/${name}`, `${flags} --effort fast --report viewer/${name}.html`, input);
  return dataOf(join(folder, `viewer/${name}.html`));
}

test("A newer plan keeps the viewer's selection, search, page, view and slot, and wins over an older", async (t) => {
  const page = await openViewer(t);
  const [wanted] = onThirdPage;
  await page.evaluate(([{ plan, pictures }, name]) => {
    viewer.slot.append(Object.assign(document.createElement("input"), { ariaLabel: "Editor" }));
    const showing = viewer.show(plan, pictures);
    viewer.select([name, "no such sprite"]);
    return showing;
  }, [threePages.data, wanted.name]);
  assert.deepEqual([await pickedName(page), await pageNumber(page)], [wanted.name, 3]);
  await page.getByRole("searchbox").fill(wanted.name);
  await press(page, "Zoom out");
  await page.getByLabel("Editor").fill("a/");
  await page.keyboard.type("/b");
  const view = await pageBox(page);

  await page.evaluate(async ({ plan, pictures }) => {
    const blobs = await Promise.all(pictures.map(async (url) => (await fetch(url)).blob()));
    const older = viewer.show({ ...plan, frames: [], animations: [] }, pictures);
    const frames = plan.frames.map((frame) => ({ ...frame, pivot: [0.25, 0.75] }));
    await Promise.all([older, viewer.show({ ...plan, frames }, blobs)]);
  }, threePages.data);
  await page.keyboard.type("c");
  assert.match(await details(page).innerText(), /Pivot\s+0.25, 0.75/);
  assert.deepEqual([await pickedName(page), await rowNames(page)], [wanted.name, [wanted.name]]);
  assert.deepEqual([await pageNumber(page), await pageBox(page)], [3, view]);
  assert.equal(await page.getByLabel("Editor").inputValue(), "a//bc");
  assert.deepEqual(await page.evaluate(() => picks), []);

  await show(page, { ...threePages.data, pictures: Array(3).fill("data:image/png,broken") });
  assert.ok(await page.getByText("This browser cannot show three-2.png.").isVisible());
  await page.evaluate(() => viewer.destroy());
  assert.equal(await page.locator(".inlay-viewer").count(), 0);
});

test("The viewer picks several sprites by mouse and by keyboard, and an animation's frames", async (t) => {
  const page = await openViewer(t, { viewport: { width: 1400, height: 600 } });
  await show(page, threePages.data);
  await page.getByRole("searchbox").fill("tile");
  const tiles = (...numbers) => numbers.map((number) => `tile${number}x.png`);
  await rows(page).nth(1).click();
  await rows(page).nth(3).click({ modifiers: ["Shift"] });
  await rows(page).nth(2).click({ modifiers: ["ControlOrMeta"] });
  assert.deepEqual([await lastPick(page), await pickedName(page)], [tiles(1, 3), "2 sprites"]);
  for (const key of ["Control+ArrowDown", "Control+ArrowDown", "Space"]) await page.keyboard.press(key);
  assert.deepEqual(await lastPick(page), tiles(1, 3, 4));
  await page.keyboard.press("Shift+ArrowDown");
  assert.deepEqual(await lastPick(page), tiles(4, 5));
  await page.keyboard.press("Control+a");
  assert.equal((await lastPick(page)).length, 60);

  const [first, second] = onThirdPage;
  await page.evaluate((name) => viewer.select([name]), first.name);
  await press(page, "Fit");
  await page.keyboard.down("Shift");
  await page.mouse.click(...middleOf(await spriteBox(page, second)));
  await page.keyboard.up("Shift");
  assert.deepEqual(await lastPick(page), [first.name, second.name]);

  const animation = {
    name: "tiles", frames: [5, 6], fps: 20, direction: "forward", repeat: 0,
    cycle: [5, 6], durations: [50, 50], steps: 0,
  };
  await show(page, { ...threePages.data, plan: { ...threePages.data.plan, animations: [animation] } });
  await openList(page, "Animations");
  await rows(page).click();
  assert.deepEqual(await lastPick(page), ["tiles", ...tiles(0, 1)]);
});

test("The viewer draws a sprite as its source, however it is turned, trimmed or cut", async (t) => {
  const page = await openViewer(t);
  const upright = Object.fromEntries(Object.entries(sprites).filter(([name]) => name !== "panel.9"));
  for (const [name, image] of Object.entries(upright)) addSprite(`../viewer/upright/${name}`, image);
  const turned = (format) => packData(format, `--format ${format} --trim --rotate --max-size 48x32`, "viewer/upright");
  const cases = [
    [turned("json"), upright, (frame) => frame.turns === 1],
    [turned("libgdx"), upright, (frame) => frame.turns === -1],
    [packData("cut", "--cut --rotate", "shapes/art"), shapes, (frame) => frame.mesh?.pieces.length > 1],
  ];
  for (const [data, sources, isOfInterest] of cases) {
    assert.ok(data.plan.frames.some(isOfInterest));
    await show(page, data);
    const drawings = await page.evaluate((frames) => Promise.all(frames.map(async (frame) => {
      const canvas = await viewer.drawSprite(frame);
      return [...canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data].join();
    })), data.plan.frames);
    for (const [index, { name }] of data.plan.frames.entries()) {
      const [seen, source] = [drawings[index].split(",").map(Number), sources[name.slice(0, -4)].data];
      assert.equal(seen.length, source.length, name);
      // A canvas rounds the colours of translucent pixels, and so do the seams between pieces.
      assert.equal(seen.findIndex((value, at) => Math.abs(value - source[at]) > 4), -1, name);
    }
  }
});

test("The viewer shows a lossy page beside its original, in one view, with what it lost", async (t) => {
  const page = await openViewer(t);
  const { data, places } = packReport("lossy", "--trim --size 128x128 --image-format png8");
  assert.deepEqual(places, threePages.places);
  await show(page, data);
  assert.ok(await page.getByRole("button", { name: "Compare" }).isHidden());
  await show(page, { ...data, originals: threePages.data.pictures });
  const { psnr, worstSprite } = data.plan.pages[0].loss;
  assert.ok(await page.getByText(`PSNR ${psnr.toFixed(1)} dB`).isVisible());
  await page.locator(".iv-caption").getByRole("button").click();
  assert.equal(await pickedName(page), worstSprite.name);

  const [wanted] = onThirdPage;
  await press(page, "Compare");
  await findSprite(page, wanted.name);
  await showPlainOnWhite(page);
  const [original, lossy] = [await spriteBox(page, wanted, 0), await spriteBox(page, wanted, 1)];
  const colourAt = await screenColours(page);
  assert.ok(original.x + original.width < lossy.x);
  assertTruePixels(colourAt, original, art[wanted.name]);
  assert.throws(() => assertTruePixels(colourAt, lossy, art[wanted.name]));

  await page.mouse.move(...middleOf(original));
  assert.equal(await page.getByRole("tooltip").locator("strong").textContent(), wanted.name);
  await page.mouse.down();
  await page.mouse.move(middleOf(original)[0] + 30, middleOf(original)[1]);
  await page.mouse.up();
  assertNear([(await spriteBox(page, wanted, 0)).x, (await spriteBox(page, wanted, 1)).x],
    [original.x + 30, lossy.x + 30], 1);
});

test("Among 100,000 sprites, a picked one stands out at Fit, and the list stays short", async (t) => {
  const page = await openViewer(t, { colorScheme: "dark" });
  await page.evaluate(async () => {
    const canvas = new OffscreenCanvas(1600, 1000);
    Object.assign(canvas.getContext("2d"), { fillStyle: "#e00000" }).fillRect(0, 0, 1600, 1000);
    const frames = Array.from({ length: 100_000 }, (_, index) => ({
      name: `dot ${index}`, page: 0, x: 4 * (index % 400), y: 4 * Math.floor(index / 400), width: 4, height: 4,
      turns: 0, left: 0, top: 0, sourceWidth: 4, sourceHeight: 4, region: index,
    }));
    const pages = [{ file: "dots.png", width: 1600, height: 1000, bytes: 1, gpuBytes: 1 }];
    await viewer.show({ scale: 1, occupancy: 1, pages, frames, animations: [] }, [await canvas.convertToBlob()]);
  });
  const fitted = await pageBox(page);
  await page.evaluate(() => viewer.select(["dot 50200"]));
  assert.deepEqual(await pageBox(page), fitted);
  assert.ok((await rows(page).count()) < 30);
  assert.match(await page.getByRole("option", { name: "dot", selected: true }).textContent(), /^dot 50200/);

  const place = { x: 800, y: 500, w: 4, h: 4, pageSize: { w: 1600 } };
  await assertInView(page, place);
  const [x, y] = middleOf(await spriteBox(page, place));
  const colourAt = await screenColours(page);
  assert.ok(colourAt(x + 100, y)[0] < 0xe0 / 2, "the rest is not dimmed");
  for (const [right, down] of [[1, 0], [0, 1], [-1, 0], [0, -1]]) {
    const blues = Array.from({ length: 25 }, (_, step) => colourAt(x + right * (15 + step), y + down * (15 + step))[2]);
    assert.ok(Math.max(...blues) > 200, "no ring is around it");
  }
});
