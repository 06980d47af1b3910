import assert from "node:assert/strict";
import test from "node:test";
import { pack, panelBorder, sprites } from "./support/art.js";
import { assertShows, open, step } from "./support/browser.js";

const names = Object.keys(sprites).map((name) => name.replace(".9", ""));

async function showMap(t, sprite, deviceScaleFactor) {
  const page = await open(t, { deviceScaleFactor });
  await page.evaluate(async ([sprite, names, step]) => {
    const maplibre = await import("/node_modules/maplibre-gl/dist/maplibre-gl.mjs");
    const container = document.body.appendChild(document.createElement("div"));
    container.style.cssText = "width: 640px; height: 64px";
    const style = { version: 8, sprite: location.href + sprite, sources: {}, layers: [] };
    window.map = new maplibre.Map({ container, style, zoom: 5, attributionControl: false, fadeDuration: 0 });
    await map.once("load");
    const features = names.map((name, index) => ({
      type: "Feature",
      properties: { name },
      geometry: { type: "Point", coordinates: map.unproject([index * step, 0]).toArray() },
    }));
    map.addLayer({
      id: "icons",
      type: "symbol",
      source: { type: "geojson", data: { type: "FeatureCollection", features } },
      layout: { "icon-image": ["get", "name"], "icon-anchor": "top-left", "icon-allow-overlap": true },
    });
    await map.once("idle");
  }, [sprite, names, step]);
  return page;
}

const imageIn = (page, name) => page.evaluate((name) => {
  const { data, pixelRatio, stretchX, stretchY } = map.getImage(name);
  return { width: data.width, pixels: [...data.data], pixelRatio, stretchX, stretchY };
}, name);

test("MapLibre draws the icons, and takes the stretch", async (t) => {
  pack("map/sprite", "--format maplibre");
  const page = await showMap(t, "map/sprite", 1);
  await assertShows(page, Object.values(sprites));
  const { stretchX, stretchY } = await imageIn(page, "panel");
  assert.deepEqual([stretchX, stretchY],
    [[[panelBorder.left, 16 - panelBorder.right]], [[panelBorder.top, 12 - panelBorder.bottom]]]);
});

test("MapLibre finds icons on a dense screen, whether or not they were made at 2x", async (t) => {
  for (const [flags, pixelRatio] of [["--scale 1", 1], ["--source-scale 2 --scale 1,2", 2]]) {
    pack("map2/sprite", `--format maplibre ${flags}`);
    const page = await showMap(t, "map2/sprite", 2);
    const image = await imageIn(page, "tall");
    assert.deepEqual([image.width, image.pixelRatio], [sprites.tall.width, pixelRatio]);
    if (pixelRatio === 2) await assertShows(page, Object.values(sprites), 2 * step);
  }
});
