/** Maps keys and button clicks to the names of actions. An arrow's action has the name of its key. */
import { html } from "./dom.js";
import { CLIPBOARD_KEYS, REPEATING, SHORTCUTS } from "./shortcuts.js";

const ACTIONS = new Map(
  Object.values(SHORTCUTS)
    .flat()
    .flatMap(([action, , ...keys]) => keys.filter((key) => !CLIPBOARD_KEYS.has(key)).map((key) => [key, action])),
);

const TEXT_FIELDS = "input:not([type=checkbox]), textarea";

/** @type {WeakSet<EventTarget>} The controls that got the focus only because they were clicked. Keys are not meant for them. */
let clicked = new WeakSet();

/** @param {(action: string, isRepeat: boolean) => void} perform */
export function listenToControls(perform) {
  addEventListener("pointerdown", ({ target }) => {
    const control =
      target instanceof Element && (target.closest("label")?.control ?? target.closest("button, select, summary"));
    if (control) clicked.add(control);
  });
  addEventListener("click", ({ target }) => {
    const action = target instanceof Element ? target.closest("button")?.dataset.action : undefined;
    if (action) perform(action, false);
  });
  addEventListener("keydown", (event) => {
    if (event.key === "Tab" && !document.querySelector("dialog[open]")) clicked = new WeakSet();
    const action = actionOf(event);
    if (!action) return;
    event.preventDefault();
    // Some browsers would still click the focused control when the key is released.
    if (wasClicked(event.target) || isTyping(event)) html("canvas").focus();
    if (!event.repeat || REPEATING.test(action)) perform(action, event.repeat);
  });
}

/** @param {EventTarget | null} target */
function wasClicked(target) {
  return target !== null && clicked.has(target);
}

/** @param {KeyboardEvent} event */
function actionOf(event) {
  const key = nameOf(event);
  if (document.querySelector("dialog[open]")) return undefined;
  if (key === "Escape") return ACTIONS.get(key);
  if (isTyping(event)) return undefined;
  const worksControl =
    !wasClicked(event.target) &&
    event.target instanceof Element &&
    event.target.matches(":is(button, input, summary):not(dialog *)");
  if (worksControl && (key === "Space" || key === "Enter")) return undefined;
  return /^(Shift\+)?Arrow/.test(key) ? key : ACTIONS.get(key);
}

/**
 * Spells a key as the table of shortcuts does.
 * @param {KeyboardEvent} event
 */
function nameOf(event) {
  // When a browser fills in a form, it sends events that have no key.
  let key = event.key === " " ? "Space" : String(event.key);
  // On a keyboard without Latin letters, a letter's place decides.
  if (/^[^\p{ASCII}]$/u.test(key) && event.code.startsWith("Key")) key = event.code.slice(3);
  const isSymbol = /^[^a-z]$/i.test(key);
  // Many keyboard layouts need Alt or AltGr for symbols.
  if (event.altKey) return isSymbol ? key : "";
  const prefix = (event.ctrlKey || event.metaKey ? "Ctrl+" : "") + (event.shiftKey && !isSymbol ? "Shift+" : "");
  return prefix + (key.length > 1 ? key : prefix ? key.toUpperCase() : key.toLowerCase());
}

/**
 * Whether a key, or a use of the clipboard, is meant for a field.
 * @param {{ target: EventTarget | null }} event
 */
export function isTyping({ target }) {
  // A field keeps the focus for a moment after its dialog has closed.
  if (!(target instanceof Element) || target.closest("dialog:not([open])")) return false;
  return target.matches(TEXT_FIELDS) || (target.matches("select") && !clicked.has(target));
}
