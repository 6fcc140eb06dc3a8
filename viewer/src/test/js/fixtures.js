/** Gives the tests of a file one browser, and viewers and tabs that end with each test. */
import { after, afterEach, before, beforeEach } from "node:test";
import { launchBrowser, startViewer, ViewerPage } from "./harness.js";

export let browser;

before(async () => {
  browser = await launchBrowser();
});
after(() => browser?.close());

/** The tab of the current test, in a file that has called `shareViewer`. */
export let tab;

/** Starts one viewer for all the tests of a file, and gives each test a new tab on it. */
export function shareViewer(...args) {
  let viewer;
  beforeEach(async () => {
    viewer ??= await startViewer(...args);
    tab = await ViewerPage.of(browser, viewer.url);
  });
  afterEach(() => tab.close());
  after(() => viewer?.stop());
}

export async function start(t, ...args) {
  const viewer = await startViewer(...args);
  t.after(viewer.stop);
  return viewer;
}

export async function openTab(t, url, options) {
  const opened = await ViewerPage.of(browser, url, options);
  t.after(() => opened.close());
  return opened;
}
