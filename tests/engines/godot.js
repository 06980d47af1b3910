import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { folder, pack, sprites, walk } from "./support/art.js";

test("Godot 3 loads each sprite and the animation", () => {
  assert.ok(pack("godot/assets/atlas", "--format godot3 --max-size 40 --fps 12").pages.length > 2);
  const project = join(folder, "godot");
  const names = Object.keys(sprites).map((name) => name.replace(".9", ""));
  writeFileSync(join(project, "project.godot"), "config_version=4\n");
  writeFileSync(join(project, "names.json"), JSON.stringify(names));
  copyFileSync(new URL("support/judge.gd", import.meta.url), join(project, "judge.gd"));
  execFileSync("godot3-server", ["--path", project, "-s", "judge.gd"],
    { env: { ...process.env, HOME: folder }, stdio: "pipe", timeout: 60_000 });

  const seen = JSON.parse(readFileSync(join(project, "seen.json")));
  const described = ({ width, height, data }) => ({ size: [width, height], pixels: data.toString("hex") });
  assert.deepEqual(seen.sprites, Object.values(sprites).map(described));
  assert.deepEqual(seen.walk, walk.map((name) => described(sprites[name])));
  assert.equal(seen.speed, 12);
});
