// The run-time library's packing against the native build's, and its cache against a renderer that obeys the events.

import assert from "node:assert/strict";
import { test } from "node:test";

import { seeded } from "./support/brute_force.js";
import { nativeInlay } from "./support/native.js";
import { importInstalled } from "./support/project.js";

const { AtlasCache, init, packRects } = await importInstalled("inlay-atlas/runtime");
await init();

function packWithCommand(sizes, options) {
  const flags = Object.entries(options).flatMap(([name, value]) => {
    const flag = `--${name.replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`)}`;
    return value === true ? [flag] : [flag, value.width ? `${value.width}x${value.height}` : String(value)];
  });
  const input = sizes.map(({ width, height }) => `${width}x${height}\n`).join("");
  const { status, stdout, stderr } = nativeInlay(["rects", "-", ...flags], { input });
  assert.equal(status, 0, stderr);
  const { pages, rects } = JSON.parse(stdout);
  for (const rect of rects) delete rect.name;
  return { pages, rects };
}

const packings = [
  [25, { padding: 1, rotate: true }],
  [120, { effort: "fast", maxSize: { width: 128, height: 96 }, border: 2 }],
  [90, { strip: 150, rotate: true }],
  [700, { effort: "fast", maxAspect: 1.5 }],
  [200, { strategy: "first-fit", sort: "long-side", size: 200 }],
  [200, { strategy: "tree", pot: true, square: true }],
  [200, { strategy: "flow-up", sort: "height", reverseSort: true, maxSize: 300 }],
  [200, { strategy: "rows" }],
];

for (const [count, given] of packings) {
  test(`packRects gives the layout of \`inlay rects\` for ${JSON.stringify(given)}`, () => {
    const between = seeded(count);
    // Few sizes, so that sorts meet many ties.
    const sizes = Array.from({ length: count }, () => ({ width: 3 * between(1, 12), height: 2 * between(1, 12) }));
    const options = { maxSize: 2048, ...given };
    if (options.size) delete options.maxSize;
    assert.deepEqual(packRects(sizes, options), packWithCommand(sizes, options));
  });
}

test("packRects takes a typed array, a fixed height, and rectangles that stay upright", () => {
  const options = { height: 8, rotate: true, upright: [false, true] };
  const { pages, rects } = packRects(new Int32Array([5, 40, 5, 8]), options);
  assert.deepEqual(pages, [{ width: 45, height: 8 }]);
  assert.deepEqual(rects.map(({ width, rotated }) => [width, rotated]), [[40, true], [5, false]]);
  assert.throws(() => packRects([{ width: 5, height: 40 }], { height: 8, rotate: true, upright: [true] }), /not fit/);
  assert.deepEqual(packRects([]), { pages: [], rects: [] });
});

/** Textures whose pixels hold keys. */
class Renderer {
  pages = new Map();
  seen = new Set();

  rows({ page, x, y, width, height }) {
    return this.pages.get(page).slice(y, y + height).map((row) => row.subarray(x, x + width));
  }

  apply(event) {
    this.seen.add(event.type);
    if (event.type === "pageAdded" || event.type === "pageGrown") {
      const rows = Array.from({ length: event.height }, () => new Float64Array(event.width));
      if (event.type === "pageGrown") this.pages.get(event.page).forEach((row, y) => rows[y].set(row));
      this.pages.set(event.page, rows);
    }
    if (event.type === "pageRemoved") this.pages.delete(event.page);
    if (event.type === "upload") this.rows(event).forEach((row) => row.fill(event.key));
    if (event.type === "copy") this.rows(event.source).forEach((row, y) => this.rows(event)[y].set(row));
  }
}

test("a renderer that applies the events has every image, with its border, where the cache says", () => {
  const between = seeded(1);
  const cache = new AtlasCache({ size: 32, maxSize: 64, maxPages: 2, padding: 1, alignment: 2, border: 1 });
  const renderer = new Renderer();
  const keys = Array.from({ length: 200 }, (_, i) => (i % 2 ? i : Number.MAX_SAFE_INTEGER - i));
  const sizeOf = (key) => [1 + (key % 11), 1 + (key % 7)];
  assert.ok(cache.insert(keys[0], ...sizeOf(keys[0])) && cache.pin(keys[0]));

  for (let frame = 0; frame < 60; frame++) {
    cache.beginFrame();
    if (frame % 20 === 19) assert.ok(cache.evictUnused(3) > 0 && cache.compact() > 0);
    cache.delete(keys[between(1, 199)]);
    const used = Float64Array.from({ length: 12 }, () => keys[between(0, 199)]);
    const entries = cache.insertMany(used, new Int32Array([...used].flatMap(sizeOf)));
    assert.deepEqual(cache.findMany(used), entries);
    assert.deepEqual([...used].flatMap((key) => Object.values(cache.find(key) ?? [-1, 0, 0, 0, 0])), [...entries]);
    for (const event of cache.drainEvents()) renderer.apply(event);

    const present = keys.filter((key) => cache.peek(key));
    for (const key of present) {
      const { page, x, y, width, height } = cache.peek(key);
      assert.deepEqual([width, height, x % 2, y % 2], [...sizeOf(key), 1, 1]);
      const rows = renderer.rows({ page, x: x - 1, y: y - 1, width: width + 2, height: height + 2 });
      assert.equal(rows.flatMap((row) => [...row]).filter((pixel) => pixel === key).length, (width + 2) * (height + 2));
    }
    assert.equal(present[0], keys[0]);
    assert.deepEqual([cache.size, cache.statistics().pages], [present.length, renderer.pages.size]);
  }
  assert.equal(renderer.seen.size, 6);
  assert.deepEqual([cache.unpin(keys[0]), cache.unpin(keys[0])], [true, false]);
  cache.validate();
});

test("tryInsert says why an image has no place", () => {
  const cache = new AtlasCache({ size: { width: 40, height: 10 }, maxSize: { width: 40, height: 10 } });
  const statusOf = (key, width) => cache.tryInsert(key, width, 10).status;
  assert.deepEqual(cache.tryInsert(0, 10, 10).entry, { page: 0, x: 0, y: 0, width: 10, height: 10 });
  assert.deepEqual([0, 1, 2, 3, 4].map((key) => statusOf(key, 10)), ["found", "added", "added", "added", "full"]);
  assert.deepEqual([statusOf(5, 0), statusOf(5, 41), statusOf(5, 2 ** 31 - 1)], ["blank", "tooLarge", "tooLarge"]);
  assert.ok(cache.delete(0) && cache.delete(2));
  assert.deepEqual(cache.tryInsert(5, 20, 10), { status: "fragmented", entry: null });
  cache.compact();
  assert.equal(statusOf(5, 20), "added");
  assert.deepEqual([cache.setMaxSize(20), cache.setMaxSize(128), statusOf(6, 41)], [false, true, "added"]);
});

test("keepFrames delays eviction", () => {
  const cache = new AtlasCache({ size: 8, maxSize: 8, keepFrames: 2 });
  const out = {};
  assert.equal(cache.insert(1, 8, 8, out), out);
  const fits = [1, 2, 3].map(() => (cache.beginFrame(), cache.insert(2, 8, 8) !== null));
  assert.deepEqual(fits, [false, false, true]);
});
