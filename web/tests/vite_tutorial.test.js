// docs/tutorial.md, followed block by block.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import test from "node:test";
import { stripVTControlCharacters } from "node:util";

import { root, tarball } from "../build/paths.js";
import { newFolder, project, writeFiles } from "./support/project.js";
import { artFiles, eventually, noise, openPage, screenshot } from "./support/vite_game.js";

const programs = { vite: "vite/bin/vite.js", tsc: "typescript/bin/tsc" };
const colours = [[255, 0, 0], [0, 255, 0], [255, 255, 0]];

function frameOf(colour) {
  const image = noise(0, 24, 24);
  for (let at = 0; at < image.data.length; at += 4) image.data.set([...colour, 255], at);
  return image;
}

/** Waits until the sprite has shown each frame, in ever new places. */
async function assertWalks(t, url) {
  const { page, problems } = await openPage(t, url, { width: 200, height: 40 });
  const [frames, places] = [new Set(), new Set()];
  await eventually(async () => {
    const shot = await screenshot(page);
    for (const [index, colour] of colours.entries()) {
      const at = shot.data.indexOf(Buffer.from([...colour, 255]));
      if (at < 0) continue;
      frames.add(index);
      places.add(at);
    }
    assert.ok(frames.size === colours.length && places.size >= 3, `frames ${[...frames]} were seen; ${problems}`);
  });
  assert.deepEqual(problems, []);
  await page.close();
}

async function runServer(t, args, cwd) {
  const server = spawn(process.execPath, args, { cwd });
  const ended = once(server, "exit");
  let printed = "";
  for (const stream of [server.stdout, server.stderr]) stream.on("data", (text) => (printed += text));
  try {
    const address = () => /http:\/\/localhost:\d+\//.exec(stripVTControlCharacters(printed)) ?? assert.fail(printed);
    await assertWalks(t, (await eventually(address))[0]);
  } finally {
    server.kill();
    await ended;
  }
}

/** Returns whether it showed the game. */
async function typeIn(t, line, cwd) {
  const [tool, name, ...args] = line.split(" ");
  if (line.startsWith("npm install")) {
    // The project above this folder has these.
    assert.deepEqual(args, ["vite", "pixi.js", "typescript", `./${basename(tarball)}`]);
    return false;
  }
  const words = tool === "npx" ? [join(project, "node_modules", programs[name]), ...args] : [name, ...args];
  if (name === "vite" && args[0] !== "build") {
    await runServer(t, words, cwd);
    return true;
  }
  const program = tool === "npx" ? process.execPath : tool;
  const { status, stdout, stderr } = spawnSync(program, words, { cwd, encoding: "utf8" });
  assert.equal(status, 0, `${line}\n${stdout}${stderr}`);
  return false;
}

test("The tutorial ends with a sprite that walks, in development and once built", async (t) => {
  const frames = Object.fromEntries(colours.map((colour, index) => [`hero/walk_${index + 1}.png`, frameOf(colour)]));
  const folder = newFolder(artFiles(frames));
  const blocks = /(?:[Ss]ave this as `(\S+)`:\n\n)?^```(\w+)\n(.*?)^```$/gms;
  let timesShown = 0;
  for (const [, file, language, text] of readFileSync(join(root, "docs/tutorial.md"), "utf8").matchAll(blocks)) {
    if (file) {
      writeFiles(folder, { [file]: text });
    } else if (language !== "text") {
      assert.equal(language, "sh");
      for (const line of text.trim().split("\n")) if (await typeIn(t, line, folder)) timesShown++;
    }
  }
  assert.equal(timesShown, 2);
});
