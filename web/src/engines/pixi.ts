// `inlay-atlas/pixi`: draws the meshes of an atlas in PixiJS 8.

import { Mesh, MeshGeometry, Sprite, type Spritesheet, Texture } from "pixi.js";

import type { MeshFrame } from "./mesh_frame.js";

/**
 * A `Mesh` if the frame has one, and otherwise a `Sprite`. Either has its origin at the frame's pivot.
 * @param sheet What `Assets.load` gave for the atlas. The frame may be on any of its pages.
 */
export function spriteOf(sheet: Spritesheet, name: string): Mesh | Sprite {
  const page = [sheet, ...sheet.linkedSheets].find((each) => Object.hasOwn(each.textures, name));
  if (!page) throw new Error(`The atlas has no sprite named "${name}"`);
  const frame = page.data.frames[name] as unknown as MeshFrame;
  const { vertices, verticesUV, triangles, sourceSize, anchor = { x: 0, y: 0 } } = frame;
  if (!vertices) return new Sprite(page.textures[name]);

  const source = page.textureSource;
  const [left, top] = [anchor.x * sourceSize.w, anchor.y * sourceSize.h];
  const positions = vertices.flatMap(([x, y]) => [(x - left) / source.resolution, (y - top) / source.resolution]);
  const geometry = new MeshGeometry({
    positions: new Float32Array(positions),
    uvs: new Float32Array(verticesUV.flatMap(([u, v]) => [u / source.pixelWidth, v / source.pixelHeight])),
    indices: new Uint32Array(triangles.flat()),
  });
  return new Mesh({ geometry, texture: new Texture({ source }) });
}
