// A frame of the `uniform` scene (move, rebuild, all pairs) in `inlay-atlas/runtime` and in flatbush.
// After scripts/web: node web/bench/runtime.js [COUNT [SECONDS]]

import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import Flatbush from "flatbush";

import { staged } from "../build/paths.js";
import { UniformScene } from "./box_scene.js";

const entry = pathToFileURL(join(staged, "dist/runtime/node.js"));
const { init, PairList, Quadtree, SpatialHash } = await import(entry.href);

/** @typedef {{ length: number, array: Uint32Array }} Pairs */
/** @typedef {(boxes: Float32Array) => Pairs} Frame */

const count = Number(process.argv[2] ?? 100_000);
const seconds = Number(process.argv[3] ?? 2);
const scene = new UniformScene(count);

/** @returns {Frame} */
function hashFrame() {
  const hash = new SpatialHash();
  const pairs = new PairList();
  return (boxes) => {
    hash.clear();
    hash.insertMany(boxes);
    return hash.findPairs(pairs);
  };
}

/** @returns {Frame} */
function treeFrame() {
  const tree = new Quadtree();
  const pairs = new PairList();
  tree.insertMany(scene.moveTo(0));
  return (boxes) => {
    tree.update(boxes);
    return tree.findPairs(pairs);
  };
}

/** @param {number} nodeSize @returns {Frame} */
function flatbushFrame(nodeSize) {
  const pairs = { length: 0, array: new Uint32Array(4 * count) };
  let a = 0;
  // A filter that rejects everything spares flatbush its arrays of results.
  const collect = (/** @type {number} */ b) => {
    if (a < b) {
      pairs.array[2 * pairs.length] = a;
      pairs.array[2 * pairs.length++ + 1] = b;
    }
    return false;
  };
  return (boxes) => {
    const tree = new Flatbush(count, nodeSize, Float32Array);
    for (let i = 0; i < boxes.length; i += 4) tree.add(boxes[i], boxes[i + 1], boxes[i + 2], boxes[i + 3]);
    tree.finish();
    pairs.length = 0;
    for (a = 0; a < count; a++) {
      tree.search(boxes[4 * a], boxes[4 * a + 1], boxes[4 * a + 2], boxes[4 * a + 3], collect);
    }
    return pairs;
  };
}

/** @param {Pairs} pairs */
function sortedKeys({ length, array }) {
  return new Float64Array(length).map((_, i) => array[2 * i] * count + array[2 * i + 1]).sort();
}

/**
 * The median time of a frame in ms, once it has warmed up, and the pairs of one frame.
 * @param {string} name @param {Frame} frame
 */
function measure(name, frame) {
  const times = [];
  for (const start = performance.now(); times.length < 4 || performance.now() - start < 1000 * seconds;) {
    const before = performance.now();
    frame(scene.moveTo(times.length));
    times.push(performance.now() - before);
  }
  const warm = times.slice(times.length / 4).sort((x, y) => x - y);
  return { name, time: warm[warm.length >> 1], least: warm[0], pairs: sortedKeys(frame(scene.moveTo(17))) };
}

await init();
const ours = [measure("SpatialHash", hashFrame()), measure("Quadtree", treeFrame())];
const peers = [4, 6, 8, 12, 16, 32].map((size) => measure(`flatbush, node size ${size}`, flatbushFrame(size)));
const bestPeer = Math.min(...peers.map(({ time }) => time));

console.log(`uniform, ${count} boxes, ${peers[0].pairs.length} pairs\n`);
console.log("| Index | Median frame, ms | Fastest frame, ms | Speed over the best flatbush |\n|---|---|---|---|");
for (const { name, time, least, pairs } of [...ours, ...peers]) {
  assert.deepEqual(pairs, peers[0].pairs, `${name} gives other pairs`);
  console.log(`| ${name} | ${time.toFixed(2)} | ${least.toFixed(2)} | ${(bestPeer / time).toFixed(1)}x |`);
}
