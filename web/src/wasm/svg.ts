// The other side of src/image/svg/resvg_renderer.cpp.

import { initSync, Resvg } from "../../wasm/resvg.js";
import type { Memory } from "./memory.js";

export function svgHost(memory: Memory, resvgModule: () => WebAssembly.Module) {
  let isLoaded = false;

  function withDocument<T>(address: number, use: (document: InstanceType<typeof Resvg>) => T): T {
    try {
      if (!isLoaded) initSync(resvgModule());
      isLoaded = true;
      const document = new Resvg(memory.cString(address).slice(), { dpi: 96 });
      const result = use(document);
      document.free();
      return result;
    } catch (error) {
      // After a panic its memory cannot be trusted, so the next drawing gets a new instance.
      isLoaded = false;
      throw error;
    }
  }

  return {
    drawSvg(address: number, pixels: number, size: number): number {
      try {
        withDocument(address, (document) => {
          const image = document.render();
          memory.bytes(pixels, size).set(image.pixels);
          image.free();
        });
        return 0;
      } catch (error) {
        return memory.offer((error instanceof Error && error.message) || "it cannot be drawn");
      }
    },

    measureSvg(address: number, result: number): boolean {
      try {
        return withDocument(address, (document) => {
          const box = document.getBBox();
          if (box) memory.doubles(result, 4).set([box.x, box.y, box.width, box.height]);
          box?.free();
          return box !== undefined;
        });
      } catch {
        // Drawing it will give the reason.
        return false;
      }
    },
  };
}
