// The tarball, installed into an empty project outside the checkout.

import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import { root, tarball } from "../../build/paths.js";

export const project = realpathSync(mkdtempSync(join(tmpdir(), "inlay-web-")));
after(() => rmSync(project, { recursive: true, force: true }));

/** Writes files by their paths from `folder`. */
export function writeFiles(folder, files) {
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), contents);
  }
}

writeFiles(project, { "package.json": JSON.stringify({ name: "game", private: true, type: "module" }) });
execFileSync("npm", ["install", "--offline", "--no-audit", "--no-fund", "--silent", tarball], { cwd: project });

/** Lends the project some of the checkout's packages, such as an engine. */
export function lendPackages(...names) {
  for (const name of names) {
    mkdirSync(dirname(join(project, "node_modules", name)), { recursive: true });
    symlinkSync(join(root, "node_modules", name), join(project, "node_modules", name));
  }
}

/** Imports as a module of the project would. */
export async function importInstalled(specifier) {
  const file = `import-${encodeURIComponent(specifier).replaceAll("%", "")}.js`;
  writeFiles(project, { [file]: `export * as all from ${JSON.stringify(specifier)};` });
  return (await import(pathToFileURL(join(project, file)).href)).all;
}

export const command = join(project, "node_modules/.bin/inlay");
export const environment = { ...process.env, XDG_CACHE_HOME: join(project, ".cache") };

/** Runs the installed command, and gives `status`, `stdout` and `stderr`. */
export function inlay(args, options = {}, [program, ...leading] = [command]) {
  const settings = { cwd: project, env: environment, encoding: "utf8", timeout: 60_000, ...options };
  return spawnSync(program, [...leading, ...args], settings);
}

/** A fresh folder in the project. */
export function newFolder(files = {}) {
  const folder = mkdtempSync(join(project, "case-"));
  writeFiles(folder, files);
  return folder;
}
