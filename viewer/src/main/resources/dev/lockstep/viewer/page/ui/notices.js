/** Passing messages, and questions. */
import { element, html, write } from "./dom.js";

const NOTICE_MS = 3000;
const PROBLEM_MS = 15_000;

/** Work that takes longer than this is announced. */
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
 * Waits for some work, says so if it is slow, and shows its cause if it fails.
 * @param {unknown} work
 */
export async function attend(work) {
  let slow = 0;
  const timer = setTimeout(() => showLink((slow = 1)), SLOW_MS);
  try {
    await work;
  } catch (error) {
    toast(error instanceof Error ? error.message : String(error), true);
  } finally {
    clearTimeout(timer);
    showLink(-slow);
  }
}

/** @param {string | null} reason null if the link is up */
export function showOffline(reason) {
  offlineText = reason === null ? "" : `No connection${reason && `: ${reason}`}. Trying again…`;
  showLink(0);
}

/** @param {number} moreSlowJobs */
function showLink(moreSlowJobs) {
  slowJobs += moreSlowJobs;
  const asking = element("confirm", HTMLDialogElement).open || element("ended", HTMLDialogElement).open;
  const text = offlineText || (slowJobs > 0 && !asking ? "Working…" : "");
  write("link", text);
  html("link").hidden = !text;
}

/**
 * @param {boolean} shelved whether the edits are in the undo history, where a download would miss them
 * @returns {Promise<string>} "discard", "save", or anything else to cancel
 */
export function askAboutEdits(shelved) {
  html("confirm-shelved").hidden = !shelved;
  html("confirm-present").hidden = html("confirm-save").hidden = shelved;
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
