/** Toasts, the connection notice, and the dialogs that ask or tell the user something. */
import { element, html, setText } from "./dom.js";

const NOTICE_MS = 3000;
const PROBLEM_MS = 15_000;

/** The page says "Working…" once an action has taken this long. */
const SLOW_MS = 400;

let toastTimer = 0;
let slowJobs = 0;
let offlineText = "";

/**
 * @param {string} text
 * @param {boolean} [isProblem]
 */
export function toast(text, isProblem = false) {
  const box = html("toast");
  box.textContent = text;
  box.hidden = false;
  box.classList.toggle("problem", isProblem);
  box.onclick = hideToast;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(hideToast, isProblem ? PROBLEM_MS : NOTICE_MS);
}

export function hideToast() {
  html("toast").hidden = true;
}

/**
 * Waits for an action. It shows a notice if the action is slow, and a toast with the error if it fails.
 * @param {unknown} work
 */
export async function runAction(work) {
  let slow = 0;
  const timer = setTimeout(() => showConnectionNotice((slow = 1)), SLOW_MS);
  try {
    await work;
  } catch (error) {
    toast(error instanceof Error ? error.message : String(error), true);
  } finally {
    clearTimeout(timer);
    showConnectionNotice(-slow);
  }
}

/** @param {string | null} reason null if the connection is up */
export function showOffline(reason) {
  offlineText = reason === null ? "" : `No connection${reason && `: ${reason}`}. Trying again…`;
  showConnectionNotice(0);
}

/** @param {number} moreSlowJobs */
function showConnectionNotice(moreSlowJobs) {
  slowJobs += moreSlowJobs;
  const asking = element("confirm", HTMLDialogElement).open || element("ended", HTMLDialogElement).open;
  const text = offlineText || (slowJobs > 0 && !asking ? "Working…" : "");
  setText("connection-notice", text);
  html("connection-notice").hidden = !text;
}

/**
 * @param {boolean} inHistory whether the edits are in the undo history, where a download would miss them
 * @returns {Promise<string>} "discard", "save", or anything else to cancel
 */
export function askAboutEdits(inHistory) {
  html("confirm-in-history").hidden = !inHistory;
  html("confirm-current").hidden = html("confirm-save").hidden = inHistory;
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
