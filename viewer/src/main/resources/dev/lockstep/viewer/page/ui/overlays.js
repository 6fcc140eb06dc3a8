/** Finds the panels that float over the canvas, so that the camera can keep a pattern clear of them. */
import { html } from "./dom.js";

/**
 * Whether the library is open as a sheet across the window, as it is on a phone.
 * @param {HTMLElement} drawer
 */
export function isSheet(drawer) {
  return drawer.offsetWidth > innerWidth / 2;
}

/** Returns the rectangles of the panels. A sheet is left out, because it closes when something is opened from it. */
export function overlays() {
  const drawer = html("drawer");
  return [
    ...document.querySelectorAll("#status-panel, #menu-bar, #toolbar > *, .edit-bar"),
    ...(isSheet(drawer) ? [] : [drawer]),
  ]
    .map((card) => card.getBoundingClientRect())
    .filter(({ width }) => width > 0);
}
