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

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {(Node | string)[]} children
 */
export function make(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @param {number} rgb a colour as 0xRRGGBB */
export function cssColour(rgb) {
  return `#${rgb.toString(16).padStart(6, "0")}`;
}

/** A download will have started well within this time, after which its copy in memory is released. */
const DOWNLOAD_MS = 60_000;

/**
 * Has the browser save a file, under a name that is made from a title.
 * @param {Blob} content
 * @param {string} title
 * @param {string} extension
 */
export function saveFile(content, title, extension) {
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(content);
  const stem = title.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "");
  anchor.download = `${stem.slice(0, 60) || "lockstep"}.${extension}`;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), DOWNLOAD_MS);
}
