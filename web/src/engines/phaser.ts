// `inlay-atlas/phaser`: draws the meshes of an atlas in Phaser 4.2 or later, with WebGL.

import type Phaser from "phaser";

import type { MeshFrame } from "./mesh_frame.js";

/**
 * Adds a `Mesh2D` to the scene if the frame has a mesh, and otherwise an `Image`. Either has its origin at the
 * frame's pivot, and is placed at 0,0.
 * @param key The key under which the atlas was loaded.
 */
export function spriteOf(
  scene: Phaser.Scene,
  key: string,
  name: string,
): Phaser.GameObjects.Mesh2D | Phaser.GameObjects.Image {
  if (!scene.textures.get(key).has(name)) throw new Error(`The atlas "${key}" has no sprite named "${name}"`);
  const { customData, source, sourceIndex } = scene.textures.getFrame(key, name);
  const { vertices, verticesUV, triangles, sourceSize, anchor = { x: 0.5, y: 0.5 } } = customData as MeshFrame;
  if (!vertices) return scene.add.image(0, 0, key, name);
  if (!scene.add.mesh2d) throw new Error(`"${name}" is a mesh, which needs Phaser 4.2; upgrade, or pack without them`);

  const [left, top] = [anchor.x * sourceSize.w, anchor.y * sourceSize.h];
  const corners = vertices.flatMap(([x, y], index) => {
    const [u, v] = verticesUV[index] as [number, number];
    return [x - left, y - top, u / source.width, v / source.height];
  });
  return scene.add.mesh2d(0, 0, key, corners, triangles.flatMap((each) => [...each, sourceIndex]), true);
}
