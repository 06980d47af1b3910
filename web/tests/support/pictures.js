import { PNG } from "pngjs";

/** A PNG file of a disc of noise, so that it has margins, an outline and partial alpha. */
export function disc(seed, side) {
  const image = new PNG({ width: side, height: side });
  const next = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) >>> 24;
  for (let y = 0; y < side; y++) {
    for (let x = 0; x < side; x++) {
      if (Math.hypot(x - side / 2, y - side / 2) < 0.45 * side)
        image.data.set([next(), 4 * x, 4 * y, next() < 40 ? 128 : 255], 4 * (y * side + x));
    }
  }
  return PNG.sync.write(image);
}

/** Some sprites and an animation, by their paths. */
export function someArt(folder = "art") {
  const names = ["hero/walk_1", "hero/walk_2", "hero/walk_10", "rock", "1up & é"];
  return Object.fromEntries(names.map((name, index) => [`${folder}/${name}.png`, disc(index, 20 + 9 * index)]));
}
