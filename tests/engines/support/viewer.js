// Opens reports, and reads the viewer as a user would: by its controls, its text and the window's pixels.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";
import { chromiumSettings } from "../../../web/tests/support/browser.js";
import { addSprite, folder, noise, pack } from "./art.js";

export const longName = "creatures/the_mountain_king/second_form/attacking_downwards/left_hand-0.png";
/** Its accent is a character of its own, as macOS writes it. */
export const decomposedName = "cafe\u0301.png";

/** By name. They fill three pages. The twins have the pixels of `pair/a.png`, on canvases of other sizes. */
export const art = {
  ...Object.fromEntries([...Array(60).keys()].map((index) => [`tile${index}x.png`, noise(100 + index, [22, 22])])),
  "pair/a.png": noise(50, [20, 18]),
  "pair/twin.png": noise(50, [20, 18], [33, 31], [4, 5]),
  "pair/twin_too.png": noise(50, [20, 18], [25, 40], [1, 2]),
  [longName]: noise(51, [15, 21], [30, 30], [3, 4]),
  [decomposedName]: noise(52, [19, 19]),
};
for (const [name, image] of Object.entries(art)) addSprite(`../viewer/art/${name.slice(0, -4)}`, image);

/** Returns the summary, the report's file and its data, and by name each sprite's place as the data file has it. */
export function packReport(name, flags, input = "viewer/art") {
  const file = join(folder, `viewer/${name}.html`);
  const summary = pack(`viewer/${name}`, `--format phaser --effort fast ${flags} --report viewer/${name}.html`, input);
  const { textures } = JSON.parse(readFileSync(join(folder, `viewer/${name}.json`)));
  const places = textures.flatMap(({ frames, size }, page) =>
    frames.map(({ filename, frame }) => [filename, { ...frame, name: filename, page, pageSize: size }]));
  return { summary, file, data: dataOf(file), places: Object.fromEntries(places) };
}

export const dataOf = (file) => JSON.parse(readFileSync(file, "utf8").match(/application\/json">(.*?)<\/script>/s)[1]);

export const threePages = packReport("three", "--trim --size 128x128 --pivot 0.5,1");
assert.equal(threePages.summary.pages.length, 3);
export const onThirdPage = Object.values(threePages.places)
  .filter(({ name, page }) => page === 2 && name.startsWith("tile"));

/** The engines' browser emulates a graphics card, which the viewer does not need and which makes it far slower. */
let launching;
after(async () => (await launching)?.close());

/** The test fails on an error in the console, or if `isAllowed` refuses a request. */
export async function openWatched(t, options, isAllowed) {
  launching ??= chromium.launch({ ...chromiumSettings, args: [...chromiumSettings.args, "--disable-gpu"] });
  const page = await (await launching).newPage({ viewport: { width: 1000, height: 700 }, ...options });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => isAllowed(request.url()) || faults.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  return page;
}

export async function openReport(t, file = threePages.file, options = {}) {
  const url = pathToFileURL(file).href;
  const page = await openWatched(t, options, (requested) => requested === url);
  await page.goto(url);
  await rows(page).first().waitFor();
  return page;
}

export const stage = (page) => page.getByRole("application", { name: "Atlas page" });
export const details = (page) => page.getByRole("region", { name: "Details" });
export const rows = (page) => page.getByRole("listbox").getByRole("option");
export const rowNames = (page) => rows(page).locator(".iv-row-name").allTextContents();
export const pickedName = (page) => page.locator("h2").textContent();
export const pageNumber = async (page) => Number(await page.getByLabel("Page", { exact: true }).inputValue()) + 1;
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const openList = (page, name) => page.getByRole("tab", { name }).click();

/** Waits until the stage shows what was last asked for. */
export const drawn = (page) => stage(page).evaluate(async (element) => {
  do await new Promise((next) => requestAnimationFrame(() => setTimeout(next)));
  while (element.ariaBusy === "true");
});

/** Where the atlas's page is in the window. */
export async function pageBox(page, pane = -1) {
  await drawn(page);
  return page.locator(".iv-page").nth(pane).boundingBox();
}

/** Where a sprite is in the window. */
export async function spriteBox(page, { x, y, w, h, pageSize }, pane = -1) {
  const box = await pageBox(page, pane);
  const zoom = box.width / pageSize.w;
  return { x: box.x + zoom * x, y: box.y + zoom * y, width: zoom * w, height: zoom * h };
}

export const middleOf = ({ x, y, width, height }) => [x + width / 2, y + height / 2];

export function assertWithin(inner, outer) {
  const holds = (start, length) =>
    inner[start] >= outer[start] - 1 && inner[start] + inner[length] <= outer[start] + outer[length] + 1;
  assert.ok(holds("x", "width") && holds("y", "height"), JSON.stringify({ inner, outer }));
}

export function assertNear(actual, expected, tolerance) {
  const isNear = actual.every((value, index) => Math.abs(value - expected[index]) <= tolerance);
  assert.ok(isNear, `${actual} is not ${expected}`);
}

export const assertInView = async (page, place) =>
  assertWithin(await spriteBox(page, place), await stage(page).boundingBox());

/** Returns a function that gives the colour of a pixel of the screen. */
export async function screenColours(page) {
  await drawn(page);
  const { data, width } = PNG.sync.read(await page.screenshot());
  return (x, y) => [...data.subarray(4 * (Math.floor(y) * width + Math.floor(x))).subarray(0, 3)];
}

/** Asserts that each pixel of the screen in `box` is that of an untrimmed image over a white backdrop. */
export function assertTruePixels(colourAt, box, image, tolerance = 2) {
  const zoom = box.width / image.width;
  for (let y = 0; y < box.height; y++) {
    for (let x = 0; x < box.width; x++) {
      const at = 4 * (Math.floor(y / zoom) * image.width + Math.floor(x / zoom));
      const [red, green, blue, alpha] = image.data.subarray(at, at + 4);
      const expected = [red, green, blue].map((value) => 255 + ((value - 255) * alpha) / 255);
      assertNear(colourAt(Math.round(box.x) + x, Math.round(box.y) + y), expected, tolerance);
    }
  }
}

/** Searches for a sprite, and zooms to it. */
export async function findSprite(page, name) {
  await page.getByRole("searchbox").fill(name);
  await page.keyboard.press("Enter");
}

export async function showPlainOnWhite(page) {
  await press(page, "Outlines");
  await page.getByLabel("Backdrop").selectOption("White");
}
