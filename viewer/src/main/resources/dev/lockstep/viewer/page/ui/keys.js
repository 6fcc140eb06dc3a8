/** Maps keys and button clicks to the names of actions. */

/** @type {Record<string, string>} */
const KEYS = {
  " ": "run",
  ".": "step",
  "+": "faster",
  "=": "faster",
  "-": "slower",
  n: "new",
  r: "reset",
  g: "device",
  c: "colours",
  m: "menu",
  f: "fit",
  "]": "in",
  "[": "out",
  v: "pan",
  d: "draw",
  e: "erase",
  x: "flip",
  z: "undo",
  "?": "help",
  escape: "escape",
  arrowleft: "left",
  arrowright: "right",
  arrowup: "up",
  arrowdown: "down",
};

/** @type {Record<string, string>} */
const WITH_CONTROL = { z: "undo", s: "download" };

/** These actions repeat while their key is held down. Any other would flicker, or dismiss the dialog that it opened. */
const REPEATING = new Set(["step", "faster", "slower", "in", "out", "undo", "left", "right", "up", "down"]);

/** @param {(action: string) => void} perform */
export function listenToControls(perform) {
  addEventListener("click", ({ target, detail }) => {
    const pressed = target instanceof Element ? target.closest("button") : null;
    // A button that was clicked gives up the focus, or the space bar would click it again.
    if (detail > 0) pressed?.blur();
    if (pressed?.dataset.action) perform(pressed.dataset.action);
  });
  addEventListener("keydown", (event) => {
    const action = actionOf(event);
    if (!action) return;
    event.preventDefault();
    if (!event.repeat || REPEATING.has(action)) perform(action);
  });
}

/** @param {KeyboardEvent} event */
function actionOf(event) {
  // When a browser fills in a form, it sends events that have no key.
  const key = String(event.key).toLowerCase();
  if (document.querySelector("dialog[open]")) return undefined;
  if (key === "escape") return KEYS[key];
  if (isTyping(event)) return undefined;
  if (key === " " && event.target instanceof Element && event.target.matches("button, input")) return undefined;
  // Many keyboard layouts need Alt or AltGr for brackets.
  if (event.altKey) return key === "[" || key === "]" ? KEYS[key] : undefined;
  return event.ctrlKey || event.metaKey ? WITH_CONTROL[key] : KEYS[key];
}

/** @param {Event} event */
export function isTyping({ target }) {
  return target instanceof Element && target.matches("input:not([type=checkbox]), select, textarea");
}
