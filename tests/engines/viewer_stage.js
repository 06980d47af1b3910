import assert from "node:assert/strict";
import test from "node:test";
import {
  art, assertInView, assertNear, assertTruePixels, assertWithin, details, findSprite, middleOf, onThirdPage, openReport,
  packReport, pageBox, pageNumber, pickedName, press, rows, screenColours, showPlainOnWhite, spriteBox, stage,
  threePages,
} from "./support/viewer.js";

const [first, second] = onThirdPage;

async function openThirdPage(t, options) {
  const page = await openReport(t, threePages.file, options);
  await page.getByLabel("Page", { exact: true }).selectOption("Page 3 of 3");
  return page;
}

/** Which part of the page, in fractions of its size, is at a point of the window. */
async function partAt(page, [x, y]) {
  const box = await pageBox(page);
  return [(x - box.x) / box.width, (y - box.y) / box.height];
}

test("The viewer's zoom holds the picked sprite, or the place under the wheel", async (t) => {
  const page = await openThirdPage(t);
  const before = await spriteBox(page, first);
  await page.mouse.click(...middleOf(before));
  await press(page, "Zoom in");
  await press(page, "Zoom in");
  assert.ok((await spriteBox(page, first)).width > 2 * before.width);
  await assertInView(page, first);
  const held = middleOf(await spriteBox(page, first));
  await press(page, "Zoom out");
  assertNear(middleOf(await spriteBox(page, first)), held, 1);

  const pointer = [400, 300];
  const [part, { width }] = [await partAt(page, pointer), await pageBox(page)];
  await page.mouse.move(...pointer);
  await page.mouse.wheel(0, -200);
  await page.waitForFunction((width) => document.querySelectorAll(".iv-page")[1].offsetWidth > 1.3 * width, width);
  assertNear(await partAt(page, pointer), part, 0.002);
  assert.equal(await pageNumber(page), 3);
});

test("The viewer fits the page that it is on, when asked and when the window changes", async (t) => {
  const page = await openThirdPage(t);
  async function assertFitted() {
    const [box, view] = [await pageBox(page), await stage(page).boundingBox()];
    assertWithin(box, view);
    assertNear(middleOf(box), middleOf(view), 1);
    assert.ok(box.width > 0.65 * Math.min(view.width, view.height));
    assert.equal(await pageNumber(page), 3);
  }
  await press(page, "Zoom in");
  await press(page, "Fit");
  await assertFitted();
  for (const size of [{ width: 700, height: 450 }, { width: 1100, height: 900 }]) {
    await page.setViewportSize(size);
    await assertFitted();
  }
});

test("In the viewer, neither hovering nor dragging changes the pick", async (t) => {
  const page = await openThirdPage(t);
  await page.mouse.click(...middleOf(await spriteBox(page, first)));
  const [x, y] = middleOf(await spriteBox(page, second));
  await page.mouse.move(x, y);
  assert.equal(await page.getByRole("tooltip").locator("strong").textContent(), second.name);
  assert.equal(await pickedName(page), first.name);

  await page.mouse.down();
  await page.mouse.move(x + 40, y + 25, { steps: 3 });
  await page.mouse.up();
  assertNear(middleOf(await spriteBox(page, second)), [x + 40, y + 25], 1);
  assert.equal(await pickedName(page), first.name);
});

test("Without outlines, the viewer shows a found sprite's true pixels, on a dense screen too", async (t) => {
  const page = await openReport(t, threePages.file, { viewport: { width: 700, height: 420 }, deviceScaleFactor: 2 });
  await findSprite(page, first.name);
  await showPlainOnWhite(page);
  await stage(page).press("1");
  for (const keys of [["-"], ["+", "+", "+"]]) {
    for (const key of keys) await page.keyboard.press(key);
    const box = Object.entries(await spriteBox(page, first)).map(([side, length]) => [side, 2 * length]);
    assertTruePixels(await screenColours(page), Object.fromEntries(box), art[first.name]);
  }
});

test("The viewer shows premultiplied sprites as the game does", async (t) => {
  const { file, places } = packReport("premultiplied", "--alpha premultiply --custom-loader");
  const page = await openReport(t, file);
  await findSprite(page, first.name);
  await showPlainOnWhite(page);
  assert.ok(art[first.name].data.some((value, index) => index % 4 === 3 && value === 128));
  assertTruePixels(await screenColours(page), await spriteBox(page, places[first.name]), art[first.name], 3);
});

test("In a narrow window the viewer shows everything, and follows a pinch and a tap", async (t) => {
  const viewport = { width: 380, height: 700 };
  const page = await openThirdPage(t, { viewport, hasTouch: true });
  const controls = await page.locator(".iv-toolbar :is(button, select):visible, [role=tab], input:visible").all();
  assert.ok(controls.length > 10);
  for (const part of [...controls, stage(page), rows(page).first()])
    assertWithin(await part.boundingBox(), { x: 0, y: 0, ...viewport });

  const [x, y] = middleOf(await stage(page).boundingBox()).map((length) => Math.round(length) + 15);
  const [part, { width }] = [await partAt(page, [x, y]), await pageBox(page)];
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...offsets) => session.send("Input.dispatchTouchEvent",
    { type, touchPoints: offsets.map((offset, id) => ({ id, x: x + offset, y })) });
  await touch("touchStart", -30, 30);
  await touch("touchMove", -45, 45);
  await touch("touchMove", -60, 60);
  await touch("touchEnd");
  assertNear([(await pageBox(page)).width], [2 * width], 1);
  assertNear(await partAt(page, [x, y]), part, 0.005);
  assert.equal(await pickedName(page), "");

  await press(page, "Fit");
  await page.touchscreen.tap(...middleOf(await spriteBox(page, second)));
  assert.equal(await pickedName(page), second.name);
  const lastFact = details(page).locator("dd:visible").last();
  await lastFact.scrollIntoViewIfNeeded();
  for (const part of [lastFact, stage(page)]) assertWithin(await part.boundingBox(), { x: 0, y: 0, ...viewport });
});

test("The viewer works by keyboard alone", async (t) => {
  const page = await openReport(t);
  const type = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  async function tabTo(target) {
    const hasFocus = () => target.evaluate((element) => element === document.activeElement);
    for (let presses = 0; !(await hasFocus()); presses++) {
      assert.ok(presses < 15, "Tab does not reach it");
      await type("Tab");
    }
  }

  await tabTo(stage(page));
  await type("PageDown");
  assert.equal(await pageNumber(page), 2);
  const fitted = await pageBox(page);
  await type("ArrowRight", "ArrowUp");
  const panned = await pageBox(page);
  assert.ok(panned.x < fitted.x && panned.y > fitted.y);
  await type("+");
  assert.ok((await pageBox(page)).width > fitted.width);
  await type("0");
  assert.deepEqual(await pageBox(page), fitted);

  await type("/");
  await page.keyboard.type("tile");
  await type("ArrowDown", "ArrowDown");
  assert.equal(await pickedName(page), "tile1x.png");
  await type("End", "Enter");
  assert.equal(await pickedName(page), "tile59x.png");
  const active = await page.getByRole("listbox").getAttribute("aria-activedescendant");
  assert.equal(await page.getByRole("option", { name: "tile59x.png", selected: true }).getAttribute("id"), active);
  assert.equal(await pageNumber(page), threePages.places["tile59x.png"].page + 1);
  await assertInView(page, threePages.places["tile59x.png"]);

  await type("Shift+Tab", "ArrowRight");
  assert.match(await page.getByRole("tab", { selected: true }).textContent(), /Animations/);
  await tabTo(page.getByRole("button", { name: "Clear the selection" }));
  await type("Enter");
  assert.equal(await pickedName(page), "");
});
