import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { CELL, eventually, launchBrowser, startViewer, startViewerWith, ViewerPage } from "./harness.js";

const PHONE = { viewport: { width: 320, height: 740 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

let browser;

before(async () => {
  browser = await launchBrowser();
});
after(() => browser?.close());

async function start(t, ...args) {
  const viewer = await startViewer(...args);
  t.after(viewer.stop);
  return viewer;
}

async function openTab(t, url, options) {
  const tab = await ViewerPage.of(browser, url, options);
  t.after(() => tab.close());
  return tab;
}

/**
 * Forwards another local port to a viewer, as `ssh -L` does. A test can cut it, or make it drop the viewer's replies.
 */
async function tunnelTo(t, url) {
  const address = new URL(url);
  const port = Number(address.port);
  const sockets = new Set();
  const tunnel = { up: true, dropsReplies: false };
  const server = createServer((near) => {
    if (!tunnel.up) return void near.destroy();
    const far = connect(port, "127.0.0.1");
    for (const socket of [near, far]) {
      sockets.add(socket.on("error", () => {}).on("close", () => [near, far].forEach((end) => end.destroy())));
    }
    near.pipe(far);
    far.on("data", (bytes) => tunnel.dropsReplies || near.write(bytes));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  tunnel.cut = () => {
    [tunnel.up, tunnel.dropsReplies] = [false, false];
    for (const socket of sockets) socket.destroy();
  };
  t.after(() => server.close() && tunnel.cut());
  address.host = `localhost:${server.address().port}`;
  return Object.assign(tunnel, { url: address.href });
}

test("through a tunnel, neither a reload nor a dropped connection loses or repeats anything", async (t) => {
  const viewer = await start(t, "block");
  const tunnel = await tunnelTo(t, viewer.url);
  const tab = await openTab(t, tunnel.url);
  await tab.open("x = 3, y = 1\n3o!");
  await tab.drag([0, 0], [3 * CELL, 0]);
  await tab.press("x");
  await tab.draws(["O.OOO"], { dx: 2 * CELL });

  await tab.page.reload();
  await tab.draws(["O.OOO"], { dx: 2 * CELL });
  await tab.press("z");
  await tab.draws(["..OOO"], { dx: 2 * CELL });

  const direct = await openTab(t, viewer.url);
  await tab.page.bringToFront();
  tunnel.dropsReplies = true;
  await tab.press(".");
  await direct.shows({ time: "1" });
  tunnel.cut();
  await tab.shows({ "connection-notice": /^No connection/ });
  await tab.press("Escape");
  await tab.shows({ toast: /no connection/ });
  await tab.press("x");
  tunnel.up = true;
  await tab.draws(["...O.", "O..O.", "...O."], { dx: 2 * CELL });
  await tab.shows({ time: "1", "connection-notice": "" });
  assert.equal(await tab.page.locator("dialog[open]").count(), 0);

  await tab.press("n");
  await tab.shows({ name: /^Soup/ });
  await tab.press("Escape");
  await tab.page.waitForSelector("#confirm-in-history");
  await tab.click("Cancel");
  await tab.press("m");
  await tab.click("Particles");
  await tab.click("fountain");
  await tab.click("Discard them");
  await tab.shows({ name: "fountain" });
});

test("Esc asks about unsaved edits, and then ends the process", async (t) => {
  const viewer = await start(t, "block");
  const tab = await openTab(t, viewer.url);
  await tab.press("e", "x", "Escape");
  await tab.click("Cancel");
  await tab.shows({ population: "3" });
  await tab.click("Stop and quit");
  const { text } = await tab.downloaded(() => tab.click("Download first"));
  assert.match(text, /^2o\$o!$/m);
  await tab.page.waitForSelector("#ended[open]");
  assert.deepEqual(await viewer.exited, { code: 0, errors: "" });
});

test("on a phone every control is in reach, and fingers pan, pinch and draw", async (t) => {
  const viewer = await start(t, "block");
  const tab = await openTab(t, viewer.url, PHONE);
  const { page } = tab;
  const reach = await page.locator("#toolbar button, #menu-bar button, #status-panel button").evaluateAll((buttons) =>
    buttons.map((button) => {
      const { left, right, top, height } = button.getBoundingClientRect();
      return [left + 2, right - 2].every((x) => button.contains(document.elementFromPoint(x, top + height / 2)));
    }),
  );
  assert.deepEqual(reach, Array(20).fill(true));
  const devTools = await page.context().newCDPSession(page);
  async function touch(...moments) {
    for (const [i, fingers] of [...moments, []].entries()) {
      const type = i === 0 ? "touchStart" : i < moments.length ? "touchMove" : "touchEnd";
      const touchPoints = fingers.map((x, id) => ({ id, x: 160 + x, y: 378 }));
      await devTools.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
  }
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
  await tab.click("age");
  await tab.shows({ toast: /green when newborn/, "colour-help": /green when newborn/ });
  await tab.open(`#CXRLE Gen=${"8".repeat(289)}\nx = 1, y = 1\no!`);
  await tab.shows({ time: "8.88×10²⁸⁸" });
  assert.ok(await page.locator("#time").evaluate((time) => time.scrollWidth <= time.clientWidth));
});

test("a scene plays with the same keys, orbits, and gives way to Life", async (t) => {
  const viewer = await start(t, "fireworks", "--seed", "1");
  const tab = await openTab(t, viewer.url);
  const picture = () => tab.page.evaluate(() => document.querySelector("#canvas").toDataURL());
  /** Performs an action, and waits until it has changed the picture. */
  async function changes(action) {
    const first = await picture();
    await action();
    await eventually(async () => assert.ok((await picture()) !== first));
  }
  await tab.shows({ name: "fireworks", "time-label": "Step" });
  await eventually(async () => assert.ok((await tab.number("time")) > 30));
  await tab.setRunning(false);
  const step = await tab.number("time");
  await tab.press(".");
  await tab.page.waitForSelector(`#canvas[data-time="${step + 1}"]`);
  assert.ok((await tab.litPixels()).count > 100);
  const { text } = await tab.downloaded(() => tab.press("Control+S"));
  assert.equal(text.trim().split("\n").length - 1, await tab.number("population"));

  await changes(() => tab.drag([0, 0], [120, 40]));
  await changes(() => tab.press("]"));
  await changes(() => tab.press("f"));
  await changes(() => tab.click("age"));
  await changes(() => tab.click("speed"));
  await changes(() => tab.click("temperature"));
  await tab.press("+", "n");
  await tab.shows({ time: "0", speed: "4 / frame", rule: /^seed (?!1$)/ });

  await tab.drop("bad.toml", "dt = 0.01\n[[emiter]]\n");
  await tab.shows({ toast: /^bad.toml:2: /, name: "fireworks" });
  await tab.press("m");
  await tab.click("Particles");
  await tab.click("orbits");
  await tab.shows({ name: "orbits" });
  await tab.click("Patterns");
  await tab.click("block");
  await tab.draws(["....", ".OO.", ".OO.", "...."]);
  await tab.press("Escape");
  await tab.page.waitForSelector("#drawer", { state: "hidden" });
  await tab.press("Escape");
  assert.deepEqual(await viewer.exited, { code: 0, errors: "" });
});

test("the browser reaches the page through a file, which is gone when the viewer ends", async (t) => {
  const folder = await mkdtemp(join(tmpdir(), "browser-"));
  t.after(() => rm(folder, { recursive: true }));
  const program = join(folder, "browser");
  await writeFile(program, '#!/bin/sh\necho "$*" >"$0.new"; mv "$0.new" "$0.arguments"\n', { mode: 0o700 });
  const viewer = await startViewerWith({ BROWSER: program }, "glider");
  t.after(viewer.stop);
  const given = new URL(await eventually(() => readFile(`${program}.arguments`, "utf8")));
  assert.equal(given.protocol, "file:");

  const page = await browser.newPage();
  t.after(() => page.close());
  await page.goto(given.href, { waitUntil: "commit" });
  await page.waitForSelector("#canvas[data-time]");
  assert.equal(page.url(), viewer.url);
  await viewer.stop();
  assert.equal(existsSync(given), false);
});
