/** Shows the cursor's cell, the size of the selection, and the buttons for the selection or the paste. */

/** @import { Editor } from "../edit/editor.js" */
/** @import { Box, Status } from "../net/protocol.js" */
import { html, setPressed, setText } from "./dom.js";
import { count } from "./numbers.js";
import { hideToast, warn } from "./notices.js";

/** The actions of the selection's bar that work without a selection. */
const WITHOUT_SELECTION = ["select-all", "paste"];

let shown = "";
let warned = "";

/**
 * @param {Editor} editor
 * @param {Status} status
 * @param {Box | null} selection which may still be being dragged out
 */
export function showEditing(editor, status, selection) {
  const { x, y } = editor.cell;
  setText("cursor", `${count(String(x))}, ${count(String(y))}`);
  const box = editor.isPasting ? status.paste?.box : selection;
  const advanced = status.paste && status.paste.advanced !== "0" ? `, +${count(status.paste.advanced)}` : "";
  setText("extent-label", editor.isPasting ? "Paste" : "Selection");
  setText("extent", box ? `${count(box.width)} × ${count(box.height)}${advanced}` : "none");
  const note = status.paste?.note ?? "";
  if (note && note !== warned) warn(note);
  else if (!note && warned && html("toast").textContent === warned) hideToast();
  warned = note;
  showBars(editor, status);
}

/**
 * This runs at every refresh of the canvas, so it touches the page only when something has changed.
 * @param {Editor} editor
 * @param {Status} status
 */
function showBars({ isPasting, selection, tool, pasteMode }, { copied }) {
  const state = JSON.stringify([isPasting, selection !== null, tool, pasteMode, Boolean(copied)]);
  if (state === shown) return;
  shown = state;
  document.body.dataset.pasting = String(isPasting);
  html("paste-bar").hidden = !isPasting;
  html("selection-bar").hidden = isPasting || (!selection && tool !== "select");
  for (const button of html("selection-bar").querySelectorAll("button")) {
    const { action = "" } = button.dataset;
    button.disabled = action === "paste" ? !copied : !selection && !WITHOUT_SELECTION.includes(action);
  }
  setPressed("#paste-modes button", (each) => each.dataset.action === `paste-${pasteMode}`);
}
