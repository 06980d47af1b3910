// Every query of the run-time library's indexes, against brute force.

import assert from "node:assert/strict";

import * as brute from "./brute_force.js";

const sortedIds = (list) => [...list].sort(brute.byValue);
export const sortedPairs = (list) => [...list].sort(brute.byPair);

function checkCastBox(hit, expected) {
  assert.equal(hit === null, expected === undefined);
  if (hit === null) return;
  assert.deepEqual([hit.id, hit.normalX, hit.normalY], [expected.id, expected.normalX, expected.normalY]);
  assert.ok(Math.abs(hit.fraction - Math.max(expected.time, 0)) < 1e-4);
}

/** The circle enters nothing on the free part of its way, and there rests against what it hit. */
function checkCastCircle(hit, items, [x, y, radius, dx, dy]) {
  const slack = 1e-3;
  const hitBox = hit && items.find(({ id }) => id === hit.id).box;
  if (hit?.normalX === 0 && hit.normalY === 0) {
    assert.ok(hit.fraction === 0 && brute.distance(x, y, hitBox) < radius);
    return;
  }
  const [freeX, freeY] = [dx, dy].map((step) => step * (hit?.fraction ?? 1));
  for (const { box } of items) {
    if (brute.distance(x, y, box) > radius + Math.hypot(freeX, freeY)) continue;
    assert.ok(brute.closestApproach(box, x, y, freeX, freeY) > radius - slack);
  }
  if (hit === null) return;
  assert.ok(Math.abs(brute.distance(x + freeX, y + freeY, hitBox) - radius) < slack);
  assert.ok(brute.distance(x + freeX - radius * hit.normalX, y + freeY - radius * hit.normalY, hitBox) < slack);
  assert.ok(hit.normalX * dx + hit.normalY * dy <= 0);
}

/** Returns all that the index answered, in its own order. */
export function checkQueries(index, all, { between, reach, touching, rounds }) {
  const answers = [];
  const ask = (query, ...args) => {
    const answer = index[query](...args);
    answers.push(answer?.length === undefined ? answer : [...answer]);
    return answers.at(-1);
  };
  const selections = [{}, { mask: 2 }, { mask: ~1 }, { filter: (id) => id % 3 }, { mask: 1, filter: (id) => id > 9 }];

  for (let round = 0; round < rounds; round++) {
    const options = selections[round % selections.length];
    const items = brute.select(all, options);
    const idsWhere = (test) => sortedIds(items.filter(({ box }) => test(box)).map(({ id }) => id));
    const area = brute.randomBox(between, reach);
    const [x, y] = area;
    const [radius, count, dx, dy] = [between(1, 5), between(0, 80), between(-12, 12), between(-12, 12)];

    assert.deepEqual(sortedIds(ask("queryBox", ...area, options)), idsWhere((b) => brute.overlap(b, area, touching)));
    assert.deepEqual(sortedIds(ask("queryPoint", x, y, options)),
      idsWhere((box) => brute.overlap(box, [x, y, x, y], touching)));
    assert.deepEqual(sortedIds(ask("queryCircle", x, y, radius, options)),
      idsWhere((box) => brute.overlapsCircle(box, x, y, radius, touching)));
    assert.deepEqual(ask("nearest", x, y, count, options), brute.nearest(items, x, y, count));

    const ray = [x, y, x + 4 * dx, y + 4 * dy];
    const hits = brute.rayHits(items, ...ray);
    assert.deepEqual(ask("raycastAll", ...ray, options), hits);
    assert.deepEqual(ask("raycast", ...ray, options), hits[0] ?? null);

    const body = [x, y, x + radius, y + 1];
    checkCastBox(ask("castBox", ...body, dx, dy, options), brute.castBox(items, body, dx, dy));
    const circle = [x, y, radius / 2, dx, dy];
    checkCastCircle(ask("castCircle", ...circle, options), items, circle);
  }
  assert.deepEqual(sortedPairs(ask("findPairs")), brute.pairs(all, null, touching));
  assert.equal(index.size, all.length);
  index.validate();
  return answers;
}
