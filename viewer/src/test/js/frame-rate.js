/** Prints how many frames a second Chromium paints in a window of 1920×1080. Arguments go to `lockstep view`. */
import { setTimeout as sleep } from "node:timers/promises";
import { launchBrowser, startViewer, Visit } from "./harness.js";

const WARM_UP_MS = 5000;
const SECONDS = 7;

const [browser, viewer] = await Promise.all([launchBrowser(), startViewer(...process.argv.slice(2))]);
try {
  const visit = await Visit.of(browser, viewer.url, { viewport: { width: 1920, height: 1080 } });
  for (let zooms = 0; zooms < 3; zooms++) {
    await sleep(WARM_UP_MS);
    const rates = [];
    while (rates.length < SECONDS) {
      await sleep(1000);
      rates.push(await visit.number("frame-rate"));
    }
    const median = rates.sort((a, b) => a - b)[Math.floor(SECONDS / 2)];
    console.log(`Chromium ${browser.version()}, zoom ${await visit.text("scale")}: ${median} frames a second`);
    await visit.press("[");
  }
} finally {
  await Promise.all([browser.close(), viewer.stop()]);
}
