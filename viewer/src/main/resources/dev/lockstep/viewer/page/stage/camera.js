/** @import { Status, View } from "../net/protocol.js" */

/**
 * The window, in CSS pixels.
 * @typedef {object} Size
 * @property {number} width
 * @property {number} height
 * @property {number} ratio the canvas's pixels to a CSS pixel
 */

/**
 * A part of the window, in CSS pixels from its top-left corner.
 * @typedef {{ left: number, top: number, right: number, bottom: number }} Area
 */

/**
 * The last frame, in colour.
 * @typedef {{ view: View, image: HTMLCanvasElement, background: string }} Picture
 */

/**
 * A way of looking at one kind of simulation. Places are in CSS pixels from the middle of the window.
 * @typedef {object} Camera
 * @property {(dx: number, dy: number) => void} drag what one finger does
 * @property {(dx: number, dy: number) => void} pan
 * @property {(doublings: number, x: number, y: number) => void} zoom
 * @property {(status: Status, size: Size, covers: Area[]) => void} home takes the first look at something
 * @property {(status: Status, size: Size, covers: Area[]) => void} fit keeps clear of the covers, if it can
 * @property {(size: Size) => View} view
 * @property {(context: CanvasRenderingContext2D, size: Size, picture: Picture, status: Status) => void} paint
 * @property {() => string} scale the zoom, for people
 * @property {() => string} save
 * @property {(saved: string) => void} restore
 */

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.min(most, Math.max(least, value));
}
