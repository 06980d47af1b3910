// The studio's main path in Firefox: choose a zip, change a setting, set a pivot, reload, export.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { unzipSync, zipSync } from "fflate";
import puppeteer from "puppeteer-core";

import { findProgram } from "./support/browser.js";
import { newFolder } from "./support/project.js";
import { assertCommandAgrees, assertHolds, framesIn, sprites, within } from "./support/studio_art.js";
import { hostStudio } from "./support/studio_host.js";

const executablePath = process.env.FIREFOX ?? findProgram("firefox-esr", "firefox");

const click = (page, label) => page.locator(`button::-p-text(${label})`).click();
const shows = (page, text) => page.waitForFunction((each) => document.body.innerText.includes(each), {}, text);

/** The driver cannot see Firefox's downloads, so this takes the file that the link leads to. */
async function download(page, label) {
  await page.evaluate(() => {
    globalThis.downloaded = new Promise((resolve) => {
      HTMLAnchorElement.prototype.click = function () {
        resolve(this.href);
      };
    });
  });
  await click(page, label);
  const readLink = async () => [...new Uint8Array(await (await fetch(await downloaded)).arrayBuffer())];
  return Buffer.from(await page.evaluate(readLink));
}

test("the main path works in Firefox", async (t) => {
  const host = await hostStudio();
  t.after(host.close);
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 120_000 });
  t.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(90_000);
  await page.setViewport({ width: 1280, height: 1000 });
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => host.owns(request.url()) || faults.push(request.url()));

  const art = within("art", sprites);
  const folder = newFolder({ ...art, "art.zip": zipSync(art) });
  await page.goto(host.url);
  await (await page.waitForSelector("input[type=file]")).uploadFile(join(folder, "art.zip"));
  await shows(page, "Up to date");
  await page.select("#option-format", "pixi");
  await page.locator("[aria-label='Search by name']").fill("mast");
  await page.locator("[role=option]::-p-text(mast.png)").click();
  await page.locator("button[aria-label='Bottom left']").click();
  await shows(page, "Reset pivot");
  await shows(page, "Kept in this browser");

  await page.reload();
  await shows(page, "Up to date");
  await click(page, "Export");
  const zip = unzipSync(await download(page, "Download the atlas"));
  const files = Object.fromEntries(Object.entries(zip).map(([path, bytes]) => [path, Buffer.from(bytes)]));
  assertHolds(files, sprites);
  assert.deepEqual(framesIn(files)["mast.png"].anchor, { x: 0, y: 1 });
  assertCommandAgrees(folder, { files, toml: await download(page, "Download inlay.toml") });
  assert.deepEqual(faults, []);
});
