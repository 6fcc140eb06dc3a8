/** @import { Status, View } from "../net/protocol.js" */

/**
 * The size of the window, in CSS pixels.
 * @typedef {object} Size
 * @property {number} width
 * @property {number} height
 * @property {number} ratio the canvas pixels for each CSS pixel
 */

/**
 * A part of the window, in CSS pixels from its top-left corner.
 * @typedef {{ left: number, top: number, right: number, bottom: number }} Area
 */

/**
 * A place in the window, in CSS pixels from its middle.
 * @typedef {{ x: number, y: number }} Point
 */

/**
 * The camera for one kind of simulation. Positions are in CSS pixels from the middle of the window.
 * @typedef {object} Camera
 * @property {(dx: number, dy: number) => void} drag handles a drag with one finger or the left button
 * @property {(dx: number, dy: number) => void} pan
 * @property {(doublings: number, x: number, y: number) => void} zoom
 * @property {(status: Status, size: Size, overlays: Area[]) => void} reset moves to the starting position
 * @property {(status: Status, size: Size, overlays: Area[]) => void} fit shows everything, avoiding the overlays
 * @property {(size: Size) => View} view
 * @property {() => string} scale the zoom, as text for display
 * @property {() => string} save
 * @property {(saved: string) => void} restore
 */

/**
 * @param {number} value
 * @param {number} min
 * @param {number} max
 */
export function clamp(value, min, max) {
  return Math.min(max, Math.max(min, value));
}
