import assert from "node:assert/strict";
import test from "node:test";
import { frames, samplesOf, tags } from "./support/tags.js";
import {
  assertInView, assertWithin, decomposedName, details, findSprite, longName, middleOf, onThirdPage, openList,
  openReport, packReport, pageNumber, pickedName, press, rowNames, rows, spriteBox, stage, threePages,
} from "./support/viewer.js";

const tagged = packReport("tagged", "--no-trim", "tagged");

test("The viewer's search puts its results first, and leads to the sprite", async (t) => {
  const page = await openReport(t);
  const [wanted] = onThirdPage;
  await page.getByRole("searchbox").fill(wanted.name.toUpperCase());
  assert.deepEqual(await rowNames(page), [wanted.name]);
  const [field, result] = [await page.getByRole("searchbox").boundingBox(), await rows(page).boundingBox()];
  assert.ok(result.y - field.y < 120);
  assert.equal(await pageNumber(page), 3);
  await assertInView(page, wanted);
  await page.keyboard.press("Enter");
  assert.equal(await pickedName(page), wanted.name);

  for (const query of ["caf\u00e9", "cafe\u0301", "CAFE."]) {
    await page.getByRole("searchbox").fill(query);
    assert.deepEqual((await rowNames(page)).map((name) => name.normalize()), [decomposedName.normalize()]);
  }
  await page.getByRole("searchbox").fill("hand king");
  assert.deepEqual(await rowNames(page), [longName]);
  await findSprite(page, "twin");
  assert.equal(await pickedName(page), "pair/twin.png");
  await page.keyboard.press("Enter");
  assert.equal(await pickedName(page), "pair/twin_too.png");
  await findSprite(page, "no such name");
  assert.equal(await page.getByRole("tabpanel").textContent(), "No name matches.");
});

test("The viewer gives a duplicate its own name and size, and says who shares its place", async (t) => {
  const page = await openReport(t);
  await openList(page, "Duplicates");
  await rows(page).filter({ hasText: "pair/twin.png" }).click();
  assert.equal(await pickedName(page), "pair/twin.png");
  assert.match(await details(page).innerText(), /Size\s+33×31.*Shares its place with\s+pair\/a.png\s+pair\/twin_too/s);
  await page.mouse.move(...middleOf(await spriteBox(page, threePages.places["pair/twin.png"])));
  assert.deepEqual((await page.getByRole("tooltip").innerText()).split("\n"),
    ["pair/twin.png", "33×31", "Shares its place with", "pair/a.png", "pair/twin_too.png"]);
  await details(page).getByText("pair/twin_too.png").click();
  assert.match(await details(page).innerText(), /^pair\/twin_too.png\s+Size\s+25×40/);
});

test("The viewer's counts of duplicates agree with each other, and with the command's", async (t) => {
  const page = await openReport(t);
  await openList(page, "Duplicates");
  assert.equal(threePages.summary.duplicates, 2);
  assert.ok((await page.locator("#figures li").allTextContents()).includes("2 duplicates"));
  assert.equal(await page.getByRole("tab", { selected: true }).textContent(), "2 Duplicates");
  assert.deepEqual(await rowNames(page), ["pair/twin.png", "pair/twin_too.png"]);
  assert.equal(await page.getByRole("tabpanel").getByRole("status").textContent(), "2 duplicates of 1 other sprite");
});

test("The viewer shows all of a sprite's details, and wraps its name between words", async (t) => {
  const page = await openReport(t);
  await findSprite(page, longName);
  const { x, y } = threePages.places[longName];
  const facts = await details(page).locator("dd:visible").all();
  assert.deepEqual(await Promise.all(facts.map((fact) => fact.textContent())), [
    "30×30", "15×21 from 3, 4", `three-${threePages.places[longName].page}.png`, `15×21 at ${x}, ${y}`,
    "0 clear pixels, 0%", "0.5, 1",
  ]);
  for (const fact of facts) assertWithin(await fact.boundingBox(), await details(page).boundingBox());

  const lines = await details(page).getByRole("heading").evaluate((heading) => {
    const [walker, range, byTop] = [document.createTreeWalker(heading, NodeFilter.SHOW_TEXT), new Range(), new Map()];
    for (let node; (node = walker.nextNode());) {
      for (const [index, character] of [...node.data].entries()) {
        range.setStart(node, index);
        range.setEnd(node, index + 1);
        const { top } = range.getBoundingClientRect();
        byTop.set(top, (byTop.get(top) ?? "") + character);
      }
    }
    return [...byTop.values()];
  });
  assert.equal(lines.join(""), longName);
  assert.ok(lines.length > 1 && lines.slice(0, -1).every((line) => /[/_-]$/.test(line)), String(lines));
});

/** Gives the page `shownFrame(canvas)`, which knows a frame of the Aseprite file by an opaque pixel. */
function teachFrames(page) {
  const pixel = [...Array(64).keys()].find((index) => frames.every(({ data }) => data[4 * index + 3] === 255));
  const colours = frames.map(({ data }) => String([...data.subarray(4 * pixel, 4 * pixel + 4)]));
  return page.evaluate(([pixel, colours]) => {
    window.shownFrame = (canvas = document.querySelector(".iv-player canvas")) => {
      const scale = Math.floor(Math.min(canvas.width, canvas.height) / 8);
      const [x, y] = [canvas.width / 2 + scale * ((pixel % 8) - 3.5), canvas.height / 2 + scale * ((pixel >> 3) - 3.5)];
      return colours.indexOf(String(canvas.getContext("2d").getImageData(x, y, 1, 1).data));
    };
  }, [pixel, colours]);
}

const animationRow = (page, tag) => rows(page).filter({ hasText: new RegExp(`${tag}\\d+ frame`) });

test("The viewer's animations can be enlarged, paused and stepped, with their frames' names", async (t) => {
  const page = await openReport(t, tagged.file);
  await teachFrames(page);
  await openList(page, "Animations");
  assert.match(await animationRow(page, "bounce").textContent(), /3 frames in 420 ms, ping-pong, 3 passes$/);
  const thumbnail = await animationRow(page, "run").locator("canvas").elementHandle();
  for (const frame of [2, 4]) await page.waitForFunction(([it, frame]) => shownFrame(it) === frame, [thumbnail, frame]);

  await animationRow(page, "run").click();
  await press(page, "Pause");
  await press(page, "Enlarge");
  const player = page.getByRole("group", { name: "Animation player" });
  const picture = await player.getByRole("img").elementHandle();
  await page.waitForFunction((canvas) => canvas.height > 400, picture);
  assertWithin(await picture.boundingBox(), await page.locator(".iv-stage").boundingBox());

  await player.getByRole("slider").fill("0");
  const names = Object.keys(tagged.places).sort();
  for (const [step, frame] of [...tags.run.plays, tags.run.plays[0]].entries()) {
    assert.equal(await page.evaluate(() => shownFrame()), frame);
    assert.ok((await player.locator("p").textContent()).startsWith(`${names[frame]}${(step % 6) + 1} of 6`));
    await press(page, "Next frame");
  }
  await press(page, "Previous frame");
  await page.waitForTimeout(300);
  assert.equal(await page.evaluate(() => shownFrame()), tags.run.plays[0]);
  await page.keyboard.press("Escape");
  assert.ok(await stage(page).isVisible());
});

test("The viewer plays each tag of an Aseprite file at the right times, and slower if asked", async (t) => {
  const page = await openReport(t, tagged.file);
  await teachFrames(page);
  await openList(page, "Animations");
  await animationRow(page, "run").click();
  await page.waitForFunction(() => shownFrame() >= 0);
  await press(page, "Pause");
  await page.evaluate(() => {
    const [waiting, ids] = [new Map(), { last: 1e6 }];
    window.requestAnimationFrame = (callback) => waiting.set(++ids.last, callback) && ids.last;
    window.cancelAnimationFrame = (id) => waiting.delete(id);
    window.frameAt = async (time) => {
      for (const [id, callback] of [...waiting]) if (waiting.delete(id)) callback(time);
      await new Promise((next) => setTimeout(next));
      return shownFrame();
    };
  });

  async function assertPlays(name, slowness) {
    const samples = samplesOf(tags[name]);
    await animationRow(page, name).dispatchEvent("click");
    const shown = await page.evaluate(async (times) => {
      const seen = [];
      for (const time of times) seen.push(await frameAt(time));
      return seen;
    }, [0, ...samples.map(([time]) => time * slowness)]);
    assert.deepEqual(shown.slice(1), samples.map(([, frame]) => frame), name);
  }
  for (const name of Object.keys(tags)) await assertPlays(name, 1);
  await page.getByLabel("Speed").selectOption("0.25×");
  await assertPlays("swing", 4);
});
