// The studio's built files, and `inlay studio`.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { command, environment, inlay, project } from "./support/project.js";
import { studioFolder } from "./support/studio_host.js";

const names = readdirSync(studioFolder, { recursive: true })
  .filter((name) => statSync(join(studioFolder, name)).isFile());
const read = (name) => readFileSync(join(studioFolder, name));

test("the studio is under 4 MB gzipped", (t) => {
  const size = names.reduce((sum, name) => sum + gzipSync(read(name)).length, 0);
  t.diagnostic(`${size} bytes`);
  assert.ok(size < 4e6, `${size} bytes`);
});

test("it has the licences of the packages in it", () => {
  const licences = String(read("LICENSES.txt"));
  for (const name of ["Inlay", "preact", "@preact/signals", "@decimalturn/toml-patch", "fflate", "idb-keyval"])
    assert.match(licences, new RegExp(`^== ${name} ==\n\n[^=]*Copyright`, "m"));
});

test("inlay studio serves its own files, to this machine only", async (t) => {
  const server = spawn(command, ["studio", "--port", "0", "--no-open"], { cwd: project, env: environment });
  t.after(() => server.kill());
  const [message] = await once(server.stderr, "data");
  const port = Number(/http:\/\/127\.0\.0\.1:(\d+)\//.exec(message)[1]);
  // Unlike fetch, this sends a path as it is spelt.
  const request = (path) =>
    new Promise((resolve, reject) => get({ host: "127.0.0.1", port, path }, resolve).on("error", reject));

  assert.deepEqual(await buffer(await request("/")), read("index.html"));
  for (const name of names) assert.ok(read(name).equals(await buffer(await request(`/${name}`))), name);
  for (const path of ["/../package.json", "/%2e%2e/package.json", "/assets/../../package.json", "/assets"])
    assert.equal((await request(path)).resume().statusCode, 404, path);

  await t.test("it listens on the loopback address alone", { skip: !existsSync("/proc/net/tcp") }, () => {
    const tables = ["/proc/net/tcp", "/proc/net/tcp6"].filter(existsSync)
      .map((file) => readFileSync(file, "utf8")).join("");
    const listener = new RegExp(`(\\w+):${port.toString(16).padStart(4, "0")} 0+:0000 0A`, "gi");
    assert.deepEqual(Array.from(tables.matchAll(listener), ([, address]) => address), ["0100007F"]);
  });

  const second = inlay(["studio", "--port", String(port), "--no-open"]);
  assert.equal(second.status, 1);
  assert.match(second.stderr, /is in use/);
});
