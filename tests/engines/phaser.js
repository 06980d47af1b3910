import assert from "node:assert/strict";
import test from "node:test";
import { pack, panelBorder, sprites, walk } from "./support/art.js";
import { assertShows, open, step } from "./support/browser.js";

const names = Object.keys(sprites).map((name) => `${name}.png`);

async function load(t, library, path, isMultiatlas) {
  const page = await open(t);
  await page.addScriptTag({ url: `node_modules/${library}/dist/phaser.min.js` });
  await page.evaluate(([path, isMultiatlas, names, step]) => new Promise((drawn) => {
    const scene = {
      preload() {
        if (!isMultiatlas) return this.load.atlas("atlas", `${path}/atlas.png`, `${path}/atlas.json`);
        this.load.multiatlas("atlas", `${path}/atlas.json`, path);
        this.load.animation("atlas-anims", `${path}/atlas.anims.json`);
      },
      create() {
        window.scene = this;
        // With the pivot at the bottom right, a sprite is placed by that corner.
        names.forEach((name, index) => {
          const image = this.add.image(0, 0, "atlas", name);
          image.setPosition(index * step + image.width, image.height);
        });
        this.game.events.once("postrender", () => drawn());
      },
    };
    new Phaser.Game({ type: Phaser.WEBGL, width: 640, height: 64, transparent: true, banner: false, audio: { noAudio: true }, scene });
  }), [path, isMultiatlas, names, step]);
  return page;
}

for (const library of ["phaser", "phaser3"]) {
  test(`${library} draws several pages, and plays an animation`, async (t) => {
    assert.ok(pack("phaser/atlas", "--format phaser --max-size 40 --pivot 1,1 --fps 25").pages.length > 2);
    const page = await load(t, library, "phaser", true);
    await assertShows(page, Object.values(sprites));
    assert.deepEqual(
      await page.evaluate(() => {
        const panel = scene.add.nineslice(0, 0, "atlas", "panel.9.png");
        return [panel.leftWidth, panel.topHeight, panel.rightWidth, panel.bottomHeight];
      }),
      Object.values(panelBorder));

    assert.equal(await page.evaluate(() => {
      scene.children.removeAll();
      window.hero = scene.add.sprite(40, 30).play("hero/walk");
      hero.removeFromUpdateList();
      return hero.anims.msPerFrame;
    }), 40);
    for (const name of [...walk, walk[0]]) {
      await page.evaluate(() => new Promise((drawn) => scene.game.events.once("postrender", () => drawn())));
      await assertShows(page, [sprites[name]]);
      await page.evaluate(() => hero.anims.update(0, 40));
    }
  });
}

test("Phaser draws json-array", async (t) => {
  pack("array/atlas", "--format json-array --pivot 1,1");
  await assertShows(await load(t, "phaser", "array", false), Object.values(sprites));
});
