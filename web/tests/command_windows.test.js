// The command on Node for Windows, under wine. `scripts/platforms npm-windows` names that Node.

import assert from "node:assert/strict";
import { closeSync, openSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { snapshot } from "./support/native.js";
import { someArt } from "./support/pictures.js";
import { command, inlay, newFolder, project, writeFiles } from "./support/project.js";

const node = process.env.INLAY_WINDOWS_NODE;
const onDriveZ = (path) => `Z:${path.replaceAll("/", "\\")}`;

/** Node cannot use wine's pipes. */
function onWindows(cwd, ...args) {
  const log = join(project, "wine.log");
  const file = openSync(log, "w+");
  const { status } = inlay(args, { cwd, stdio: [file, file, file] }, ["wine", node, onDriveZ(realpathSync(command))]);
  closeSync(file);
  return { status, text: readFileSync(log, "utf8") };
}

test("drives, backslashes and accents give the same files as on Linux", { skip: !node }, () => {
  const cwd = newFolder(someArt("ärt"));
  const flags = ["--rename", "_(\\d+)=/$1", "--exclude"];
  assert.equal(inlay(["pack", "ärt", "-o", "linux/a", ...flags, "hero/*10.png"], { cwd }).status, 0);
  const packing = ["pack", onDriveZ(`${cwd}/ärt/`), "-o", "ärt\\..\\out\\a", ...flags, "hero\\*10.png"];
  assert.equal(onWindows(cwd, ...packing).status, 0);
  assert.deepEqual(snapshot(join(cwd, "out")), snapshot(join(cwd, "linux")));
  assert.match(onWindows(cwd, ...packing).text, /^Up to date/);
});

test("a project's absolute paths are not joined to its folder", { skip: !node }, () => {
  const cwd = newFolder(someArt());
  writeFiles(cwd, { "game/inlay.toml": `[[atlas]]\ninputs = ['${onDriveZ(`${cwd}/art`)}']\noutput = '..\\out\\a'\n` });
  assert.equal(onWindows(cwd, "build", `\\\\?\\${onDriveZ(`${cwd}/game`)}`).status, 0);
  assert.match(onWindows(cwd, "verify", "game\\inlay.toml").text, /5 sprites verified/);
});

test("a source is not replaced under another spelling", { skip: !node }, () => {
  const cwd = newFolder(someArt());
  const { status, text } = onWindows(cwd, "pack", "art", "-o", `z:${cwd}/ART/Rock`, "--force");
  assert.equal(status, 1, text);
  assert.deepEqual(snapshot(cwd), someArt());
});
