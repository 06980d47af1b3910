// Whole runs of the package's command beside free-tex-packer-core: node command.js [FOLDER...]

import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";

import { root, staged } from "../build/paths.js";

const rounds = Number(process.env["ROUNDS"] ?? 3);
const command = join(staged, "dist/command/main.cjs");
const peer = join(root, "bench/peers/free_tex_packer.js");
const folder = mkdtempSync(join(tmpdir(), "inlay-bench-"));

/** In seconds, with the start of the process. @param {string[]} args */
function timeNode(...args) {
  const start = performance.now();
  const env = { ...process.env, XDG_CACHE_HOME: join(folder, "cache") };
  const { status } = spawnSync(process.execPath, args, { cwd: folder, env, stdio: "ignore" });
  if (status !== 0) throw new Error(`${args.join(" ")} failed`);
  return (performance.now() - start) / 1000;
}

/** The best times. The two run in turn. @param {string} set */
function measure(set) {
  const packing = [command, "pack", set, "-o", "out/atlas", "--rotate"];
  const best = { cold: Infinity, unchanged: Infinity, peer: Infinity };
  for (let round = 0; round < rounds; round++) {
    for (const name of readdirSync(folder)) rmSync(join(folder, name), { recursive: true });
    best.cold = Math.min(best.cold, timeNode(...packing));
    best.unchanged = Math.min(best.unchanged, timeNode(...packing));
    best.peer = Math.min(best.peer, timeNode(peer, set, "peer"));
  }
  timeNode(command, "verify", "out/atlas.json", "--against", set);
  return best;
}

function spriteSets() {
  if (process.argv.length > 2) return process.argv.slice(2).map((name) => resolve(name));
  const data = resolve(root, process.env["INLAY_DATA"] ?? "../shared/data", "sprites");
  return readdirSync(data).sort().map((name) => join(data, name));
}

console.log("| Set | Seconds | Speed | Unchanged |\n|---|---|---|---|");
const speeds = spriteSets().map((set) => {
  const { cold, unchanged, peer } = measure(set);
  const seconds = `${cold.toFixed(2)} / ${peer.toFixed(2)}`;
  const cells = [basename(set), seconds, `${(peer / cold).toFixed(1)}x`, unchanged.toFixed(2)];
  console.log(`| ${cells.join(" | ")} |`);
  return peer / cold;
});
const mean = speeds.reduce((product, speed) => product * speed) ** (1 / speeds.length);
console.log(`\nGeometric mean of the speeds: ${mean.toFixed(1)}x.`);
rmSync(folder, { recursive: true });
