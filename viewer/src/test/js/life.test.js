import assert from "node:assert/strict";
import { after, afterEach, before, beforeEach, test } from "node:test";
import { gzipSync } from "node:zlib";
import { CELL, eventually, launchBrowser, startViewer, Visit, WINDOW } from "./harness.js";

const GLIDER = "x = 3, y = 3\nbo$2bo$3o!";
const GLIDER_PICTURE = [".....", "..O..", "...O.", ".OOO.", "....."];
const DOT = "x = 1, y = 1\no!";

let browser, viewer, visit;

before(async () => {
  [browser, viewer] = await Promise.all([launchBrowser(), startViewer()]);
});
after(() => Promise.all([browser?.close(), viewer?.stop()]));
beforeEach(async () => {
  visit = await Visit.of(browser, viewer.url);
});
afterEach(() => visit.close());

/** The cells of an RLE file, without its header and line breaks. */
const runs = (rle) => rle.replace(/^[#x].*\n|\n/gm, "");

test("it opens on a running soup, which space pauses and resumes", async () => {
  await visit.shows({ rule: "B3/S23:T1920,1080", device: "cpu", rate: /^[1-9].* [kMG]$/, "frame-rate": /^[1-9]/ });
  assert.ok((await visit.litPixels()).count > 10_000);
  await visit.setRunning(false);
  const paused = await visit.number("time");
  assert.ok(paused > 0);
  assert.ok((await visit.page.getAttribute("#chart-line", "points")).split(" ").length > 1);
  await visit.press(".");
  await eventually(async () => assert.equal(await visit.number("time"), paused + 1));
  await visit.setRunning(true);
  await eventually(async () => assert.ok((await visit.number("time")) > paused + 3));
});

test("a pasted glider is drawn cell for cell, moves as gliders do, and goes back with r", async () => {
  await visit.open(GLIDER);
  await visit.draws(GLIDER_PICTURE);
  await visit.press(".");
  await visit.draws([".....", ".....", ".O.O.", "..OO.", "..O.."]);
  await visit.press(".", ".", ".");
  await visit.draws([".....", ".....", "...O.", "....O", "..OOO"]);
  await visit.shows({ time: "4", population: "5" });
  await visit.press("r");
  await visit.draws(GLIDER_PICTURE);
  await visit.shows({ time: "0" });
});

test("dragging, arrows, the wheel and brackets move the camera, and f brings it back", async () => {
  await visit.open(GLIDER);
  await visit.drag([0, 0], [100, 50]);
  await visit.draws(GLIDER_PICTURE, { dx: 100, dy: 50 });
  await visit.press("ArrowRight", "ArrowRight", "ArrowLeft", "ArrowUp", "ArrowUp", "ArrowDown");
  await visit.draws(GLIDER_PICTURE, { dx: 52, dy: 98 });
  await visit.press("f");
  await visit.draws(GLIDER_PICTURE);
  await visit.press("]");
  await visit.draws(GLIDER_PICTURE, { cell: 32 });
  await visit.press("[", "[", "[", "[", "[");
  await visit.draws(GLIDER_PICTURE, { cell: 1, dx: 0.5, dy: 0.5 });
  await visit.press("f");
  await visit.shows({ scale: "16 : 1" });
  await visit.page.mouse.move(WINDOW.width / 2 + 40, WINDOW.height / 2);
  await visit.page.mouse.wheel(0, -240);
  await visit.draws(GLIDER_PICTURE, { cell: 32, dx: -40 });
});

test("+ and - double and halve the speed", async () => {
  await visit.open(GLIDER);
  await visit.shows({ speed: "15 / s" });
  await visit.press("-");
  await visit.shows({ speed: "8 / s" });
  await visit.press(...Array(23).fill("+"));
  await visit.shows({ speed: "2²⁰ / frame" });
  await visit.setRunning(true);
  await eventually(async () => assert.ok(Number(await visit.page.getAttribute("#time", "title")) > 2 ** 21));
});

test("old cells are red and newborn ones green, until c changes the colours", async () => {
  await visit.open("x = 3, y = 1\n3o!");
  await visit.click("age");
  await visit.press("+", "+");
  await visit.setRunning(true);
  await eventually(async () => assert.ok((await visit.number("time")) > 130));
  await visit.setRunning(false);
  if ((await visit.number("time")) % 2 === 1) await visit.press(".");
  await eventually(async () => {
    const [[[endRed, endGreen], [middleRed, middleGreen]]] = await visit.colours(3, 1);
    assert.ok(endGreen > 1.5 * endRed && middleRed > 1.5 * middleGreen);
  });
  await visit.press("c");
  await visit.page.waitForSelector("#colourings :text('state')[aria-pressed=true]");
  await eventually(async () => {
    const [[end, middle]] = await visit.colours(3, 1);
    assert.deepEqual(end, middle);
  });
});

test("strokes draw and erase without gaps, and are undone one at a time", async () => {
  await visit.open(DOT);
  await visit.press("d");
  await visit.drag([-2 * CELL, -CELL], [2 * CELL, -CELL], [2 * CELL, CELL]);
  await visit.draws(["OOOOO", "..O.O", "....O"]);
  await visit.press("e");
  await visit.drag([0, -CELL], [0, 0]);
  await visit.draws(["OO.OO", "....O", "....O"]);
  await visit.shows({ population: "6" });
  await visit.press("z");
  await visit.draws(["OOOOO", "..O.O", "....O"]);
  await visit.press(".");
  await visit.shows({ time: "1" });
  await visit.press("Control+Z", "Control+Z");
  await visit.draws([".....", "..O..", "....."]);
  await visit.press("v");
  await visit.drag([0, 0], [CELL, 0]);
  await visit.draws([".....", "...O.", "....."]);
});

test("the keyboard alone can draw, and work a button", async () => {
  await visit.open(DOT);
  await visit.press("d", "ArrowRight", "x", "ArrowDown", "x");
  await visit.draws(["OO.", ".O.", "..."]);
  await visit.page.focus("#undo");
  await visit.press(" ");
  await visit.draws(["OO.", "...", "..."]);
  await visit.press("ArrowUp", "x");
  await visit.shows({ population: "1" });
});

test("a pattern 2^60 cells out is drawn and edited exactly", async () => {
  const far = 2n ** 60n;
  await visit.setRunning(false);
  await visit.paste(`#CXRLE Pos=${far},${-far}\n${GLIDER}`);
  await visit.draws(GLIDER_PICTURE);
  await visit.press("x");
  await visit.draws([".....", "..O..", "..OO.", ".OOO.", "....."]);
  const { text } = await visit.downloaded(() => visit.press("Control+S"));
  assert.ok(text.includes(`Pos=${far},${-far}`), text);
  assert.equal(runs(text), "bo$b2o$3o!");
});

test("a pattern 2^60 cells wide is fitted whole", async () => {
  const nodes = Array.from({ length: 57 }, (_, i) => `${i + 4} ${i + 1} 0 0 ${i + 1}`);
  await visit.setRunning(false);
  await visit.drop("diagonal.mc", ["[M2] (test)", "#R B3/S23", "$$$...**$...**$", ...nodes, ""].join("\n"));
  await visit.shows({ scale: "1 : 2⁵¹", population: "5.764×10¹⁷" });
  const cards = ["#corner", "#dock"].map((id) => visit.page.locator(id).boundingBox());
  const [corner, dock] = await Promise.all(cards);
  const clearance = 16;
  const room = dock.y - (corner.y + corner.height) - 2 * clearance;
  await eventually(async () => {
    const { left, right, top, bottom } = await visit.litPixels();
    for (const span of [right - left, bottom - top]) assert.ok(Math.abs(span - room) < 5, `${span}`);
  });
});

test("fit keeps clear of the gauges and the library", async () => {
  await visit.open("x = 400, y = 300\n400o299$400o!");
  await visit.press("m", "f");
  const [gauges, drawer] = await Promise.all(["#gauges", "#drawer"].map((id) => visit.page.locator(id).boundingBox()));
  await eventually(async () => {
    const { left, right, top, bottom } = await visit.litPixels();
    assert.ok(right - left > 250 && right < drawer.x, `${left} to ${right}`);
    assert.ok(left > gauges.x + gauges.width || top > gauges.y + gauges.height, `${left}, ${top} to ${bottom}`);
  });
});

test("r brings back a camera that has lost the start", async () => {
  await visit.open(GLIDER);
  await visit.press(...Array(12).fill("ArrowRight"));
  await eventually(async () => assert.equal((await visit.litPixels()).count, 0));
  await visit.press("r");
  await visit.draws(GLIDER_PICTURE);
  await visit.press(...Array(6).fill("["));
  await visit.shows({ scale: "1 : 4" });
  await visit.press("r");
  await visit.shows({ scale: "16 : 1" });
});

test("the state is downloaded and copied", async () => {
  await visit.open(GLIDER);
  await visit.press(".", ".");
  await visit.shows({ time: "2" });
  await visit.press("m");
  await visit.click("Files");
  const file = await visit.downloaded(() => visit.click("Download"));
  assert.match(file.name, /^test-.*\.rle$/);
  assert.equal(runs(file.text), "2bo$obo$b2o!");
  await visit.press("Control+C");
  await eventually(async () =>
    assert.equal(await visit.page.evaluate(() => navigator.clipboard.readText()), file.text),
  );
  await visit.page.selectOption("#format", "cells");
  assert.match((await visit.downloaded(() => visit.click("Download"))).text, /^\.\.O\nO\.O\n\.OO$/m);
});

test("files are dropped and chosen, and built-in patterns opened and added", async () => {
  await visit.setRunning(false);
  await visit.drop("ship.rle.gz", gzipSync(GLIDER));
  await visit.shows({ name: "ship.rle.gz" });
  await visit.draws(GLIDER_PICTURE);
  await visit.page.setInputFiles("#file", { name: "a.cells", mimeType: "text/plain", buffer: Buffer.from("OO\nOO\n") });
  await visit.draws(["....", ".OO.", ".OO.", "...."]);
  await visit.click("Library");
  await visit.click("Patterns");
  await visit.click("gosper-gun");
  await visit.shows({ name: "gosper-gun", population: "36" });
  await visit.drag([0, 0], [0, 200]);
  await visit.page.check("#add-pattern");
  await visit.click("pulsar");
  await visit.shows({ name: "gosper-gun", population: "84" });
});

test("the form starts a soup, n draws another, and undo brings the first back", async () => {
  const { page } = visit;
  await visit.setRunning(false);
  await visit.press("m");
  assert.equal(await page.inputValue("[name=density]"), "0.3125");
  const typed = { rule: "HighLife", width: "200", height: "100", density: "0.5", seed: "7" };
  for (const [name, value] of Object.entries(typed)) await page.fill(`#soup [name=${name}]`, value);
  await page.selectOption("[name=edges]", "klein");
  await page.selectOption("[name=engine]", "sparse");
  await visit.click("Start soup");
  await visit.shows({ rule: "B36/S23:K200*,100", engine: "sparse", name: "Soup 7", time: "0" });
  // Five standard deviations of a binomial count.
  assert.ok(Math.abs((await visit.number("population")) - 10_000) < 354);
  const first = (await visit.downloaded(() => visit.press("Control+S"))).text;
  await visit.press("n");
  await visit.shows({ name: /^Soup (?!7$)/, rule: "B36/S23:K200*,100" });
  assert.notEqual(runs((await visit.downloaded(() => visit.press("Control+S"))).text), runs(first));
  await visit.press("z");
  await visit.shows({ name: "Soup 7" });

  await page.fill("#soup [name=rule]", "B2/S");
  await page.selectOption("[name=engine]", "auto");
  await visit.click("Keep the cells");
  await visit.shows({ rule: "B2/S:K200*,100" });
  assert.equal(runs((await visit.downloaded(() => visit.press("Control+S"))).text), runs(first));
  await page.fill("#soup [name=rule]", "B9/S");
  await visit.click("Start soup");
  await visit.shows({ toast: /B9/, rule: "B2/S:K200*,100" });
});

test("a bad paste shows its cause, and leaves the universe as it was", async () => {
  await visit.open(GLIDER);
  await visit.paste("x = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o%%!");
  await visit.shows({ toast: /^pasted text:3: .*%/, population: "5" });
  await visit.draws(GLIDER_PICTURE);
});

test("names and comments appear as text", async () => {
  const [name, comment] = ["<img src=x onerror=alert(1)>", "</p><script>alert(2)</script> & <b>bold</b>"];
  await visit.paste(`#N ${name}\n#C ${comment}\n${GLIDER}`);
  await visit.shows({ name, comments: comment });
  assert.equal(await visit.page.locator("#name *, #comments *").count(), 0);
  assert.equal(await visit.page.title(), `${name} · Lockstep`);
});

test("g without a GPU says why, and keeps the state", async () => {
  await visit.open(GLIDER);
  await visit.press("g");
  await visit.shows({ toast: /NVIDIA|CUDA|GPU/, device: "cpu" });
  await visit.press(".", ".", ".", ".", "f");
  await visit.shows({ time: "4" });
  await visit.draws(GLIDER_PICTURE);
});

test("? opens the help, and the main keys have buttons", async () => {
  await visit.press("?");
  await visit.page.waitForSelector("#help[open]");
  await visit.press("Escape");
  await visit.page.waitForSelector("#help", { state: "hidden" });
  for (const key of ["n", "Space", ".", "g", "Escape", "Plus", "-", "f", "?"]) {
    assert.ok(await visit.page.isVisible(`button[aria-keyshortcuts="${key}"]`), key);
  }
  await visit.open(GLIDER);
  await visit.click("Single step");
  await visit.click("Faster");
  await visit.shows({ time: "1", speed: "30 / s" });
  await visit.click("Reset");
  await visit.click("Slower");
  await visit.shows({ time: "0", speed: "15 / s" });
  await visit.click("Play");
  await visit.click("Pause");
  await visit.click("New");
  await visit.shows({ name: /^Soup/ });
});
