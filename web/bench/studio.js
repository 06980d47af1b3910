// From dropping a folder on the studio to seeing its page, beside free-tex-packer-core in Node:
// node web/bench/studio.js [FOLDER [RUNS]]

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

import { root } from "../build/paths.js";
import { launchChromium } from "../tests/support/browser.js";
import { dropOn, hostStudio } from "../tests/support/studio_host.js";

const data = resolve(root, process.env.INLAY_DATA ?? "../shared/data");
const folder = resolve(process.argv[2] ?? join(data, "sprites/crawl"));
const runs = Number(process.argv[3] ?? 7);
/** A person takes at least this long to find a folder, and the studio loads its packer meanwhile. */
const lookingMilliseconds = 1000;

/** @param {number[]} values */
const median = (values) => values.toSorted((first, second) => first - second)[values.length >> 1];

/** In the page. A stall is the time between two ticks of a timer, so it counts a run of short tasks too. */
function startMeasuring() {
  const times = { dropped: 0, shown: 0, stall: 0 };
  addEventListener("drop", (event) => (times.dropped = event.timeStamp), { capture: true });
  const onMark = () => requestAnimationFrame(() => (times.shown ||= performance.now()));
  new PerformanceObserver(onMark).observe({ type: "mark" });
  let last = performance.now();
  setInterval(() => {
    times.stall = Math.max(times.stall, performance.now() - last);
    last = performance.now();
  }, 4);
  return times;
}

/** @param {string} url */
async function measureStudio(url) {
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.goto(url, { waitUntil: "networkidle" });
    await page.waitForTimeout(lookingMilliseconds);
    const times = await page.evaluateHandle(startMeasuring);
    await dropOn(page, [folder]);
    await page.waitForFunction(({ shown }) => shown > 0, times, { polling: 200, timeout: 300_000 });
    // Storing the files and checking the settings may stall the page too.
    await page.waitForTimeout(1000);
    const { dropped, shown, stall } = await times.jsonValue();
    return { seconds: (shown - dropped) / 1000, stall };
  } finally {
    await browser.close();
  }
}

function measurePeer() {
  const output = mkdtempSync(join(tmpdir(), "inlay-peer-"));
  const start = performance.now();
  execFileSync(process.execPath, [join(root, "bench/peers/free_tex_packer.js"), folder, output], { stdio: "ignore" });
  const seconds = (performance.now() - start) / 1000;
  rmSync(output, { recursive: true });
  return seconds;
}

const host = await hostStudio();
const results = [];
for (let run = 0; run < runs; run++) results.push(await measureStudio(host.url));
host.close();

const stalls = results.map(({ stall }) => stall);
console.log(`${folder}, the median of ${runs}`);
console.log(`Studio, from the drop to the page  ${median(results.map(({ seconds }) => seconds)).toFixed(2)} s`);
console.log(`Longest stall of the page's thread ${median(stalls).toFixed(0)} ms`,
  `(at worst ${Math.max(...stalls).toFixed(0)} ms)`);
console.log(`free-tex-packer-core in Node       ${median(Array.from({ length: runs }, measurePeer)).toFixed(2)} s`);
