import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
/** What the tarball is made from. */
export const staged = join(root, "build/web/package");
export const results = join(root, "out/web");


const versionHeader = readFileSync(join(root, "include/inlay/version.hpp"), "utf8");
export const version = /version = "(.+)"/.exec(versionHeader)?.[1] ?? "";
export const tarball = join(results, `inlay-atlas-${version}.tgz`);
