// The installed command beside the native one.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { PNG } from "pngjs";

import { dataFolder, nativeInlay, nativePrograms, snapshot } from "./support/native.js";
import { someArt } from "./support/pictures.js";
import { command, inlay, newFolder } from "./support/project.js";

test("it gives the pinned hashes, and passes the native command's tests of projects", () => {
  const filter = "--gtest_filter=PinnedCommand.*:ProjectFile.*";
  const env = { ...process.env, INLAY_COMMAND: command };
  const { status, stdout } = spawnSync(join(nativePrograms, "command_tests"), [filter], { env, encoding: "utf8" });
  assert.equal(status, 0, stdout);
  assert.match(stdout, /OK \] PinnedCommand.Flags/);
});

/** Runs both in turn in one folder, and compares all that they print and write into `out`. */
function assertAlike(cwd, args, input = "") {
  const [ours, native] = [inlay, nativeInlay].map((run) => {
    rmSync(join(cwd, "out"), { recursive: true, force: true });
    const { status, stdout, stderr } = run(args, { cwd, input });
    return { status, stdout, stderr: stderr.replace(/ in [\d.]+ s/, ""), files: snapshot(cwd) };
  });
  assert.deepEqual(ours, native, args.join(" "));
  return ours;
}

const packing = (input, flags) => ["pack", input, "-o", "out/a", "--no-cache", ...flags.split(" ")];

for (const flags of [
  "--cut --rotate --format phaser --report out/a.html",
  "--scale 0.37,1.6 --alpha bleed --format pixi",
  "--image-format png8 --dither",
  "--image-format webp-lossy",
  "--image-format jpeg --background 87ceeb",
  "--image-format dds --mip-levels 2",
  "--image-format ktx2 --compression bc3 --zstd",
]) {
  test(`it writes the native bytes with ${flags}`, () => {
    assert.equal(assertAlike(newFolder(someArt()), packing("art", flags)).status, 0);
  });
}

for (const [set, flags] of [["aseprite", "--sources all"], ["pngsuite", "--exclude x*"], ["bmpsuite", "--rotate"]]) {
  test(`it reads ${set} as the native command does`, { skip: !dataFolder(set) }, () => {
    assertAlike(newFolder(), packing(dataFolder(set), flags));
  });
}

test("its messages and exit statuses are the native ones", () => {
  const cwd = newFolder({ ...someArt(), "bad/a.png": "not a picture",
    "inlay.toml": Buffer.from("\uFEFFé = 1", "utf16le") });
  const lines = [
    "pack missing -o out/a", "pack bad -o out/a --json", "pack art -o inlay.toml/a", "pack art -o out/a --max-size 8",
    "pack art --padding", "build", "verify nothing.json --against art", "rects art", "texturepacker --nonsense",
  ];
  const statuses = lines.map((line) => assertAlike(cwd, line.split(" ")).status);
  assert.deepEqual(new Set(statuses), new Set([1, 2]));
  assert.equal(assertAlike(cwd, ["rects", "-", "--svg", "out/a.svg"], "a,10,20\nb,5,5\n").status, 0);
});

const stretchy = `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20" viewBox="10 10 20 10">
  <style>.fill { fill: #36c }</style><rect class="fill" x="11" y="11" width="18" height="8" rx="2" opacity=".8"/>
  <g transform="translate(2 0)"><path id="mapbox-stretch-x" d="M13 11h9" stroke="none"/>
  <rect id="mapbox-content" x="12" y="12" width="10" height="5" fill="none"/></g></svg>`;
const sizeless = '<svg xmlns="http://www.w3.org/2000/svg"><circle cx="9" cy="7" r="6" fill="red"/></svg>';

test("SVG has the native sizes and marks, and nearly its pixels", () => {
  const cwd = newFolder({ "art/panel.svg": stretchy, "art/dot.svg": sizeless });
  const [ours, native] = [inlay, nativeInlay].map((run) => {
    assert.equal(run(packing("art", "--format maplibre --scale 1,2"), { cwd }).status, 0);
    return snapshot(join(cwd, "out"));
  });
  assert.equal(ours["a@2x.json"].toString(), native["a@2x.json"].toString());
  assert.match(ours["a.json"].toString(), /stretchX/);
  const [a, b] = [ours, native].map((files) => PNG.sync.read(files["a@2x.png"]).data);
  const seen = (pixels, at) => (at % 4 === 3 ? pixels[at] : (pixels[at] * pixels[at | 3]) / 255);
  assert.ok(a.reduce((sum, _, at) => sum + Math.abs(seen(a, at) - seen(b, at)), 0) / a.length < 1);
});
