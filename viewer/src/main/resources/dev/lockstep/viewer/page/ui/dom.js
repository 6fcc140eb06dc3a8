/** Small helpers for the DOM. Text is only ever set as text, and the page's security policy forbids setting HTML. */

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

/** @param {string} id */
export function html(id) {
  return element(id, HTMLElement);
}

/**
 * Sets an element's text only if it differs, so that nothing is laid out or read aloud again.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  const target = html(id);
  if (target.textContent !== text) target.textContent = text;
}

/**
 * @param {string} label
 * @param {() => void} onClick
 */
export function button(label, onClick) {
  const made = document.createElement("button");
  made.textContent = label;
  made.addEventListener("click", onClick);
  return made;
}

/**
 * Marks some of a set of buttons as pressed, and the others as not.
 * @param {string} selector
 * @param {(button: HTMLElement) => boolean} isPressed
 */
export function setPressed(selector, isPressed) {
  for (const each of document.querySelectorAll(selector)) {
    if (each instanceof HTMLElement) each.setAttribute("aria-pressed", String(isPressed(each)));
  }
}
