/** Gives the tests of a file one browser, and viewers and tabs that end with each test. */
import { after, before } from "node:test";
import { launchBrowser, startViewer, ViewerPage } from "./harness.js";

export let browser;

before(async () => {
  browser = await launchBrowser();
});
after(() => browser?.close());

export async function start(t, ...args) {
  const viewer = await startViewer(...args);
  t.after(viewer.stop);
  return viewer;
}

export async function openTab(t, url, options) {
  const tab = await ViewerPage.of(browser, url, options);
  t.after(() => tab.close());
  return tab;
}
