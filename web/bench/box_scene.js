// The `uniform` scene of scenes/boxes/box_scenes.cpp, bit for bit.

/**
 * SplitMix64, as a function that draws a whole number from `low` to `high`.
 * @param {bigint} state
 * @returns {(low: number, high: number) => number}
 */
function seededRandom(state) {
  return (low, high) => {
    let bits = (state = BigInt.asUintN(64, state + 0x9e3779b97f4a7c15n));
    bits = BigInt.asUintN(64, (bits ^ (bits >> 30n)) * 0xbf58476d1ce4e5b9n);
    bits = BigInt.asUintN(64, (bits ^ (bits >> 27n)) * 0x94d049bb133111ebn);
    return low + Number((bits ^ (bits >> 31n)) % BigInt(high - low + 1));
  };
}

/** Boxes of 1x1, evenly spread. Each goes one way for 32 frames, and then back. */
export class UniformScene {
  /** `x, y, dx, dy` for each box. */
  #movers;

  /** @param {number} count */
  constructor(count) {
    const between = seededRandom(1n);
    const half = 384 * Math.floor(Math.sqrt(count));
    const draw = (/** @type {number} */ limit) => between(-limit, limit) / 256;
    this.#movers = new Float32Array(4 * count).map((_, i) => draw(i % 4 < 2 ? half : 32));
    /** `minX, minY, maxX, maxY` for each box. */
    this.boxes = new Float32Array(4 * count);
  }

  /** @param {number} frame */
  moveTo(frame) {
    const time = Math.min(frame % 64, 64 - (frame % 64));
    const movers = this.#movers;
    const boxes = this.boxes;
    for (let i = 0; i < boxes.length; i += 4) {
      const x = movers[i] + time * movers[i + 2];
      const y = movers[i + 1] + time * movers[i + 3];
      boxes[i] = x;
      boxes[i + 1] = y;
      boxes[i + 2] = x + 1;
      boxes[i + 3] = y + 1;
    }
    return boxes;
  }
}
