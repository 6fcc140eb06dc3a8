/** Toasts, the connection notice, and the dialogs that ask or tell the user something. */

/** @import { LinkState } from "../net/connection.js" */
/** @import { Unsaved } from "../net/protocol.js" */
import { element, html, setText } from "./dom.js";
import { count } from "./numbers.js";

const NOTICE_MS = 3000;
const PROBLEM_MS = 15_000;

/** The page says "Working…" once an action has taken this long. */
const SLOW_MS = 400;

let toastTimer = 0;
let slowJobs = 0;
let linkText = "";

/**
 * @param {string} text
 * @param {"note" | "warning" | "error"} [kind]
 */
export function toast(text, kind = "note") {
  const box = html("toast");
  box.textContent = text;
  box.hidden = false;
  box.dataset.severity = kind;
  box.onclick = hideToast;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(hideToast, kind === "note" ? NOTICE_MS : PROBLEM_MS);
}

/** @param {string} text */
export function warn(text) {
  toast(text, "warning");
}

export function hideToast() {
  html("toast").hidden = true;
}

/** Takes an error away. An error is about one action, so this is called whenever the user goes on to another. */
export function hideError() {
  if (html("toast").dataset.severity === "error") hideToast();
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Waits for an action. It shows a notice if the action is slow, and a toast with the error if it fails.
 * @param {unknown} work
 */
export async function runAction(work) {
  hideError();
  let slow = 0;
  const timer = setTimeout(() => showConnectionNotice((slow = 1)), SLOW_MS);
  try {
    await work;
  } catch (error) {
    toast(messageOf(error), "error");
  } finally {
    clearTimeout(timer);
    showConnectionNotice(-slow);
  }
}

/** Whether the page is showing that it waits for the server. */
export function isWorking() {
  return !html("cancel").hidden;
}

/**
 * @param {LinkState} state
 * @param {string} reason the server's own reason for closing the connection, if it gave one
 */
export function showLink(state, reason) {
  const cause = reason && `: ${reason}`;
  linkText = {
    up: "",
    stalled: "The viewer is not answering…",
    lost: `No connection${cause}. Trying again…`,
    gone: `The viewer has stopped, or cannot be reached${cause}. If you have started it again, open its new URL.`,
  }[state];
  html("reconnect").hidden = state !== "gone";
  if (state === "up") hideError();
  showConnectionNotice(0);
}

/** @param {number} moreSlowJobs */
function showConnectionNotice(moreSlowJobs) {
  slowJobs += moreSlowJobs;
  const working = !linkText && slowJobs > 0 && !document.querySelector("dialog[open]");
  setText("connection-notice", working ? "Working…" : linkText);
  html("cancel").hidden = !working;
  html("connection").hidden = !working && !linkText;
}

/**
 * @param {Unsaved} unsaved
 * @returns {Promise<string>} "discard", "save", or anything else to cancel
 */
export function askAboutDrawings({ count: drawings, name, time }) {
  setText("confirm-title", drawings === 1 ? "You have an unsaved drawing" : `You have ${drawings} unsaved drawings`);
  const which = `“${name}”, as you drew it at generation ${count(time)}`;
  setText(
    "confirm-text",
    drawings === 1 ? `It is ${which}.` : `The latest is ${which}. You can download them one by one.`,
  );
  setText("confirm-discard", drawings === 1 ? "Discard it" : "Discard them");
  const dialog = element("confirm", HTMLDialogElement);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}

export function showEnded() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const ended = element("ended", HTMLDialogElement);
  ended.onclose = () => ended.showModal();
  ended.showModal();
}
