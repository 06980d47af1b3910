// Assembles the npm package from the modules that Emscripten has built: node package.js MODULE_FOLDER

import { execFileSync } from "node:child_process";
import { chmodSync, copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { build } from "rolldown";

import { generateOptions } from "./options.js";
import { results, root, staged, version } from "./paths.js";
import { stageResvg } from "./resvg.js";
import { buildStudio } from "./studio.js";

const modules = process.argv[2] ?? join(root, "build/wasm/bin");

/** @param {string} program @param {string[]} args */
const run = (program, ...args) => execFileSync(program, args, { cwd: root, stdio: ["ignore", "inherit", "inherit"] });

function stageModules() {
  mkdirSync(join(staged, "wasm"), { recursive: true });
  for (const name of readdirSync(modules)) copyFileSync(join(modules, name), join(staged, "wasm", name));
}

/** Every thread loads the host, and one CommonJS file is the quickest to load. */
async function stageCommand() {
  const folder = join(staged, "dist/command");
  const file = join(folder, "host.cjs");
  await build({ input: join(folder, "host.js"), platform: "node", output: { file, format: "cjs" } });
  const kept = ["host.cjs", "main.cjs", "studio_server.js"];
  for (const name of readdirSync(folder)) if (!kept.includes(name)) rmSync(join(folder, name));
  chmodSync(join(folder, "main.cjs"), 0o755);
}

function stageManifest() {
  const { name, ...rest } = JSON.parse(readFileSync(join(root, "web/package.json"), "utf8"));
  writeFileSync(join(staged, "package.json"), `${JSON.stringify({ name, version, ...rest }, null, 2)}\n`);
  copyFileSync(join(root, "LICENSE"), join(staged, "LICENSE"));
  copyFileSync(join(root, "web/README.md"), join(staged, "README.md"));
  const licences = "THIRD_PARTY_LICENSES.txt";
  copyFileSync(join(modules, "..", licences), join(staged, licences));
}

rmSync(staged, { recursive: true, force: true });
stageModules();
stageManifest();
stageResvg();
await generateOptions();
run("node_modules/.bin/tsc", "--project", "web");
await stageCommand();
await buildStudio();

mkdirSync(results, { recursive: true });
run("npm", "pack", staged, "--pack-destination", results, "--silent");
