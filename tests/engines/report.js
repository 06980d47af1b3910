// The report as a file. The viewer_*.js files test the viewer in it.

import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { PNG } from "pngjs";
import { addSprite, folder, noise, pack } from "./support/art.js";
import "./support/shapes.js";
import {
  assertNear, details, findSprite, middleOf, openList, openReport, pageBox, pickedName, press, rowNames, rows,
  screenColours, stage,
} from "./support/viewer.js";

test("The report stands alone, and shows names as text", async (t) => {
  // The slash makes a folder, and so a closing tag.
  const markup = `</script><!--<img src=x onerror="document.title='taken'">{{data}}`;
  const hollow = new PNG({ width: 30, height: 30 });
  hollow.data[3] = hollow.data[hollow.data.length - 1] = 255;
  const names = [`${markup}_1.png`, `${markup}_2.png`];
  for (const name of names) addSprite(`../markup/${name.slice(0, -4)}`, hollow);
  addSprite("../markup/plain", noise(1, [4, 4], [5, 4]));
  pack("report/<b>", "--format libgdx --no-trim --report report.html", "markup");
  rmSync(join(folder, "report"), { recursive: true });

  const page = await openReport(t, join(folder, "report.html"));
  assert.equal(await page.locator("h1").textContent(), "<b>");
  assert.equal(await page.locator(".iv-caption strong").textContent(), "<b>.png");
  assert.deepEqual(await rowNames(page), [...names, "plain.png"]);
  await openList(page, "Waste");
  assert.deepEqual(await rows(page).allTextContents(),
    [`${names[0]}898 clear pixels, 100%`, "plain.png4 clear pixels, 20%"]);
  await openList(page, "Duplicates");
  assert.deepEqual(await rows(page).allTextContents(), [`${names[1]}Same as ${names[0]}`]);
  await findSprite(page, "ONERROR");
  assert.equal(await pickedName(page), names[1]);
  await page.mouse.move(...middleOf(await stage(page).boundingBox()));
  assert.ok((await page.getByRole("tooltip").textContent()).startsWith(names[1]));
  await openList(page, "Animations");
  await rows(page).click();
  assert.equal(await pickedName(page), markup);
  assert.equal(await page.locator("img, b").count(), 0);
  assert.equal(await page.title(), "<b> · Inlay report");
});

test("The report picks sprites by their meshes, and shows their triangles when asked", async (t) => {
  const summary = pack("report-meshes/a", "--cut --rotate --effort fast --report meshes.html", "shapes/art");
  const entries = JSON.parse(readFileSync(join(folder, "report-meshes/a.json"))).frames;
  const page = await openReport(t, join(folder, "meshes.html"));
  const box = await pageBox(page);
  const zoom = box.width / summary.pages[0].width;
  /** In the window, the middle of some vertices of a mesh. */
  const middle = ({ verticesUV }, corners) => [box.x, box.y].map((origin, axis) =>
    origin + (zoom * corners.reduce((sum, corner) => sum + verticesUV[corner][axis], 0)) / corners.length);

  await press(page, "Outlines");
  const plain = await screenColours(page);
  await press(page, "Meshes");
  const meshed = await screenColours(page);
  for (const corners of entries["hook.png"].triangles) {
    const [x, y] = middle(entries["hook.png"], corners.slice(1));
    const around = (colourAt) => [-1, 0, 1].flatMap((step) => [...colourAt(x + step, y), ...colourAt(x, y + step)]);
    assert.throws(() => assertNear(around(meshed), around(plain), 8));
  }

  for (const name of ["cross.png", "hook.png", "wedge_2.png", "diamond.png"]) {
    const entry = entries[name];
    for (const corners of entry.triangles) {
      await page.mouse.move(...middle(entry, corners));
      assert.equal(await page.locator("[role=tooltip]:visible strong").textContent(), name);
    }
    await page.mouse.down();
    await page.mouse.up();
    assert.equal(await pickedName(page), name);
    assert.ok((await details(page).innerText()).includes(`vertices, ${entry.triangles.length} triangle`));
  }
});
