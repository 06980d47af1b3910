// What the run-time library does with bad arguments, unruly filters, and too little memory.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";

import * as brute from "./support/brute_force.js";
import { importInstalled, project } from "./support/project.js";
import { checkQueries } from "./support/runtime_queries.js";

const runtime = await importInstalled("inlay-atlas/runtime");
const { AtlasCache, IdList, init, packRects, PairTracker, Quadtree, SpatialHash } = runtime;

const notNumbers = ["1", null, 1n, { valueOf: () => 1 }];
const badCounts = [-1, 0.5, NaN, Infinity, 2 ** 53, ...notNumbers];
const badArrays = [[0, 0, 1, 1], new Uint8Array(64), new ArrayBuffer(64), null];
const refuses = (call) => assert.throws(call, /^(Type|Range)Error: .* must /);

function filled(Index) {
  const between = brute.seeded(1);
  const items = brute.randomItems(between, 300, 40, true);
  const index = new Index();
  brute.insertAll(index, items);
  const checkUnharmed = () => checkQueries(index, items, { between, reach: 40, touching: true, rounds: 5 });
  return { index, checkUnharmed };
}

/** Runs a module in another Node, and returns what it printed. */
function runWithFlags(flags, source) {
  const prelude = 'import * as inlay from "inlay-atlas/runtime"; await inlay.init();';
  const args = [...flags, "--input-type=module", "--eval", prelude + source];
  const { stdout, stderr } = spawnSync(process.execPath, args, { cwd: project, encoding: "utf8", timeout: 60_000 });
  assert.equal(stderr, "");
  return stdout;
}

test("nothing works before init, which can be tried again", async () => {
  for (const Type of [SpatialHash, Quadtree, PairTracker, AtlasCache]) assert.throws(() => new Type(), /await init/);
  assert.throws(() => packRects([]), /await init/);
  await assert.rejects(init(new Uint8Array(8)), WebAssembly.CompileError);
  await Promise.all([init(), init()]);
  assert.equal(new SpatialHash().size, 0);
});

for (const Index of [SpatialHash, Quadtree]) {
  test(`${Index.name} throws for bad ids, layers, counts and arrays`, () => {
    const { index, checkUnharmed } = filled(Index);
    const boxes = new Float32Array(8);
    for (const bad of [...badCounts, 2 ** 32]) {
      refuses(() => index.insert(bad, 0, 0, 1, 1));
      refuses(() => index.reserve(bad));
      refuses(() => index.nearest(0, 0, bad));
      refuses(() => index.insertMany(boxes, { count: bad }));
      if (bad === -1) continue;
      refuses(() => index.insert(1, 0, 0, 1, 1, bad));
      refuses(() => index.insertMany(boxes, { mask: bad }));
      refuses(() => index.queryPoint(0, 0, { mask: bad }));
    }
    for (const bad of [...notNumbers, undefined]) {
      refuses(() => index.insert(1, 0, 0, 1, bad));
      refuses(() => index.castCircle(0, 0, bad, 1, 1));
    }
    for (const bad of [...badArrays, new Float32Array(7)]) refuses(() => index.insertMany(bad));
    for (const name of ["ids", "category", "mask"]) {
      for (const bad of [...badArrays, new Uint32Array(1)]) refuses(() => index.insertMany(boxes, { [name]: bad }));
    }
    refuses(() => index.insertMany(boxes, { count: 3 }));
    refuses(() => index.raycastAll(0, 0, 9, 9, { out: new IdList() }));
    refuses(() => index.raycast(0, 0, 9, 9, { filter: 5 }));
    refuses(() => index.findPairs([]));
    assert.equal(index.nearest(0, 0, 2 ** 31 - 1).length, 300);
    checkUnharmed();
  });

  test(`${Index.name} leaves out boxes that are not valid, and finds nothing by them`, () => {
    const { index, checkUnharmed } = filled(Index);
    for (const bad of [NaN, Infinity, -Infinity, 1e39]) {
      for (const box of [[bad, 0, 9, 9], [0, 0, 9, bad], [9, 0, 0, 9]]) {
        assert.ok(!index.insert(1, ...box));
        index.insertMany(new Float32Array(box));
        assert.deepEqual([index.queryBox(...box).length, index.castBox(...box, 1, 1)], [0, null]);
      }
      const lists = [index.queryCircle(0, 0, bad), index.nearest(bad, 0), index.raycastAll(0, 0, bad, 0)];
      assert.deepEqual(lists.map(({ length }) => length), [0, 0, 0]);
      const hits = [index.raycast(bad, 0, 0, 0), index.castCircle(0, 0, 9, bad, 0), index.castCircle(0, 0, -1, 9, 9)];
      assert.deepEqual(hits, [null, null, null]);
    }
    checkUnharmed();
  });

  test(`a filter of a ${Index.name} may query or throw, but not change or dispose of it`, () => {
    const { index, checkUnharmed } = filled(Index);
    const queries = [
      (filter) => [...index.queryBox(-40, -40, 40, 40, { filter })],
      (filter) => [...index.nearest(0, 0, 9, { filter })],
      (filter) => [...index.raycastAll(-40, -40, 40, 40, { filter })],
      (filter) => index.castBox(-60, 0, -50, 9, 99, 0, { filter }),
    ];
    const changes = [
      () => index.clear(), () => index.insert(1, 0, 0, 1, 1), () => index.insertMany(new Float32Array(4)),
      () => index.reserve(9999), () => index.setLayers(1, 1), () => index.dispose(),
    ];
    for (const query of queries) {
      const nested = (id) => (queries.forEach((inner) => inner((other) => other < 9)), id % 2);
      assert.deepEqual(query(nested), query((id) => id % 2));
      for (const change of changes) assert.throws(() => query(change), /by its own query's filter/);
      assert.throws(() => query(() => assert.fail("mine")), /mine/);
      const endless = () => query(endless);
      assert.throws(endless, /16 deep/);
    }
    checkUnharmed();

    const disposing = { get mask() { return index.dispose(); } };
    assert.throws(() => index.queryPoint(0, 0, disposing), /has been disposed/);
  });
}

test("a tree refuses numbers that are not its handles, and arrays that are too short", () => {
  const { index, checkUnharmed } = filled(Quadtree);
  const handle = index.insert(1, 0, 0, 1, 1);
  const strangers = [0, -1, 1, NaN, Infinity, 1e300, 2 ** 53, handle + 1, new Quadtree().insert(1, 0, 0, 1, 1)];
  for (const bad of strangers) assert.deepEqual([index.get(bad), index.remove(bad)], [null, false]);
  assert.equal(index.removeMany(new Float64Array(strangers)), 0);
  assert.equal(index.move(handle, NaN, 0, 1, 1), false);
  assert.equal(index.update(new Float32Array(4).fill(NaN)), 1);
  for (const bad of notNumbers) refuses(() => index.remove(bad));
  for (const bad of badArrays) refuses(() => index.removeMany(bad));
  refuses(() => index.moveMany(new Float64Array(2), new Float32Array(4)));
  refuses(() => index.insertMany(new Float32Array(8), { out: new Float64Array(1) }));
  refuses(() => new Quadtree({ maxDepth: 31 }));
  assert.ok(index.remove(handle));
  checkUnharmed();
});

test("the cache, the tracker and packing throw for bad numbers and arrays", () => {
  const [cache, tracker] = [new AtlasCache({ border: 2 }), new PairTracker()];
  for (const bad of badCounts) {
    for (const call of ["find", "peek", "delete", "pin", "unpin", "evictUnused", "setMaxSize"]) {
      refuses(() => cache[call](bad));
    }
    refuses(() => cache.insert(1, bad, 1));
    refuses(() => cache.tryInsert(bad, 1, 1));
    refuses(() => new AtlasCache({ padding: bad }));
    refuses(() => tracker.has(1, bad));
    refuses(() => packRects([{ width: 1, height: bad }]));
    refuses(() => packRects([], { border: bad }));
  }
  for (const bad of badArrays) refuses(() => cache.findMany(bad));
  for (const bad of [...badArrays, new Uint32Array(3)]) refuses(() => tracker.update(bad));
  refuses(() => cache.findMany(new Float64Array([-1])));
  refuses(() => cache.findMany(new Uint32Array(2), new Int32Array(9)));
  refuses(() => cache.insertMany(new Uint32Array(2), new Int32Array(3)));
  refuses(() => packRects(new Int32Array(3)));
  refuses(() => packRects([], { strategy: "best" }));

  const extremes = new Int32Array([-(2 ** 31), 5, 2 ** 31 - 1, 2 ** 31 - 1]);
  cache.insertMany(new Uint32Array([1, 2]), extremes);
  assert.equal(cache.size, 0);
  cache.validate();
  assert.throws(() => packRects(extremes), /^RangeError: rectangle 0 .* is empty/);
  assert.throws(() => packRects([{ width: 3000, height: 1 }]), /^RangeError: rectangle 0 .* does not fit/);
  for (const options of [{ maxAspect: NaN }, { padding: 1e9 }, { border: 1e9 }]) {
    assert.throws(() => packRects([{ width: 1, height: 1 }], options), RangeError);
  }
});

test("every call after dispose throws", () => {
  const [boxes, handles, keys] = [new Float32Array(4), new Float64Array(1), new Uint32Array(2)];
  const queries = {
    queryBox: [0, 0, 1, 1], queryPoint: [0, 0], queryCircle: [0, 0, 1], nearest: [0, 0], raycast: [0, 0, 1, 1],
    raycastAll: [0, 0, 1, 1], castBox: [0, 0, 1, 1, 1, 1], castCircle: [0, 0, 1, 1, 1], insert: [1, 0, 0, 1, 1],
    insertMany: [boxes], setLayers: [1, 1],
  };
  const treeChanges = { move: [1, 0, 0, 1, 1], moveMany: [handles, boxes], update: [boxes], removeMany: [handles] };
  const cases = [
    [SpatialHash, queries],
    [Quadtree, { ...queries, ...treeChanges }],
    [PairTracker, { update: [keys], has: [1, 2] }],
    [AtlasCache, { insert: [1, 1, 1], tryInsert: [1, 1, 1], findMany: [keys], insertMany: [keys, new Int32Array(4)] }],
  ];
  const namesIn = (prototype) =>
    prototype === Object.prototype ? [] : [...Reflect.ownKeys(prototype), ...namesIn(Object.getPrototypeOf(prototype))];
  for (const [Type, args] of cases) {
    const object = new Type();
    object.dispose();
    object.dispose();
    for (const name of namesIn(Type.prototype).filter((name) => name !== "constructor" && name !== "dispose")) {
      const call = () => object[name](...(args[name] ?? (name === "findPairs" ? [] : [1])));
      assert.throws(call, new RegExp(`This ${Type.name} has been disposed`), name);
    }
    if (args.queryBox) assert.throws(() => new SpatialHash().findPairs(object), /has been disposed/);
  }
});

test("running out of memory is a clear error, which costs only the object that was in use", () => {
  const printed = runWithFlags(["--wasm-max-mem-pages=512"], `
    const report = (call) => { try { call(); } catch (error) { console.log(String(error)); } };
    const bystander = new inlay.Quadtree();
    bystander.insert(7, 0, 0, 1, 1);
    for (const Index of [inlay.SpatialHash, inlay.Quadtree]) {
      const crowded = new Index();
      crowded.insertMany(new Float32Array(4 * 20_000));
      report(() => crowded.findPairs());
      report(() => crowded.size);
      report(() => new Index().reserve(50_000_000));
    }
    report(() => bystander.insertMany(new Float32Array(4 * 3_000_000)));
    report(() => inlay.packRects(new Int32Array(2 * 900_000).fill(1)));
    bystander.validate();
    new inlay.SpatialHash().reserve(100_000);
    console.log(...bystander.queryPoint(0, 0));`);
  const kinds = printed.trim().split("\n").map((line) => /ran out of memory|was lost|^7$/.exec(line)?.[0] ?? line);
  const [ranOut, lost] = ["ran out of memory", "was lost"];
  assert.deepEqual(kinds, [ranOut, lost, ranOut, ranOut, lost, ranOut, ranOut, ranOut, "7"]);
});

test("objects that are never disposed are freed once they have been collected", () => {
  const printed = runWithFlags(["--wasm-max-mem-pages=512", "--expose-gc"], `
    for (let i = 0; i < 12; i++) {
      new inlay.SpatialHash().reserve(150_000);
      gc();
      await new Promise((resolve) => setTimeout(resolve));
    }
    console.log("done");`);
  assert.equal(printed, "done\n");
});

test("a frame makes no garbage", () => {
  const printed = runWithFlags(["--min-semi-space-size=64", "--no-concurrent-recompilation", "--expose-gc"], `
    const [hash, tree, tracker] = [new inlay.SpatialHash(), new inlay.Quadtree(), new inlay.PairTracker()];
    const [cache, keys, entries] = [new inlay.AtlasCache(), new Uint32Array(4), new Int32Array(20)];
    const boxes = new Float32Array(80).map((_, i) => (i >> 2) + (i & 2));
    const [pairs, near, sight] = [new inlay.PairList(), { out: new inlay.IdList() }, { mask: 1, out: {} }];
    const handles = tree.insertMany(boxes);
    function frame() {
      hash.clear();
      hash.insertMany(boxes);
      tree.update(boxes);
      tree.moveMany(handles, boxes, 5);
      tracker.update(hash.findPairs(tree, pairs));
      hash.queryCircle(5, 5, 3, near);
      tree.raycast(0, 9, 30, 9, sight);
      cache.beginFrame();
      cache.findMany(keys, entries);
      cache.drainEvents();
    }
    for (let i = 0; i < 20_000; i++) frame();
    gc();
    const before = process.memoryUsage().heapUsed;
    for (let i = 0; i < 10_000; i++) frame();
    console.log((process.memoryUsage().heapUsed - before) / 10_000);`);
  // The smallest object has 16 bytes.
  assert.ok(Math.abs(Number.parseFloat(printed)) < 12, `${printed} bytes a frame`);
});
