// The browser's storage, and saving into a folder. The origin's private file system stands in for the disk.

import assert from "node:assert/strict";
import { test } from "node:test";

import { newFolder } from "./support/project.js";
import { openStudio } from "./support/studio.js";
import { assertCommandAgrees, assertHolds, noisySprite, sprites, within } from "./support/studio_art.js";

function stubPicker() {
  globalThis.showDirectoryPicker = async () =>
    (await navigator.storage.getDirectory()).getDirectoryHandle("game", { create: true });
}

/** `null` deletes a file. */
function writeToDisk({ page }, files) {
  const entries = Object.entries(files)
    .map(([path, contents]) => [path.split("/"), contents && [...Buffer.from(contents)]]);
  return page.evaluate(async (all) => {
    for (const [parts, bytes] of all) {
      let folder = await showDirectoryPicker();
      for (const name of parts.slice(0, -1)) folder = await folder.getDirectoryHandle(name, { create: true });
      if (bytes === null) {
        await folder.removeEntry(parts.at(-1));
      } else {
        const stream = await (await folder.getFileHandle(parts.at(-1), { create: true })).createWritable();
        await stream.write(new Uint8Array(bytes));
        await stream.close();
      }
    }
  }, entries);
}

async function readDisk({ page }) {
  const entries = await page.evaluate(async () => {
    const found = [];
    async function walk(folder, path) {
      for await (const [name, entry] of folder) {
        if (entry.kind === "directory") await walk(entry, `${path}${name}/`);
        else found.push([path + name, [...new Uint8Array(await (await entry.getFile()).arrayBuffer())]]);
      }
    }
    await walk(await showDirectoryPicker(), "");
    return found;
  });
  return Object.fromEntries(entries.map(([path, bytes]) => [path, Buffer.from(bytes)]));
}

async function dismissNotices(studio) {
  await studio.button("Dismiss").evaluateAll((all) => all.forEach((button) => button.click()));
}

async function save(studio, outcome) {
  await dismissNotices(studio);
  await studio.button("Export").click();
  await studio.page.getByRole("button", { name: "Save into" }).click();
  await studio.shows(outcome);
  await studio.settle();
  return readDisk(studio);
}

/** In the page. A transaction ends only after those that were started before it. */
function finishStoring() {
  return new Promise((resolve) => {
    indexedDB.open("inlay-studio").onsuccess = ({ target }) => (target.result.transaction("work").oncomplete = resolve);
  });
}

test("the art, the edits and their history survive a reload", async (t) => {
  const studio = await openStudio(t);
  await studio.dropArt();
  await studio.type("Padding", "7");
  await studio.pick("ship.png");
  await studio.press("Top left");
  const before = await studio.export();
  await studio.shows("Kept in this browser");

  await studio.page.reload();
  await studio.settle();
  assert.deepEqual(await studio.export(), before);
  await studio.press("Undo");
  assert.doesNotMatch((await studio.export()).toml, /pivot/);

  const second = await studio.openSecondTab();
  await second.shows("The studio is open in another tab");
  await second.page.close();

  await studio.button("New").click();
  await studio.press("Start a new project", "Ready");
  await studio.page.evaluate(finishStoring);
  await studio.page.reload();
  await studio.shows("Drop your sprites here");
});

test("without storage it says so, and works", async (t) => {
  const prepare = () => Object.defineProperty(globalThis, "indexedDB", { value: undefined });
  const studio = await openStudio(t, { prepare });
  await studio.shows("storage cannot be used");
  await studio.dropArt();
  assertHolds((await studio.export()).files, sprites);
});

test("with full storage it says so, until there is room", async (t) => {
  const studio = await openStudio(t, {
    prepare: () => {
      const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = function (...args) {
        if (globalThis.isFull) throw new DOMException("No room", "QuotaExceededError");
        return put.apply(this, args);
      };
    },
  });
  await studio.page.evaluate(() => (globalThis.isFull = true));
  await studio.dropArt();
  await studio.shows("storage is full");
  await studio.page.evaluate(() => (globalThis.isFull = false));
  await studio.type("Padding", "3");
  await studio.shows("Kept in this browser");
  await studio.page.reload();
  await studio.settle();
  assertHolds((await studio.export()).files, sprites);
});

test("an opened folder is saved into and watched, and only the atlas's own files are replaced", async (t) => {
  const studio = await openStudio(t, { prepare: stubPicker });
  const toml = '[[atlas]]\ninputs = ["art"]\noutput = "assets/atlas"\n';
  await writeToDisk(studio, { ...within("art", sprites), "inlay.toml": toml, "assets/notes.txt": "mine" });
  await studio.press("Open a folder");

  // This appears after the folder was read.
  await writeToDisk(studio, { "assets/atlas.png": sprites["mast.png"] });
  const untouched = await readDisk(studio);
  await studio.type("Maximum size", "72");
  assert.deepEqual(await save(studio, /assets\/atlas\.png: /), untouched);

  await writeToDisk(studio, { "assets/atlas.png": null });
  const paged = await save(studio, "Saved into game.");
  assert.ok(paged["assets/atlas-1.png"]);
  assertCommandAgrees(newFolder(within("art", sprites)), {
    toml: paged["inlay.toml"],
    files: Object.fromEntries(Object.entries(paged).filter(([path]) => path.includes("atlas"))),
  });

  const changed = { "ship.png": noisySprite(30, 11, 11), "new.png": noisySprite(31, 6, 6) };
  const art = { ...sprites, ...changed };
  delete art["mast.png"];
  await writeToDisk(studio, { "art/mast.png": null, ...within("art", changed), "inlay.toml": toml });
  await studio.shows("inlay.toml has changed on the disk");
  const saved = await save(studio, "Saved into game.");
  assertHolds(saved, art);
  assert.deepEqual(Object.keys(saved).filter((path) => path.startsWith("assets/")).sort(),
    ["assets/.atlas.inlay", "assets/atlas.json", "assets/atlas.png", "assets/notes.txt"]);

  await studio.type("Output", "../outside/atlas");
  assert.deepEqual(await save(studio, "lies outside game"), saved);
});

test("dropped art is saved into a chosen folder, but not over another project", async (t) => {
  const studio = await openStudio(t, { prepare: stubPicker });
  await studio.dropArt();
  const atlasOnly = await save(studio, "without inlay.toml");
  assertHolds(atlasOnly, sprites);
  assert.equal(atlasOnly["inlay.toml"], undefined);

  await writeToDisk(studio, { ...within("art", sprites), "inlay.toml": "# another project" });
  const untouched = await readDisk(studio);
  assert.deepEqual(await save(studio, "holds another project"), untouched);
  await writeToDisk(studio, { "inlay.toml": null });
  assert.match(String((await save(studio, "Saved into game."))["inlay.toml"]), /inputs = \["art"\]/);
  await studio.shows("Watching game");
});
