// The run-time library's indexes against brute force, and the SIMD path against the scalar one.

import assert from "node:assert/strict";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { root } from "../build/paths.js";
import * as brute from "./support/brute_force.js";
import { importInstalled, newFolder, project } from "./support/project.js";
import { checkQueries, sortedPairs } from "./support/runtime_queries.js";

const runtime = await importInstalled("inlay-atlas/runtime");
const { HitList, IdList, NeighborList, PairList, PairTracker, Quadtree, SpatialHash } = runtime;
await runtime.init();

const scalarModule = join(root, "build/wasm/testing/runtime_scalar.wasm");

/** A second copy of the package, as each loads one module. */
async function loadScalar() {
  const folder = newFolder({ "package.json": '{ "type": "module" }' });
  for (const path of ["dist/runtime", "wasm/runtime.js"]) {
    cpSync(join(project, "node_modules/inlay-atlas", path), join(folder, path), { recursive: true });
  }
  const scalar = await import(pathToFileURL(join(folder, "dist/runtime/node.js")).href);
  await scalar.init(readFileSync(scalarModule));
  return scalar;
}

function checkScenes(Index) {
  return [0, 1, 40, 300, 1500].flatMap((count) => [0, 1, 2, 3].map((variant) => {
    const between = brute.seeded(count + variant);
    const [reach, touching, layered] = [5 + 3 * Math.floor(Math.sqrt(count)), variant < 2, variant % 2 === 1];
    const items = brute.randomItems(between, count, reach, layered);
    const index = new Index({ touching, ...(layered && { capacity: 5, cellSize: 3 }) });
    insertAll(index, items);
    return checkQueries(index, items, { between, reach, touching, rounds: 15 });
  }));
}

/** Half in bulk, and half one by one. */
function insertAll(index, items) {
  const half = items.length >> 1;
  brute.insertAll(index, items.slice(0, half));
  for (const { id, box, category, mask } of items.slice(half)) assert.ok(index.insert(id, ...box, category, mask));
}

for (const kind of ["SpatialHash", "Quadtree"]) {
  test(`${kind} answers every query as brute force does`, async (t) => {
    assert.equal(new runtime[kind]().statistics().simd, true);
    const answers = checkScenes(runtime[kind]);

    const skip = !existsSync(scalarModule) && "scripts/web has not built the scalar module";
    await t.test("and as the scalar path does, in the same order", { skip }, async () => {
      const scalar = await loadScalar();
      assert.equal(new scalar[kind]().statistics().simd, false);
      assert.deepEqual(checkScenes(scalar[kind]), answers);

      const items = brute.randomItems(brute.seeded(5), 40_000, 900, false);
      const [ours, theirs] = [new runtime[kind](), new scalar[kind]()].map((index) => {
        brute.insertAll(index, items);
        return index.findPairs().array;
      });
      assert.ok(ours.length > 10_000);
      assert.deepEqual(ours, theirs);
    });
  });

  test(`${kind} writes into the results that it is given, and leaves all others alone`, () => {
    const index = new runtime[kind]();
    index.insertMany(new Float32Array([0, 0, 2, 2, 1, 1, 5, 5, 9, 9, 9, 9]), { count: 2, category: 4 });
    const kept = index.queryPoint(1, 1, { mask: 4 });
    const [ids, hits, neighbors, pairs, hit] = [new IdList(), new HitList(), new NeighborList(), new PairList(), {}];
    assert.equal(index.queryCircle(4, 4, 1, { out: ids }), ids);
    assert.equal(index.raycastAll(9, 4, 1, 4, { out: hits }), hits);
    assert.equal(index.nearest(9, 5, 1, { out: neighbors }), neighbors);
    assert.equal(index.findPairs(pairs), pairs);
    assert.equal(index.castBox(8, 3, 9, 4, -6, 0, { out: hit }), hit);

    // The module's memory grows, and the index's is used again.
    index.dispose();
    brute.insertAll(new runtime[kind](), brute.randomItems(brute.seeded(1), 100, 10, true));
    new SpatialHash().reserve(500_000);
    assert.deepEqual([...kept].sort(), [0, 1]);
    assert.deepEqual([[...ids], [...neighbors], [...pairs]], [[1], [{ id: 1, distance: 4 }], [[0, 1]]]);
    assert.deepEqual([hit, ...hits], Array(2).fill({ id: 1, fraction: 0.5, normalX: 1, normalY: 0 }));
    assert.throws(() => ids.get(1), RangeError);
  });
}

test("pairs between two indexes of any kinds are those of brute force", () => {
  const between = brute.seeded(2);
  for (const First of [SpatialHash, Quadtree]) {
    for (const Second of [SpatialHash, Quadtree]) {
      for (const touching of [true, false]) {
        const [few, many] = [200, 600].map((count) => brute.randomItems(between, count, 50, touching));
        const [first, second] = [new First({ touching }), new Second()];
        insertAll(first, few);
        insertAll(second, many);
        assert.deepEqual(sortedPairs(first.findPairs(second)), brute.pairs(few, many, touching));
        assert.deepEqual(sortedPairs(second.findPairs(first, new PairList())), brute.pairs(many, few, touching));
        assert.deepEqual(sortedPairs(first.findPairs(first)), brute.pairs(few, few, touching));
      }
    }
  }
});

test("a hash is right after it is refilled, and after its layers change", () => {
  const between = brute.seeded(3);
  const hash = new SpatialHash();
  for (const count of [500, 30, 900]) {
    const items = brute.randomItems(between, count, 60, count === 30);
    hash.clear();
    assert.equal(brute.insertAll(hash, items), count);
    hash.prepare();
    for (const item of items.slice(0, 20)) assert.ok(hash.setLayers(item.id, (item.category = 2), (item.mask = 3)));
    assert.equal(hash.setLayers(5000, 1), false);
    checkQueries(hash, items, { between, reach: 60, touching: true, rounds: 10 });
  }
});

test("a changing count takes just that many boxes of a large array", () => {
  const hash = new SpatialHash();
  const boxes = new Float32Array(4 * 6000);
  for (const [frame, count] of [5000, 5003, 4900, 5600, 2000, 6000, 0].entries()) {
    for (let i = 0; i < 6000; i++) boxes.set([i, frame, i, frame], 4 * i);
    hash.clear();
    assert.equal(hash.insertMany(boxes, { count }), count);
    const expected = Array.from({ length: count }, (_, id) => ({ id, distance: id }));
    assert.deepEqual([...hash.nearest(0, frame, 6000)], expected);
  }
});

test("a tree is right after every kind of change, and refuses stale handles", () => {
  const between = brute.seeded(4);
  const tree = new Quadtree({ bounds: { minX: -40, minY: -40, maxX: 40, maxY: 40 }, capacity: 8, maxDepth: 6 });
  const handlesOf = (some) => Float64Array.from(some, ({ handle }) => handle);
  const moved = (item) => (item.box = brute.randomBox(between, 60));
  tree.reserve(100);
  for (let round = 0; round < 3; round++) {
    const items = brute.randomItems(between, 500, 60, true);
    for (const [i, handle] of brute.insertAll(tree, items).entries()) items[i].handle = handle;

    const boxes = new Float32Array(4 * 400);
    for (const item of items.filter(({ id }) => id < 400)) boxes.set(moved(item), 4 * item.id);
    assert.equal(tree.update(boxes), 0);
    for (const item of items.slice(0, 50)) assert.ok(tree.move(item.handle, ...moved(item)));
    assert.equal(tree.moveMany(handlesOf(items), new Float32Array(items.slice(0, 99).flatMap(moved)), 99), 99);
    for (const item of items.slice(-50)) assert.ok(tree.setLayers(item.handle, (item.category = 2), (item.mask = 3)));

    const gone = items.splice(100, 150);
    assert.ok(tree.remove(gone[0].handle));
    assert.equal(tree.removeMany(handlesOf(gone)), 149);
    for (const item of gone.slice(0, 70)) items.push({ ...item, handle: tree.insert(item.id, ...item.box, 1, 1) });
    for (const item of items.slice(-70)) item.category = item.mask = 1;
    for (const { handle } of gone) {
      const results = [tree.get(handle), tree.move(handle, 0, 0, 1, 1), tree.setLayers(handle, 1), tree.remove(handle)];
      assert.deepEqual(results, [null, false, false, false]);
    }
    for (const { handle, id, box: [minX, minY, maxX, maxY], category, mask } of items) {
      assert.deepEqual(tree.get(handle), { id, minX, minY, maxX, maxY, category, mask });
    }
    checkQueries(tree, items, { between, reach: 60, touching: true, rounds: 15 });
    tree.clear();
    assert.equal(tree.moveMany(handlesOf(items), new Float32Array(4 * items.length)), 0);
  }
});

test("a tracker gives the differences between frames", () => {
  const between = brute.seeded(6);
  const tracker = new PairTracker();
  const without = (pairs, others) => pairs.filter((p) => !others.some((q) => brute.byPair(p, q) === 0));
  let previous = [];
  for (let frame = 0; frame < 20; frame++) {
    const given = Array.from({ length: between(0, 300) }, () => [between(0, 20), 0xffffffff - between(0, 20)]);
    const list = new PairList();
    for (const pair of given) list.push(...pair);
    tracker.update(frame % 2 ? list : new Uint32Array(given.flat()));

    const current = sortedPairs(new Map(given.map((pair) => [String(pair), pair])).values());
    assert.deepEqual([...tracker.current], current);
    assert.deepEqual([...tracker.began], without(current, previous));
    assert.deepEqual([...tracker.ended], without(previous, current));
    assert.ok(current.every(([a, b]) => tracker.has(a, b) && !tracker.has(b, a)));
    previous = current;
  }
  tracker.clear();
  assert.equal(tracker.current.length, 0);
  tracker.update(new Uint32Array());
  assert.equal(tracker.ended.length, 0);
});
