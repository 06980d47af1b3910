type Point = [x: number, y: number];

/** What a frame of the `pixi` and `phaser` formats says of its mesh. A plain rectangle has no vertices. */
export interface MeshFrame {
  /** In the upright, untrimmed source. */
  vertices?: Point[];
  /** The same corners on the page, in pixels. */
  verticesUV: Point[];
  triangles: [number, number, number][];
  sourceSize: { w: number; h: number };
  anchor?: { x: number; y: number };
}
