/** What floats over the picture. */
import { html } from "./dom.js";

/**
 * Whether the library is open across the window, as on a phone.
 * @param {HTMLElement} drawer
 */
export function isSheet(drawer) {
  return drawer.offsetWidth > innerWidth / 2;
}

/** The rectangles of the cards that stay. A sheet closes when something is opened from it. */
export function covers() {
  const drawer = html("drawer");
  return [...document.querySelectorAll("#gauges, #corner, #dock > *"), ...(isSheet(drawer) ? [] : [drawer])]
    .map((card) => card.getBoundingClientRect())
    .filter(({ width }) => width > 0);
}
