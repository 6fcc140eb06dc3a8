import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { shareViewer, tab } from "./fixtures.js";
import { CELL, DOT, eventually, GLIDER, GLIDER_PICTURE, runs, WINDOW } from "./harness.js";

shareViewer();

test("it opens on a running soup, which space pauses and resumes", async () => {
  await tab.shows({ rule: "B3/S23:T1920,1080", device: "cpu", rate: /^[1-9].* [kMG]$/, "frame-rate": /^[1-9]/ });
  assert.ok((await tab.litPixels()).count > 10_000);
  await tab.setRunning(false);
  const paused = await tab.number("time");
  assert.ok(paused > 0);
  assert.ok((await tab.page.getAttribute("#chart-line", "points")).split(" ").length > 1);
  await tab.press(".");
  await eventually(async () => assert.equal(await tab.number("time"), paused + 1));
  await tab.setRunning(true);
  await eventually(async () => assert.ok((await tab.number("time")) > paused + 3));
});

test("a pasted glider is drawn cell for cell, moves as gliders do, and goes back with r", async () => {
  await tab.open(GLIDER);
  await tab.draws(GLIDER_PICTURE);
  await tab.press(".");
  await tab.draws([".....", ".....", ".O.O.", "..OO.", "..O.."]);
  await tab.press(".", ".", ".");
  await tab.draws([".....", ".....", "...O.", "....O", "..OOO"]);
  await tab.shows({ time: "4", population: "5" });
  await tab.press("r");
  await tab.draws(GLIDER_PICTURE);
  await tab.shows({ time: "0" });
});

test("dragging, arrows, the wheel and brackets move the camera, and f brings it back", async () => {
  await tab.open(GLIDER);
  await tab.drag([0, 0], [100, 50]);
  await tab.draws(GLIDER_PICTURE, { dx: 100, dy: 50 });
  await tab.press("ArrowRight", "ArrowRight", "ArrowLeft", "ArrowUp", "ArrowUp", "ArrowDown");
  await tab.draws(GLIDER_PICTURE, { dx: 52, dy: 98 });
  await tab.press("f");
  await tab.draws(GLIDER_PICTURE);
  await tab.press("]");
  await tab.draws(GLIDER_PICTURE, { cell: 32 });
  await tab.press("[", "[", "[", "[", "[");
  await tab.draws(GLIDER_PICTURE, { cell: 1, dx: 0.5, dy: 0.5 });
  await tab.press("f");
  await tab.shows({ scale: "16 : 1" });
  await tab.page.mouse.move(WINDOW.width / 2 + 40, WINDOW.height / 2);
  await tab.page.mouse.wheel(0, -240);
  await tab.draws(GLIDER_PICTURE, { cell: 32, dx: -40 });
});

test("+ and - double and halve the speed", async () => {
  await tab.open(GLIDER);
  await tab.shows({ speed: "15 / s" });
  await tab.press("-");
  await tab.shows({ speed: "8 / s" });
  await tab.press(...Array(23).fill("+"));
  await tab.shows({ speed: "2²⁰ / frame" });
  await tab.setRunning(true);
  await eventually(async () => assert.ok(Number(await tab.page.getAttribute("#time", "title")) > 2 ** 21));
});

test("old cells are red and newborn ones green, until c changes the colours", async () => {
  await tab.open("x = 3, y = 1\n3o!");
  await tab.click("age");
  await tab.press("+", "+");
  await tab.setRunning(true);
  await eventually(async () => assert.ok((await tab.number("time")) > 130));
  await tab.setRunning(false);
  if ((await tab.number("time")) % 2 === 1) await tab.press(".");
  await eventually(async () => {
    const [[[endRed, endGreen], [middleRed, middleGreen]]] = await tab.colours(3, 1);
    assert.ok(endGreen > 1.5 * endRed && middleRed > 1.5 * middleGreen);
  });
  await tab.press("c");
  await tab.page.waitForSelector("#colourings :text('state')[aria-pressed=true]");
  await eventually(async () => {
    const [[end, middle]] = await tab.colours(3, 1);
    assert.deepEqual(end, middle);
  });
});

test("strokes draw and erase without gaps, and are undone one at a time", async () => {
  await tab.open(DOT);
  await tab.press("d");
  await tab.drag([-2 * CELL, -CELL], [2 * CELL, -CELL], [2 * CELL, CELL]);
  await tab.draws(["OOOOO", "..O.O", "....O"]);
  await tab.press("e");
  await tab.drag([0, -CELL], [0, 0]);
  await tab.draws(["OO.OO", "....O", "....O"]);
  await tab.shows({ population: "6" });
  await tab.press("z");
  await tab.draws(["OOOOO", "..O.O", "....O"]);
  await tab.press(".");
  await tab.shows({ time: "1" });
  await tab.press("Control+Z", "Control+Z", "Control+Shift+Z", "r");
  await tab.draws(["OOOOO", "..O.O", "....O"]);
  await tab.press("z");
  await tab.draws([".....", "..O..", "....."]);
  await tab.press("v");
  await tab.drag([0, 0], [CELL, 0]);
  await tab.draws([".....", "...O.", "....."]);
});

test("the keyboard alone can draw, and work a button", async () => {
  await tab.open(DOT);
  await tab.press("d", "ArrowRight", "x", "ArrowDown", "x");
  await tab.draws(["OO.", ".O.", "..."]);
  await tab.page.focus("#undo");
  await tab.press(" ");
  await tab.draws(["OO.", "...", "..."]);
  await tab.press("ArrowUp", "x");
  await tab.shows({ population: "1" });
});

test("a pattern 2^60 cells out is drawn and edited exactly", async () => {
  const far = 2n ** 60n;
  await tab.setRunning(false);
  await tab.paste(`#CXRLE Pos=${far},${-far}\n${GLIDER}`);
  await tab.draws(GLIDER_PICTURE);
  await tab.press("x");
  await tab.draws([".....", "..O..", "..OO.", ".OOO.", "....."]);
  const { text } = await tab.downloaded(() => tab.press("Control+S"));
  assert.ok(text.includes(`Pos=${far},${-far}`), text);
  assert.equal(runs(text), "bo$b2o$3o!");
});

test("a pattern 2^60 cells wide is fitted whole", async () => {
  const nodes = Array.from({ length: 57 }, (_, i) => `${i + 4} ${i + 1} 0 0 ${i + 1}`);
  await tab.setRunning(false);
  await tab.drop("diagonal.mc", ["[M2] (test)", "#R B3/S23", "$$$...**$...**$", ...nodes, ""].join("\n"));
  await tab.shows({ scale: "1 : 2⁵¹", population: "5.764×10¹⁷" });
  const cards = ["#menu-bar", "#toolbar"].map((id) => tab.page.locator(id).boundingBox());
  const [menuBar, toolbar] = await Promise.all(cards);
  const clearance = 16;
  const room = toolbar.y - (menuBar.y + menuBar.height) - 2 * clearance;
  await eventually(async () => {
    const { left, right, top, bottom } = await tab.litPixels();
    for (const span of [right - left, bottom - top]) assert.ok(Math.abs(span - room) < 5, `${span}`);
  });
});

test("fit keeps clear of the status panel and the library", async () => {
  await tab.open("x = 400, y = 300\n400o299$400o!");
  await tab.press("m", "f");
  const [panel, drawer] = await Promise.all(
    ["#status-panel", "#drawer"].map((id) => tab.page.locator(id).boundingBox()),
  );
  await eventually(async () => {
    const { left, right, top, bottom } = await tab.litPixels();
    assert.ok(right - left > 250 && right < drawer.x, `${left} to ${right}`);
    assert.ok(left > panel.x + panel.width || top > panel.y + panel.height, `${left}, ${top} to ${bottom}`);
  });
});

test("r brings back a camera that has lost the start", async () => {
  await tab.open(GLIDER);
  await tab.press(...Array(12).fill("ArrowRight"));
  await eventually(async () => assert.equal((await tab.litPixels()).count, 0));
  await tab.press("r");
  await tab.draws(GLIDER_PICTURE);
  await tab.press(...Array(6).fill("["));
  await tab.shows({ scale: "1 : 4" });
  await tab.press("r");
  await tab.shows({ scale: "16 : 1" });
});

test("the state is downloaded and copied", async () => {
  await tab.open(GLIDER);
  await tab.press(".", ".");
  await tab.shows({ time: "2" });
  await tab.press("m");
  await tab.click("Files");
  const file = await tab.downloaded(() => tab.click("Download"));
  assert.match(file.name, /^test-.*\.rle$/);
  assert.equal(runs(file.text), "2bo$obo$b2o!");
  await tab.press("Control+C");
  await eventually(async () => assert.equal(await tab.page.evaluate(() => navigator.clipboard.readText()), file.text));
  await tab.page.selectOption("#format", "cells");
  assert.match((await tab.downloaded(() => tab.click("Download"))).text, /^\.\.O\nO\.O\n\.OO$/m);
});

test("files are dropped and chosen, and built-in patterns opened and stamped", async () => {
  await tab.setRunning(false);
  await tab.drop("ship.rle.gz", gzipSync(GLIDER));
  await tab.shows({ name: "ship.rle.gz" });
  await tab.draws(GLIDER_PICTURE);
  await tab.page.setInputFiles("#file", { name: "a.cells", mimeType: "text/plain", buffer: Buffer.from("OO\nOO\n") });
  await tab.draws(["....", ".OO.", ".OO.", "...."]);
  await tab.click("Library");
  await tab.click("Patterns");
  await tab.click("gosper-gun");
  await tab.shows({ name: "gosper-gun", population: "36" });
  await tab.click("Stamp");
  await tab.click("pulsar");
  await tab.drag([0, 200]);
  await tab.shows({ name: "gosper-gun", population: "84" });
  await tab.press("Escape");
  await tab.page.waitForSelector("#paste-bar", { state: "hidden" });
});

test("the form starts a soup, n draws another, and undo brings the first back", async () => {
  const { page } = tab;
  await tab.setRunning(false);
  await tab.press("m");
  assert.equal(await page.inputValue("[name=density]"), "0.3125");
  const typed = { rule: "HighLife", width: "200", height: "100", density: "0.5", seed: "7" };
  for (const [name, value] of Object.entries(typed)) await tab.type(`#soup [name=${name}]`, value);
  await page.selectOption("[name=edges]", "klein");
  await page.selectOption("[name=engine]", "sparse");
  await tab.click("Start soup");
  await tab.shows({ rule: "B36/S23:K200*,100", engine: "sparse", name: "Soup 7", time: "0" });
  // Five standard deviations of a binomial count.
  assert.ok(Math.abs((await tab.number("population")) - 10_000) < 354);
  const first = (await tab.downloaded(() => tab.press("Control+S"))).text;
  await tab.press("n");
  await tab.shows({ name: /^Soup (?!7$)/, rule: "B36/S23:K200*,100" });
  assert.notEqual(runs((await tab.downloaded(() => tab.press("Control+S"))).text), runs(first));
  await tab.press("z");
  await tab.shows({ name: "Soup 7" });

  await page.fill("#soup [name=rule]", "B2/S");
  await page.selectOption("[name=engine]", "auto");
  await tab.click("Keep the cells");
  await tab.shows({ rule: "B2/S:K200*,100" });
  assert.equal(runs((await tab.downloaded(() => tab.press("Control+S"))).text), runs(first));
  await page.fill("#soup [name=rule]", "B9/S");
  await tab.click("Start soup");
  await tab.shows({ toast: /B9/, rule: "B2/S:K200*,100" });
  await page.fill("#soup [name=rule]", "B3/S");
  await tab.shows({ toast: "" });
});

test("a bad paste shows its cause, and leaves the universe as it was", async () => {
  await tab.open(GLIDER);
  await tab.paste("x = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o%%!");
  await tab.shows({ toast: /^pasted text:3: .*%/, population: "5" });
  await tab.draws(GLIDER_PICTURE);
});

test("names and comments appear as text", async () => {
  const [name, comment] = ["<img src=x onerror=alert(1)>", "</p><script>alert(2)</script> & <b>bold</b>"];
  await tab.paste(`#N ${name}\n#C ${comment}\n${GLIDER}`);
  await tab.shows({ name });
  await tab.press("i");
  await tab.shows({ "report-title": name, "report-text": comment });
  assert.equal(await tab.page.locator("#name *, #report-title *, #report-text *").count(), 0);
  assert.equal((await tab.page.title()).replace(/^• /, ""), `${name} · Lockstep`);
});

test("g without a GPU says why, and keeps the state", async () => {
  await tab.open(GLIDER);
  await tab.press("g");
  await tab.shows({ toast: /NVIDIA|CUDA|GPU/, device: "cpu" });
  await tab.press(".", ".", ".", ".", "f");
  await tab.shows({ time: "4", toast: "" });
  await tab.draws(GLIDER_PICTURE);
});

test("? opens the help, and the main keys have buttons", async () => {
  await tab.press("?");
  await tab.page.waitForSelector("#help[open]");
  await tab.press("Escape");
  await tab.page.waitForSelector("#help", { state: "hidden" });
  for (const key of ["n", "Space", ".", "g", "Escape", "Plus", "-", "f", "?"]) {
    assert.ok(await tab.page.isVisible(`button[aria-keyshortcuts="${key}"]:visible`), key);
  }
  await tab.open(GLIDER);
  await tab.click("Single step");
  await tab.click("Faster");
  await tab.shows({ time: "1", speed: "30 / s" });
  await tab.click("Reset");
  await tab.click("Slower");
  await tab.shows({ time: "0", speed: "15 / s" });
  await tab.click("Play");
  await tab.click("Pause");
  await tab.click("New");
  await tab.shows({ name: /^Soup/ });
});

test("a pasted rule colours and names its states as plain text, and any of them can be drawn", async () => {
  const table = "@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none";
  const looks = "@COLORS\n1 200 10 20\n2 30 40 250\n@NAMES\n1 <b>ember</b>\n2 ice";
  await tab.open(`x = 3, y = 1, rule = Mine\nA.B!\n@RULE Mine\n${table}\n${looks}`);
  await tab.shows({ rule: "Mine", states: "01 <b>ember</b>2 ice" });
  await tab.click("2 ice");
  await tab.press("d");
  await tab.drag([0, 0]);
  const [ember, ice] = [
    [200, 10, 20],
    [30, 40, 250],
  ];
  await eventually(async () => assert.deepEqual(await tab.colours(3, 1), [[ember, ice, ice]]));
  await tab.downloaded(() => tab.press("Control+S")).then(({ text }) => assert.match(text, /A2B!\n\n@RULE Mine\n/));
});
