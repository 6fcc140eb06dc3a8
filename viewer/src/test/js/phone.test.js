import assert from "node:assert/strict";
import { test } from "node:test";
import { openTab, start } from "./fixtures.js";
import { BROWSER, GLIDER, GLIDER_PICTURE } from "./harness.js";

const PHONE = { deviceScaleFactor: 2, hasTouch: true, isMobile: true };
const UPRIGHT = { width: 320, height: 740 };
const SIDEWAYS = { width: 640, height: 320 };

/** Several fingers can be moved only through Chromium's own protocol. */
const options = { skip: BROWSER !== "chromium" };

/** Returns a function that moves fingers through some moments. Each finger is in pixels right of the middle of the window. */
async function fingersOn({ page }, down) {
  const devTools = await page.context().newCDPSession(page);
  return async (...moments) => {
    const { width, height } = page.viewportSize();
    for (const [i, fingers] of [...moments, []].entries()) {
      const type = i === 0 ? "touchStart" : i < moments.length ? "touchMove" : "touchEnd";
      const touchPoints = fingers.map((x, id) => ({ id, x: width / 2 + x, y: height / 2 + down }));
      await devTools.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
  };
}

/** Checks that nothing covers any of a number of buttons, and returns the share of the window in which the canvas shows. */
async function checkReach({ page }, buttons) {
  const reach = await page.locator("button:visible").evaluateAll((all) =>
    all.map((button) => {
      const { left, right, top, height } = button.getBoundingClientRect();
      return [left + 2, right - 2].every((x) => button.contains(document.elementFromPoint(x, top + height / 2)));
    }),
  );
  assert.deepEqual(reach, Array(buttons).fill(true));
  return page.evaluate(() => {
    const points = Array.from({ length: 1600 }, (_, i) => [((i % 40) + 0.5) / 40, (Math.floor(i / 40) + 0.5) / 40]);
    return (
      points.filter(([x, y]) => document.elementFromPoint(x * innerWidth, y * innerHeight).id === "canvas").length /
      1600
    );
  });
}

test("on a phone", options, async (t) => {
  const viewer = await start(t, "block");

  await t.test("fingers pan, pinch and draw", async (inner) => {
    const tab = await openTab(inner, viewer.url, { ...PHONE, viewport: UPRIGHT });
    const { page } = tab;
    const touch = await fingersOn(tab, 8);
    await page.getByRole("button", { name: "Draw" }).tap();
    await page.waitForSelector("[aria-label=Draw][aria-pressed=true]");
    await touch([-40], [-24]);
    await tab.draws(["..OO..", "OOOO.."]);
    await tab.press("v");
    await touch([0], [32]);
    await tab.draws(["....OO", "..OOOO"]);
    await tab.press("d");
    await touch([-30, 30], [-60, 60]);
    await tab.shows({ scale: "32 : 1", population: "6" });
    await tab.click("More");
    await checkReach(tab, 30);
    await tab.click("age");
    await tab.shows({ toast: /green when newborn/, "colour-help": /green when newborn/ });
    await tab.open(`#CXRLE Gen=${"8".repeat(289)}\nx = 1, y = 1\no!`);
    await tab.shows({ time: "8.88×10²⁸⁸" });
    assert.ok(await page.locator("#time").evaluate((time) => time.scrollWidth <= time.clientWidth));
  });

  for (const viewport of [UPRIGHT, SIDEWAYS]) {
    await t.test(
      `at ${viewport.width}×${viewport.height} the controls leave the picture free, and fingers edit`,
      async (inner) => {
        const tab = await openTab(inner, viewer.url, { ...PHONE, viewport });
        const tap = (name) => tab.page.getByRole("button", { name, exact: true }).tap();
        const touch = await fingersOn(tab, 0);
        await tab.open(GLIDER);
        await tab.draws(GLIDER_PICTURE);
        assert.ok((await checkReach(tab, 22)) > 0.7);
        await tap("Select");
        await tap("Select all");
        await tab.shows({ extent: "3 × 3" });
        assert.ok((await checkReach(tab, 37)) > 0.55);
        await touch([0], [16], [32]);
        await tab.draws(GLIDER_PICTURE, { dx: 32 });
        await tap("Copy");
        await tap("Paste");
        await tab.page.waitForSelector("#paste-bar");
        await tap("Flip left to right");
        await touch([-16]);
        await touch([100], [84], [68]);
        await tab.page.locator("#toast").evaluate((toast) => toast.click());
        await checkReach(tab, 33);
        await tap("Put down");
        await tab.holds("bo4bo$o6bo$3o2b3o!");
      },
    );
  }
});
