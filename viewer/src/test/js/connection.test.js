import assert from "node:assert/strict";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { test } from "node:test";
import { openTab, start } from "./fixtures.js";
import { CELL, eventually } from "./harness.js";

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
  await tab.shows({ time: "1", "connection-notice": "", toast: "" });
  assert.equal(await tab.page.locator("dialog[open]").count(), 0);

  await tab.press("n");
  await tab.shows({ name: /^Soup/ });
  await tab.press("Escape");
  await tab.shows({ "confirm-text": /^It is “test .*”, as you drew it at generation 1\.$/ });
  await tab.click("Cancel");
  await tab.press("m");
  await tab.click("Particles");
  await tab.click("fountain");
  await tab.click("Discard it");
  await tab.shows({ name: "fountain" });
});

test("a stalled connection is noticed, a pause stays a pause, and the page says when it gives up", async (t) => {
  const viewer = await start(t, "glider");
  const tunnel = await tunnelTo(t, viewer.url);
  const direct = await openTab(t, viewer.url);
  const tab = await openTab(t, tunnel.url, { fakesTime: true });
  /** Lets the page's clock run fast until it shows a notice. */
  const notices = (text) =>
    eventually(async () => {
      await tab.page.clock.fastForward(1000);
      assert.match(await tab.text("connection-notice"), text);
    });

  tunnel.dropsReplies = true;
  await notices(/not answering/);
  await notices(/^No connection/);
  tunnel.cut();
  await direct.setRunning(false);
  const time = await direct.number("time");
  await tab.press(" ", "+");
  await notices(/^The viewer has stopped, or cannot be reached/);
  tunnel.up = true;
  await tab.click("Try again");
  await direct.shows({ speed: "30 / s" });
  await tab.shows({ "connection-notice": "", speed: "30 / s", time: time.toLocaleString("en") });
  assert.equal(await tab.page.getAttribute("body", "data-running"), "false");
});
