// Seeded scenes, and the answers to the indexes' queries by looking at every item, as docs/spatial.md defines them.
// An item is { id, box: [minX, minY, maxX, maxY], category, mask }.

/** Gives a function that draws a whole number from `low` to `high`. */
export function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b9) | 1;
  return (low, high) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return low + ((state >>> 0) % (high - low + 1));
  };
}

/** Whole numbers, so that many boxes only touch. Some are points or lines, and a few are long. */
export function randomBox(between, reach) {
  const [x, y] = [between(-reach, reach), between(-reach, reach)];
  const side = () => between(0, between(0, 60) === 0 ? reach : 4);
  return [x, y, x + side(), y + side()];
}

export function randomItems(between, count, reach, layered) {
  const bits = () => [0, 1, 2, 3, 0x80000000, 0xffffffff][between(0, 5)];
  return Array.from({ length: count }, (_, i) => ({
    id: i % 50 === 7 ? 0xffffffff - i : i,
    box: randomBox(between, reach),
    category: layered ? bits() : 1,
    mask: layered ? bits() : 0xffffffff,
  }));
}

export function insertAll(index, items) {
  const column = (name) => Uint32Array.from(items, (item) => item[name]);
  const boxes = new Float32Array(items.flatMap(({ box }) => box));
  return index.insertMany(boxes, { ids: column("id"), category: column("category"), mask: column("mask") });
}

export const byValue = (a, b) => a - b;
export const byPair = (p, q) => p[0] - q[0] || p[1] - q[1];

export function select(items, { mask, filter }) {
  return items.filter(({ id, category }) => (mask === undefined || category & mask) && (!filter || filter(id)));
}

export function overlap(a, b, touching) {
  if (touching) return a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3];
  return a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
}

export function distance(x, y, box) {
  const [dx, dy] = [Math.max(box[0] - x, 0, x - box[2]), Math.max(box[1] - y, 0, y - box[3])];
  return Math.sqrt(dx * dx + dy * dy);
}

export function overlapsCircle(box, x, y, radius, touching) {
  const rounded = Math.fround(distance(x, y, box));
  return touching ? rounded <= radius : rounded < radius || overlap([x, y, x, y], box, false);
}

export function nearest(items, x, y, count) {
  const all = items.map(({ id, box }) => ({ id, distance: Math.fround(distance(x, y, box)) }));
  return all.sort((a, b) => a.distance - b.distance || a.id - b.id).slice(0, count);
}

/** Within `items` if there are no `others`. */
export function pairs(items, others, touching) {
  const found = [];
  for (const a of items) {
    for (const b of others ?? items) {
      const meet = a.category & b.mask && b.category & a.mask;
      if (meet && (others || a.id < b.id) && overlap(a.box, b.box, touching)) found.push([a.id, b.id]);
    }
  }
  return found.sort(byPair);
}

function rayHit({ id, box }, x, y, toX, toY) {
  if (!overlap(box, [Math.min(x, toX), Math.min(y, toY), Math.max(x, toX), Math.max(y, toY)], true)) return [];
  if (overlap(box, [x, y, x, y], true)) return [{ id, fraction: 0, normalX: 0, normalY: 0 }];
  const slab = (from, to, min, max) =>
    from === to ? [0, 1] : [(min - from) / (to - from), (max - from) / (to - from)].sort(byValue);
  const [[enterX, leaveX], [enterY, leaveY]] = [slab(x, toX, box[0], box[2]), slab(y, toY, box[1], box[3])];
  const enter = Math.max(enterX, enterY);
  if (enter > Math.min(leaveX, leaveY)) return [];
  const [normalX, normalY] = enterX >= enterY ? [Math.sign(x - toX), 0] : [0, Math.sign(y - toY)];
  return [{ id, fraction: Math.fround(enter), normalX, normalY }];
}

export function rayHits(items, ...ray) {
  return items.flatMap((item) => rayHit(item, ...ray)).sort((a, b) => a.fraction - b.fraction || a.id - b.id);
}

function boxContact({ id, box }, moving, dx, dy) {
  const overlapTimes = (axis, step) => {
    const [low, high] = [box[axis] - moving[axis + 2], box[axis + 2] - moving[axis]];
    if (step !== 0) return [low / step, high / step].sort(byValue);
    return low < 0 && high > 0 ? [-Infinity, Infinity] : [Infinity, -Infinity];
  };
  const [[enterX, leaveX], [enterY, leaveY]] = [overlapTimes(0, dx), overlapTimes(1, dy)];
  const [time, leave] = [Math.max(enterX, enterY), Math.min(leaveX, leaveY)];
  if (time >= leave || time >= 1 || leave <= 0) return [];
  if (time < 0) return [{ id, time: -1, atCorner: false, normalX: 0, normalY: 0 }];
  const [normalX, normalY] = enterX > enterY ? [-Math.sign(dx), 0] : [0, -Math.sign(dy)];
  return [{ id, time, atCorner: enterX === enterY, normalX, normalY }];
}

/** The first contact of a box whose corners are whole numbers. Its `time` is -1 if it starts in overlap. */
export function castBox(items, moving, dx, dy) {
  const contacts = items.flatMap((item) => boxContact(item, moving, dx, dy));
  return contacts.sort((a, b) => a.time - b.time || a.atCorner - b.atCorner || a.id - b.id)[0];
}

/** How near a point comes to a box on its way. The distance is convex, so a ternary search finds that. */
export function closestApproach(box, x, y, dx, dy) {
  const at = (time) => distance(x + dx * time, y + dy * time, box);
  let [low, high] = [0, 1];
  while (high - low > 1e-7) {
    const third = (high - low) / 3;
    if (at(low + third) < at(high - third)) high -= third;
    else low += third;
  }
  return at(low);
}
