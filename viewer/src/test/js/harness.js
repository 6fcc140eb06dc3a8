/** Starts `lockstep view` and a browser, and reads what the page shows. */
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { readdir, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";

const LAUNCHER = fileURLToPath(new URL("../../../../lockstep", import.meta.url));

/** The timeout is long enough for a busy machine. Only a failing test waits this long. */
const TIMEOUT_MS = Number(process.env.TEST_TIMEOUT_MS ?? 60_000);

export const WINDOW = { width: 1000, height: 700 };

/** The width in pixels of a cell of a small pattern that has been fitted. */
export const CELL = 16;

/** The browser that the tests drive. */
export const BROWSER = process.env.TEST_BROWSER ?? "chromium";

function temporaryFolder(prefix) {
  const folder = mkdtempSync(join(tmpdir(), prefix));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

const DOWNLOADS = temporaryFolder("downloads-");

/** A viewer that is stopped leaves its unsaved drawings here. */
const VIEWER_FILES = temporaryFolder("viewer-");

function findProgram(...names) {
  const folders = process.env.PATH.split(delimiter);
  const found = names.flatMap((name) => folders.map((folder) => resolve(folder, name))).find(existsSync);
  assert.ok(found, `${names[0]} is not on the PATH`);
  return found;
}

export function findChromium() {
  return findProgram(process.env.CHROMIUM ?? "chromium");
}

/** Firefox is the system's own, which Playwright drives through WebDriver BiDi. */
export function launchBrowser() {
  if (BROWSER === "chromium") {
    return chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] });
  }
  return firefox.launch({
    channel: "moz-firefox",
    downloadsPath: DOWNLOADS,
    executablePath: findProgram(process.env.FIREFOX ?? "firefox"),
    firefoxUserPrefs: { "dom.events.testing.asyncClipboard": true, "ui.prefersReducedMotion": 1 },
  });
}

/** Starts a viewer with all GPUs hidden, so that it behaves the same on every machine. */
export function startViewer(...args) {
  return startViewerWith({}, ...args, "--no-open");
}

/** As `startViewer`, with more environment variables. It opens a browser unless the arguments say otherwise. */
export async function startViewerWith(variables, ...args) {
  const child = spawn(LAUNCHER, ["view", ...args, "--port", "0"], {
    env: { ...process.env, ...variables, CUDA_VISIBLE_DEVICES: "", LOCKSTEP_OPTS: `-Djava.io.tmpdir=${VIEWER_FILES}` },
  });
  let errors = "";
  child.stderr.on("data", (text) => (errors += text));
  const exited = once(child, "close").then(([code]) => ({ code, errors }));
  const [url] = await Promise.race([once(createInterface(child.stdout), "line"), exited.then(() => [])]);
  assert.ok(url, `the viewer did not start: ${errors}`);
  return { url, exited, stop: () => child.kill() && exited };
}

export const GLIDER = "x = 3, y = 3\nbo$2bo$3o!";
export const GLIDER_PICTURE = [".....", "..O..", "...O.", ".OOO.", "....."];
export const DOT = "x = 1, y = 1\no!";

/** The cells of an RLE file, without its header and line breaks. */
export const runs = (rle) => rle.replace(/^[#x].*\n|\n/gm, "");

/** Repeats a check until it passes or times out. */
export async function eventually(check) {
  for (const deadline = Date.now() + TIMEOUT_MS; ; await sleep(25)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** A browser page that is connected to a viewer, with helpers to operate and inspect it. */
export class ViewerPage {
  /** Script errors, violations of the content security policy, and requests to any other origin. */
  problems = [];

  static async of(browser, url, { fakesTime, ...options } = {}) {
    const tab = new ViewerPage();
    // Firefox gets these settings from its preferences.
    const settings = BROWSER === "chromium" && {
      reducedMotion: "reduce",
      permissions: ["clipboard-read", "clipboard-write"],
    };
    const context = await browser.newContext({ viewport: WINDOW, ...settings, ...options });
    context.setDefaultTimeout(TIMEOUT_MS);
    const page = (tab.page = await context.newPage());
    page.on("pageerror", (error) => tab.problems.push(error.message));
    page.on("console", (line) => /Content.Security.Policy/.test(line.text()) && tab.problems.push(line.text()));
    page.on("request", (sent) => new URL(sent.url()).origin === new URL(url).origin || tab.problems.push(sent.url()));
    if (fakesTime) await page.clock.install();
    await page.goto(url);
    await page.waitForSelector("#canvas[data-time]");
    return tab;
  }

  async close() {
    await this.page.context().close();
    assert.deepEqual(this.problems, []);
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Replaces a field's text. Playwright's own `fill` only appends to a number in Firefox. */
  async type(selector, text) {
    await this.page.focus(selector);
    await this.press("Control+A");
    await this.page.keyboard.type(text);
  }

  click(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  text(id) {
    return this.page.locator(`#${id}`).evaluate((shown) => (shown.hidden ? "" : shown.textContent));
  }

  async number(id) {
    return Number((await this.text(id)).replaceAll(",", ""));
  }

  /** Waits until the elements with these ids have these texts, or match them. */
  shows(texts) {
    return eventually(async () => {
      for (const [id, wanted] of Object.entries(texts)) {
        (wanted instanceof RegExp ? assert.match : assert.equal)(await this.text(id), wanted);
      }
    });
  }

  async setRunning(running) {
    if ((await this.page.getAttribute("body", "data-running")) !== String(running)) await this.press(" ");
    await this.page.waitForSelector(`body[data-running=${running}]`);
  }

  /** Pastes through the clipboard. */
  async paste(text) {
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await this.press("Control+V");
  }

  /** Pauses, opens some RLE under a unique name, and waits until that name shows. */
  async open(rle) {
    const name = `test ${Math.random()}`;
    await this.setRunning(false);
    await this.drop("test.rle", `#N ${name}\n${rle}`);
    await this.shows({ name });
  }

  async drop(name, content) {
    await this.page.evaluate(
      (file) => {
        const data = new DataTransfer();
        data.items.add(new File([new Uint8Array(file.bytes)], file.name));
        document
          .querySelector("#canvas")
          .dispatchEvent(Object.assign(new Event("drop", { bubbles: true }), { dataTransfer: data }));
      },
      { name, bytes: [...Buffer.from(content)] },
    );
  }

  /** Performs an action, and returns the name and text of the file that it downloads. */
  async downloaded(action) {
    if (BROWSER === "chromium") {
      const [file] = await Promise.all([this.page.waitForEvent("download"), action()]);
      return { name: file.suggestedFilename(), text: await readFile(await file.path(), "utf8") };
    }
    // Firefox reports no event for a file that the page has made, so its folder is watched.
    await action();
    return eventually(async () => {
      const [name, ...unfinished] = await readdir(DOWNLOADS);
      const text = await readFile(join(DOWNLOADS, name), "utf8");
      assert.ok(text && !name.endsWith(".part") && unfinished.length === 0);
      await rm(join(DOWNLOADS, name));
      return { name, text };
    });
  }

  /**
   * Reads the colour at the middle of each cell in a block, which is centred in the window and then moved by dx and dy.
   */
  colours(columns, rows, { cell = CELL, dx = 0, dy = 0 } = {}) {
    return this.page.evaluate(
      (block) => {
        const canvas = document.querySelector("#canvas");
        const ratio = canvas.width / innerWidth;
        const middle = (side, cells, i, moved) =>
          Math.floor(side / 2 + ((i + 0.5 - cells / 2) * block.cell + moved) * ratio);
        return Array.from({ length: block.rows }, (_row, y) =>
          Array.from({ length: block.columns }, (_column, x) => {
            const at = [
              middle(canvas.width, block.columns, x, block.dx),
              middle(canvas.height, block.rows, y, block.dy),
            ];
            return [
              ...canvas
                .getContext("2d")
                .getImageData(...at, 1, 1)
                .data.slice(0, 3),
            ];
          }),
        );
      },
      { columns, rows, cell, dx, dy },
    );
  }

  /** Waits until such a block of cells matches a picture in dots and Os. */
  draws(picture, place) {
    return eventually(async () => {
      const colours = await this.colours(picture[0].length, picture.length, place);
      const lit = colours.map((row) => row.map((rgb) => (Math.max(...rgb) > 100 ? "O" : ".")).join(""));
      assert.deepEqual(lit, picture);
    });
  }

  /** Counts the pixels that are clearly brighter than the background, and finds their bounding box. */
  litPixels() {
    return this.page.evaluate(() => {
      const canvas = document.querySelector("#canvas");
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const lit = { count: 0, left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
      for (let i = 0; i < data.length / 4; i++) {
        if (Math.max(data[4 * i], data[4 * i + 1], data[4 * i + 2]) < 75) continue;
        const [x, y] = [i % canvas.width, Math.floor(i / canvas.width)];
        lit.count++;
        [lit.left, lit.right] = [Math.min(lit.left, x), Math.max(lit.right, x)];
        [lit.top, lit.bottom] = [Math.min(lit.top, y), Math.max(lit.bottom, y)];
      }
      return lit;
    });
  }

  /** Returns the cells as they would be saved, in RLE. */
  async cells() {
    const address = new URL(this.page.url());
    return (await fetch(new URL(`/${address.searchParams.get("token")}/state`, address))).text();
  }

  /** Waits until the server has these runs of cells. */
  holds(expected) {
    return eventually(async () => assert.equal(runs(await this.cells()), expected));
  }

  /** Moves the mouse to a point, which is in pixels from the middle of the window. */
  point([x, y]) {
    return this.page.mouse.move(WINDOW.width / 2 + x, WINDOW.height / 2 + y);
  }

  /** Drags the mouse through some points, which are in pixels from the middle of the window. */
  async drag(...places) {
    const { mouse } = this.page;
    await this.point(places[0]);
    await mouse.down();
    for (const place of places.slice(1)) await this.point(place);
    await mouse.up();
  }
}
