// Builds the studio on the staged package, into out/web/studio and into the package.

import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join, resolve, sep } from "node:path";

import { zipSync } from "fflate";
import { build } from "vite";

import { readEngineGuide } from "./engine_guide.js";
import { results, root, staged } from "./paths.js";

const source = join(root, "web/studio");
const output = join(results, "studio");

function zipExampleArt() {
  const folder = resolve(root, process.env.INLAY_EXAMPLE_ART ?? "build/wasm/example_art");
  if (!existsSync(folder)) throw new Error(`There is no example art in ${folder}; scripts/web draws it`);
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  const entries = names.filter((name) => statSync(join(folder, name)).isFile())
    .map((name) => [`example/${name.replaceAll(sep, "/")}`, readFileSync(join(folder, name))]);
  // A fixed time, so that each build gives the same bytes.
  return zipSync(Object.fromEntries(entries), { level: 0, mtime: new Date(2000, 0) });
}

/** Vite lists the packages of the page's bundle, but not those of a worker's. */
function writeLicences() {
  const list = join(output, "licences.json");
  /** @param {string} path */
  const text = (path) => readFileSync(join(root, path), "utf8");
  /** @type {{name: string, text?: string}[]} */
  const bundled = JSON.parse(readFileSync(list, "utf8"));
  const licences = [
    { name: "Inlay", text: text("LICENSE") },
    ...bundled.filter(({ name }) => name !== "inlay-atlas"),
    ...["fflate", "@zip.js/zip.js"].map((name) => ({ name, text: text(`node_modules/${name}/LICENSE`) })),
  ];
  const missing = licences.find((each) => !each.text);
  if (missing) throw new Error(`The package ${missing.name} has no licence file`);
  const sections = licences.map((each) => `== ${each.name} ==\n\n${each.text?.trim()}\n`);
  writeFileSync(join(output, "LICENSES.txt"), sections.join("\n"));
  rmSync(list);
  cpSync(join(staged, "THIRD_PARTY_LICENSES.txt"), join(output, "THIRD_PARTY_LICENSES.txt"));
}

export async function buildStudio() {
  const exampleArt = zipExampleArt();
  execFileSync("node_modules/.bin/tsc", ["--project", source], { cwd: root, stdio: "inherit" });
  await build({
    configFile: false,
    root: source,
    base: "./",
    logLevel: "warn",
    resolve: { alias: { "inlay-atlas": join(staged, "dist/browser.js") } },
    define: { INLAY_ENGINES: JSON.stringify(readEngineGuide()) },
    worker: { format: "es" },
    build: {
      outDir: output,
      emptyOutDir: true,
      modulePreload: false,
      license: { fileName: "licences.json" },
      rolldownOptions: { checks: { bundlerTimings: false } },
    },
  });
  writeLicences();
  writeFileSync(join(output, "example.zip"), exampleArt);
  cpSync(output, join(staged, "studio"), { recursive: true });
}
