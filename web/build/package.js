// Assembles the npm package from the modules that Emscripten has built: node package.js MODULE_FOLDER

import { execFileSync } from "node:child_process";
import { chmodSync, copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { generateOptions } from "./options.js";
import { results, root, staged, version } from "./paths.js";
import { stageResvg } from "./resvg.js";

/** @param {string} program @param {string[]} args */
const run = (program, ...args) => execFileSync(program, args, { cwd: root, stdio: ["ignore", "inherit", "inherit"] });

/** @param {string} folder */
function stageModules(folder) {
  mkdirSync(join(staged, "wasm"), { recursive: true });
  for (const name of readdirSync(folder)) copyFileSync(join(folder, name), join(staged, "wasm", name));
}

function stageManifest() {
  const { name, ...rest } = JSON.parse(readFileSync(join(root, "web/package.json"), "utf8"));
  writeFileSync(join(staged, "package.json"), `${JSON.stringify({ name, version, ...rest }, null, 2)}\n`);
  copyFileSync(join(root, "LICENSE"), join(staged, "LICENSE"));
}

rmSync(staged, { recursive: true, force: true });
stageModules(process.argv[2] ?? join(root, "build/wasm/bin"));
stageManifest();
stageResvg();
await generateOptions();
run("node_modules/.bin/tsc", "--project", "web");
chmodSync(join(staged, "dist/command/main.js"), 0o755);

mkdirSync(results, { recursive: true });
run("npm", "pack", staged, "--pack-destination", results, "--silent");
