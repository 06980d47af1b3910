// Where everything lies in an atlas. src/atlas/output/plan_json.cpp writes it.

/** An atlas at one scale. Lengths are in its pixels, from the top-left. */
export interface Plan<FrameType extends Frame = SourcedFrame> {
  scale: number;
  /** The area of the distinct sprites over that of the pages, from 0 to 1. */
  occupancy: number;
  pages: Page[];
  /** One for each sprite, in the natural order of their names. */
  frames: FrameType[];
  animations: Animation[];
}

export interface Page {
  /** Its key in `Atlas.files`. */
  file: string;
  width: number;
  height: number;
  /** The size of its file. */
  bytes: number;
  /** What it takes on the graphics card, with the mip levels that the file holds. */
  gpuBytes: number;
  /** Only for a lossy page that has lost something. PSNR is in dB, over premultiplied RGBA. */
  loss?: { psnr: number; maxError: number; worstSprite?: { name: string; psnr: number } };
}

export interface Frame {
  name: string;
  /** An index into `Plan.pages`. */
  page: number;
  /** Its rectangle as it lies on the page, without extrusion. */
  x: number;
  y: number;
  width: number;
  height: number;
  /** 1 if it is stored with a quarter turn clockwise, and -1 if counter-clockwise. */
  turns: 0 | 1 | -1;
  /** The columns and rows trimmed off the left and the top. */
  left: number;
  top: number;
  sourceWidth: number;
  sourceHeight: number;
  /** The id of its pixels' place. Duplicates have the same one. */
  region: number;
  /** How many of its trimmed pixels are fully transparent. They are counted only for a report. */
  clearPixels?: number;
  /** In fractions of the source size. */
  pivot?: [x: number, y: number];
  /** The border that keeps its thickness. */
  nineSlice?: [left: number, top: number, right: number, bottom: number];
  /** If it has one, only that says where its pixels are; its rectangle may hold parts of other sprites. */
  mesh?: { vertices: number; pieces: MeshPiece[] };
}

export interface SourcedFrame extends Frame {
  /** The name under which the data file has it. */
  label: string;
  /** Its name before any renaming, which is what rules match. */
  originalName: string;
  /** The file that it came from. */
  source: string;
}

/** From the untrimmed source to the page: `turns` quarter turns clockwise about the origin, and then `x` and `y`. */
export interface MeshPiece {
  turns: number;
  x: number;
  y: number;
  /** On the page: x and y of three corners for each triangle. */
  triangles: number[];
}

export interface Animation {
  name: string;
  /** Indices into `Plan.frames`, in forward order. */
  frames: number[];
  /** The mean rate, where frames have durations of their own. */
  fps: number;
  direction: "forward" | "reverse" | "ping-pong" | "reverse ping-pong";
  /** How many times it goes through its frames, or 0 for ever. There and back is two. */
  repeat: number;
  /** The frames in playing order, up to where that starts again, and the milliseconds of each. */
  cycle: number[];
  durations: number[];
  /** How many frames it shows before it stops, or 0 if it never does. */
  steps: number;
}
