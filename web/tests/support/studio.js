// Drives the built studio in Chromium, by the roles and labels of its controls.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";

import { unzipSync } from "fflate";

import { launchChromium } from "./browser.js";
import { newFolder } from "./project.js";
import { sprites, within } from "./studio_art.js";
import { dropOn, hostStudio } from "./studio_host.js";

const [host, browser] = await Promise.all([hostStudio(), launchChromium()]);
after(async () => {
  await browser.close();
  host.close();
});

export const unzipped = (zip) =>
  Object.fromEntries(Object.entries(unzipSync(zip)).map(([path, bytes]) => [path, Buffer.from(bytes)]));

class Studio {
  constructor(page, faults) {
    this.page = page;
    this.faults = faults;
  }

  button = (name) => this.page.getByRole("button", { name, exact: true });
  field = (label) => this.page.getByLabel(label, { exact: true });
  shows = (text) => this.page.getByText(text).first().waitFor();
  problems = () => this.page.getByRole("list", { name: "Problems" }).innerText();

  /** Waits for the work that the last action started. */
  async settle(status = "Up to date") {
    await this.page.getByRole("status", { name: "Status" }).getByText(status).waitFor();
  }

  /** Drops these entries of a folder. */
  async drop(folder, names, status) {
    await this.page.evaluate(() => {
      globalThis.dropped = new Promise((resolve) => addEventListener("drop", () => setTimeout(resolve)));
    });
    await dropOn(this.page, names.map((name) => join(folder, name)));
    await this.page.evaluate(() => globalThis.dropped);
    await this.settle(status);
  }

  /** Drops the folder "art", and returns the folder that holds it. */
  async dropArt(art = sprites) {
    const folder = newFolder(within("art", art));
    await this.drop(folder, ["art"]);
    return folder;
  }

  async type(label, text, status) {
    await this.field(label).fill(text);
    await this.field(label).press("Tab");
    await this.settle(status);
  }

  async choose(label, option) {
    await this.field(label).selectOption(option);
    await this.settle();
  }

  async press(name, status) {
    await this.button(name).click();
    await this.settle(status);
  }

  async pick(name, modifiers = []) {
    await this.field("Search by name").fill(name);
    const rows = this.page.getByRole("listbox").getByRole("option");
    const start = new RegExp(`^${name.replace(/\W/g, "\\$&")}`);
    await rows.filter({ hasText: start }).first().click({ modifiers });
  }

  /** The value of one of the costs. */
  figure(label) {
    return this.page.getByRole("region", { name: "Costs" }).locator(`dt:text-is("${label}") + dd`).innerText();
  }

  async download(button) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.button(button).click()]);
    return readFileSync(await download.path());
  }

  /** The atlas's files, and the text of the project. */
  async export() {
    await this.button("Export").click();
    const files = unzipped(await this.download("Download the atlas"));
    const toml = String(await this.download("Download inlay.toml"));
    await this.page.keyboard.press("Escape");
    return { files, toml };
  }

  async openSecondTab() {
    const page = await this.page.context().newPage();
    await page.goto(host.url);
    return new Studio(page, this.faults);
  }
}

/** The test fails on any console error, and on any request to another origin. `prepare` runs before the app. */
export async function openStudio(test, { prepare, viewport = { width: 1280, height: 1000 } } = {}) {
  const context = await browser.newContext({ viewport });
  const faults = [];
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("weberror", (error) => faults.push(error.error().stack));
  context.on("request", (request) => host.owns(request.url()) || faults.push(request.url()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  if (prepare) await context.addInitScript(prepare);
  const page = await context.newPage();
  page.setDefaultTimeout(30_000);
  await page.goto(host.url);
  const studio = new Studio(page, faults);
  await studio.shows("Drop your sprites here");
  return studio;
}
