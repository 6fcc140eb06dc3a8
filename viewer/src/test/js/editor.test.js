import assert from "node:assert/strict";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { shareViewer, tab } from "./fixtures.js";
import { CELL, DOT, eventually, GLIDER, GLIDER_PICTURE, runs } from "./harness.js";

const NOTHING = Array(5).fill(".....");

const folder = await mkdtemp(join(tmpdir(), "patterns-"));
await mkdir(join(folder, "ships"));
await writeFile(join(folder, "ships", "<b>mine.rle"), `#C Found by hand.\n${GLIDER}`);
await writeFile(join(folder, "dot.rle"), DOT);
after(() => rm(folder, { recursive: true }));

shareViewer(folder);

test("a folder opens as a library, from which two gliders are stamped, and make a pond", async () => {
  await tab.shows({ name: "Untitled", population: "0" });
  await tab.click("Stamp");
  await tab.page.click("summary");
  await tab.click("<b>mine.rle");
  await tab.point([-3 * CELL, 0]);
  await tab.draws(GLIDER_PICTURE, { dx: -3 * CELL });
  await tab.shows({ cursor: "−3, 0", extent: "3 × 3", population: "0" });
  await tab.drag([-3 * CELL, 0]);
  await tab.press("x", ".", ".", ",");
  await tab.shows({ extent: "3 × 3, +1", time: "0" });
  await tab.drag([3 * CELL, -CELL]);
  await tab.press("Escape", "Escape");
  await tab.holds("bo4bobo$2bo3b2o$3o4bo!");
  await tab.press("j");
  await tab.page.keyboard.type("1e2\n");
  await tab.shows({ time: "100" });
  await tab.press("Shift+I");
  await tab.shows({ "report-text": /xs8_6996 \(pond\)/ });
  await tab.press("Escape", "r");
  await tab.holds("bo4bobo$2bo3b2o$3o4bo!");

  await tab.press("m");
  await tab.click("Open");
  await tab.page.fill("#folder-search", "SHIP mine");
  await tab.click("ships/<b>mine.rle");
  await tab.shows({ name: "<b>mine.rle" });
  await tab.press("i");
  await tab.shows({ "report-text": "Found by hand." });
});

test("the mouse selects, moves, turns, cuts and pastes, and the preview needs no request to move", async () => {
  await tab.open(GLIDER);
  await tab.press("s");
  await tab.drag([-2 * CELL, -CELL], [2 * CELL, CELL]);
  await tab.shows({ extent: "5 × 3", cursor: "3, 2" });
  await tab.drag([0, 0], [2 * CELL, 0], [6 * CELL, CELL]);
  await tab.draws(GLIDER_PICTURE, { dx: 6 * CELL, dy: CELL });
  await tab.draws(NOTHING);
  await tab.click("Turn clockwise");
  await tab.holds("o$obo$2o!");
  await tab.shows({ extent: "3 × 5" });
  assert.equal(runs((await tab.downloaded(() => tab.press("w"))).text), "o$obo$2o!");
  await tab.press("<", "Control+X");
  await tab.shows({ population: "0" });
  await eventually(async () =>
    assert.equal(runs(await tab.page.evaluate(() => navigator.clipboard.readText())), runs(GLIDER)),
  );
  await tab.point([0, 0]);
  await tab.press("k", "v", "Control+V");
  await tab.draws(GLIDER_PICTURE);
  await tab.shows({ extent: "5 × 3" });

  await tab.page.evaluate(() => {
    window.requests = 0;
    for (const [owner, name] of [
      [window, "fetch"],
      [WebSocket.prototype, "send"],
    ]) {
      const original = owner[name];
      owner[name] = function (...args) {
        if (!/"(ping|ack)"/.test(args[0])) window.requests++;
        return original.apply(this, args);
      };
    }
  });
  await tab.point([-CELL, 9 * CELL]);
  await tab.draws(GLIDER_PICTURE, { dx: -CELL, dy: 9 * CELL });
  assert.equal(await tab.page.evaluate(() => window.requests), 0);
  await tab.drag([0, 0]);
  await tab.shows({ population: "5", "extent-label": "Selection" });
  await tab.press("p", "Shift+M", "Enter");
  await tab.shows({ population: "0" });
});

test("the keyboard alone draws a line, selects, moves, fills and pastes by copy", async () => {
  await tab.press("Shift+N");
  await tab.page.waitForSelector("body[data-tool=draw]");
  await tab.press("l", "Enter", "Shift+ArrowRight", "Enter");
  await tab.holds("11o!");
  await tab.press("s", "Enter", "ArrowLeft", "ArrowLeft", "Enter", "t", "ArrowDown", "ArrowDown", "Enter");
  await tab.holds("8o2$8b3o!");
  await tab.press("a", "y");
  await tab.holds("8b3o2$8o!");
  await tab.paste("x = 11, y = 3\no2$10bo!");
  await tab.shows({ "extent-label": "Paste" });
  await tab.press("ArrowUp", "ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowLeft", "Shift+M", "Shift+M", "Enter");
  await tab.holds("o2$10bo!");
  await tab.press("Delete");
  await tab.shows({ population: "0" });
  await tab.press("%");
  await tab.shows({ population: /^[1-9]/ });
  await tab.press("z", "z", "z", "Control+Y");
  await tab.holds("o2$10bo!");
});

test("keys that outrun the server act on what the earlier ones did, and a click flips a cell", async () => {
  await tab.open(GLIDER);
  await tab.press("d");
  await tab.drag([0, -CELL]);
  await tab.holds("2bo$3o!");
  await tab.page.evaluate(() => {
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (text) {
      setTimeout(() => send.call(this, text), 150);
    };
  });
  await tab.point([0, -2 * CELL]);
  await tab.press("a", "Escape", "a", "Control+C", "k", "p", "y", "Enter");
  await tab.holds("3o$2bo$2bo$3o!");
  await tab.shows({ extent: "none" });
});

test("steps of any size go both ways, and the population is plotted", async () => {
  await tab.open("x = 3, y = 3\nb2o$2o$bo!");
  await tab.press("j");
  await tab.page.fill("#step-size", "400");
  await tab.press("Enter", ".", ".", ".");
  await tab.shows({ time: "1,200", population: "116" });
  await tab.press(",", "j");
  await tab.shows({ time: "800" });
  await tab.page.fill("#goto-time", "+21");
  await tab.press("Enter");
  await tab.shows({ time: "821", population: "319" });
  await tab.press("Shift+P");
  await tab.shows({ "plot-note": /^The most is 319, at generation 821\./ });
  assert.equal((await tab.page.getAttribute("#plot-picture polyline", "points")).split(" ").length, 1001);
  assert.match((await tab.downloaded(() => tab.click("CSV"))).text, /^generation,population\n0,5\n1,6\n/);
});

test("hexagons are drawn as hexagons, and the pointer finds them", async () => {
  await tab.open("x = 1, y = 1, rule = B2/S34H\no!");
  await tab.press("]", "]", "d");
  await tab.shows({ scale: "64 : 1" });
  const isLit = async (dx, dy) => Math.max(...(await tab.colours(1, 1, { dx, dy }))[0][0]) > 100;
  await eventually(async () =>
    assert.deepEqual(await Promise.all([isLit(0, -33), isLit(27, 0), isLit(27, -27)]), [true, true, false]),
  );
  // A cell's six neighbours lie at the same distance, and the rule counts all but those at NE and SW.
  for (let sixth = 0; sixth < 6; sixth++)
    await tab.drag([Math.cos, Math.sin].map((axis) => Math.round(64 * axis((sixth * Math.PI) / 3))));
  await tab.holds("2o$3o$b2o!");
  await eventually(async () => assert.ok(await isLit(32, 55)));
});

test("a control that was clicked leaves the keys to the canvas", async () => {
  await tab.open(GLIDER);
  await tab.click("Single step");
  await tab.click("Help");
  await tab.press("Escape");
  await tab.setRunning(true);
  await tab.setRunning(false);
  await tab.press("m");
  await tab.click("Files");
  await tab.page.dispatchEvent("#format", "pointerdown");
  await tab.page.focus("#format");
  await tab.press("r");
  await tab.shows({ time: "0" });
  assert.equal(await tab.page.inputValue("#format"), "auto");
  await tab.click("Soup");
  await tab.type("#soup [name=width]", "40");
  await tab.press("Enter");
  await tab.shows({ name: /^Soup/ });
  await tab.press(".");
  await tab.shows({ time: "1" });
});
