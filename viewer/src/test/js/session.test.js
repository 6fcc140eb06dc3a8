import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { mkdtemp, readFile, rm, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { browser, openTab, start } from "./fixtures.js";
import { eventually, runs, startViewerWith } from "./harness.js";

test("Esc asks about a drawing of which only a later generation was saved, and then ends the process", async (t) => {
  const viewer = await start(t, "block");
  const tab = await openTab(t, viewer.url);
  await tab.setRunning(false);
  await tab.press("e", "x", "Escape");
  await tab.click("Cancel");
  await tab.shows({ population: "3" });
  await tab.press(".");
  assert.match((await tab.downloaded(() => tab.press("Control+S"))).text, /^2o\$2o!$/m);
  await tab.click("Stop and quit");
  const { text } = await tab.downloaded(() => tab.click("Download first"));
  assert.match(text, /^2o\$o!$/m);
  await tab.page.waitForSelector("#ended[open]");
  assert.deepEqual(await viewer.exited, { code: 0, errors: "" });
});

test("a signal leaves each unsaved drawing in a private file, and names it", async (t) => {
  const viewer = await start(t, "block", "--paused");
  const tab = await openTab(t, viewer.url);
  await tab.press("e", "x", ".", "ArrowLeft", "x");
  await tab.holds("2o$bo!");
  const { code, errors } = await viewer.stop();
  assert.equal(code, 130);
  const files = [...errors.matchAll(/an unsaved drawing was written to (.*)/g)].map(([, file]) => file);
  assert.deepEqual(await Promise.all(files.map(async (file) => runs(await readFile(file, "utf8")))), [
    "2o$bo!",
    "2o$o!",
  ]);
  assert.equal((await stat(files[0])).mode & 0o777, 0o600);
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
  await tab.paste('version = 1\ndt = 0.1\ncapacity = 30\n[[emitter]]\nshape = "point"\nrate = 100\n');
  await tab.shows({ population: "30", dropped: /^[0-9,]+ births were dropped/, toast: "" });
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
