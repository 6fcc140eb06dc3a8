/**
 * Prints how many frames a second Chromium paints in a window of 1920×1080, with no GPU, first while a
 * pattern runs and then while the preview of a paste follows the pointer. Arguments go to `lockstep view`.
 * Playwright would have Chromium report each frame to it in base64, which costs more than painting, so it is not used.
 */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { findChromium, startViewer } from "./harness.js";

const WARM_UP_MS = 5000;
const SAMPLES = 7;

/** Runs in the page. It lifts all the cells, moves the pointer at every refresh, and counts the refreshes and the requests. */
async function movePreview() {
  const pause = (millis) => new Promise((resolve) => setTimeout(resolve, millis));
  for (const key of ["a", "f", "t"]) {
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    await pause(1500);
  }
  performance.clearResourceTimings();
  let refreshes = 0;
  for (const start = performance.now(); performance.now() - start < 5000; refreshes++) {
    const [clientX, clientY] = [960 + 600 * Math.cos(refreshes / 20), 540 + 400 * Math.sin(refreshes / 20)];
    document.querySelector("#canvas").dispatchEvent(new PointerEvent("pointermove", { clientX, clientY }));
    await new Promise(requestAnimationFrame);
  }
  return `${Math.round(refreshes / 5)} frames a second, with ${performance.getEntriesByType("resource").length} requests`;
}

const viewer = await startViewer(...process.argv.slice(2));
const profile = await mkdtemp(join(tmpdir(), "lockstep-"));
const flags = ["--headless", "--disable-gpu", "--remote-debugging-pipe", `--user-data-dir=${profile}`];
flags.push("--no-first-run", "--disable-quic", "--disable-background-networking", "--disable-component-update");
if (process.getuid?.() === 0) flags.push("--no-sandbox");
const browser = spawn(findChromium(), [...flags, "about:blank"], {
  stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
});

const answers = new Map();
let unread = "";
browser.stdio[4].on("data", (bytes) => {
  const messages = (unread + bytes).split("\0");
  unread = messages.pop();
  for (const { id, result } of messages.map((text) => JSON.parse(text))) answers.get(id)?.(result);
});

/** Calls a method of the DevTools protocol. */
function call(method, params, sessionId) {
  const id = answers.size + 1;
  browser.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
  return new Promise((resolve) => answers.set(id, resolve));
}

try {
  const { product } = await call("Browser.getVersion");
  const { targetId } = await call("Target.createTarget", { url: "about:blank" });
  const { sessionId } = await call("Target.attachToTarget", { targetId, flatten: true });
  const size = { width: 1920, height: 1080, deviceScaleFactor: 1, mobile: false };
  await call("Emulation.setDeviceMetricsOverride", size, sessionId);
  await call("Page.navigate", { url: viewer.url }, sessionId);
  const evaluate = async (expression) => (await call("Runtime.evaluate", { expression }, sessionId)).result.value;
  const text = (id) => evaluate(`document.getElementById("${id}").textContent`);
  for (let zooms = 0; zooms < 3; zooms++) {
    await sleep(WARM_UP_MS);
    const rates = [];
    while (rates.length < SAMPLES) {
      await sleep(1000);
      rates.push(Number(await text("frame-rate")));
    }
    const median = rates.sort((a, b) => a - b)[Math.floor(SAMPLES / 2)];
    console.log(`${product}, zoom ${await text("scale")}: ${median} frames a second`);
    await evaluate(`document.querySelector("[data-action=out]").click()`);
  }
  const { result } = await call(
    "Runtime.evaluate",
    { expression: `(${movePreview})()`, awaitPromise: true },
    sessionId,
  );
  console.log(`${product}, the preview of a paste of ${await text("extent")} cells: ${result.value}`);
} finally {
  void call("Browser.close");
  await Promise.all([once(browser, "close"), viewer.stop()]);
  await rm(profile, { recursive: true, maxRetries: 5 });
}
