// Seeded tests of the studio's edits to a project file, and of its globs, with the pipeline as the judge.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { build } from "rolldown";

import { root } from "../build/paths.js";
import { seeded } from "./support/brute_force.js";
import { importInstalled, project } from "./support/project.js";
import { noisySprite } from "./support/studio_art.js";

const { Workspace } = await importInstalled("inlay-atlas");
const { globFor, globForFolder, seemsToMatch } = await importModel("globs");
const { editToml, parseToml } = await importModel("toml_edit");

async function importModel(name) {
  const file = join(project, `${name}.js`);
  await build({ input: join(root, `web/studio/model/${name}.ts`), platform: "node", output: { file } });
  return import(pathToFileURL(file).href);
}

const between = seeded(24);
const oneOf = (items) => items[between(0, items.length - 1)];
const some = (most, make) => Array.from({ length: between(1, most) }, make);

const randomName = () => some(3, () => oneOf([..."ab[]{},*?!-^$+() #'\"é"])).join("").replace(/^ /, "_");
const paths = [...new Set(Array.from({ length: 40 }, () => `${some(2, randomName).join("/")}.png`))];
const workspace = new Workspace(paths.map((path) => [`art/${path}`, noisySprite(1, 2, 2)]));
after(() => workspace.dispose());

async function included(glob) {
  const packing = workspace.pack({ inputs: ["art"], include: [glob], animations: false });
  return packing.then(({ plan }) => plan.frames.map(({ originalName }) => originalName).sort(), (error) => {
    assert.match(error.message, /no (images|sprites)/);
    return [];
  });
}

test("the glob for a file or a folder matches just that, whatever its name", async () => {
  for (const path of paths) assert.deepEqual(await included(globFor(path)), [path]);
  for (const [folder] of paths.map((path) => path.split("/")).filter((parts) => parts.length > 1)) {
    const within = paths.filter((path) => path.startsWith(`${folder}/`)).sort();
    assert.deepEqual(await included(globForFolder(folder)), within);
  }
});

test("the studio and the pipeline agree on what a glob matches", async () => {
  const part = () => some(3, () => oneOf(["a", "b", "?", "[ab]", "[!a]", "{a,b?}", "é", "(", "$", "*"])).join("");
  let matches = 0;
  for (let round = 0; round < 150; round++) {
    const glob = oneOf(["", "/", "**/"]) + some(2, part).join("/") + oneOf(["", "*", "*.png", "/"]);
    const expected = await included(glob);
    assert.deepEqual(paths.filter((path) => seemsToMatch(glob, path)).sort(), expected, glob);
    matches += expected.length;
  }
  assert.ok(matches > 100);
});

test("edits to a project file give the values that were meant, and keep the comments between its tables", async () => {
  const edits = [
    (atlas) => (atlas.padding = between(0, 9)),
    (atlas) => delete atlas.padding,
    (atlas) => (atlas.exclude = some(60, () => globFor(oneOf(paths)))),
    (atlas) => delete atlas.exclude,
    (atlas) => (atlas.rule ??= []).push({ match: globFor(oneOf(paths)), pivot: [between(0, 4) / 4, 1] }),
    (atlas) => (atlas.rule?.length > 1 ? atlas.rule.splice(between(0, 1), 1) : delete atlas.rule),
  ];
  let text = ["# First", "[[atlas]]", 'inputs = ["art"]', 'output = "a" # Kept', "", "# Second", "[[atlas]]",
    'inputs = "art"', "output = 'b'", "", "# Both", "[defaults]", "extrude = 1", ""].join("\r\n");
  for (let round = 0; round < 150; round++) {
    const index = between(0, 1);
    let meant;
    text = editToml(text, (edited) => oneOf(edits)((meant = edited).atlas[index]));
    assert.deepEqual(structuredClone(parseToml(text)), meant, text);
    assert.match(text,
      /^# First\r\n\[\[[^]*"a" # Kept\r\n[^]*\r\n# Second\r\n\[\[[^]*'b'[^]*\r\n# Both\r\n\[defaults/);
    workspace.write({ "inlay.toml": text });
    assert.equal((await workspace.readProject()).atlases.length, 2);
  }
});
