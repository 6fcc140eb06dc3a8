/** @import { Frame } from "../net/protocol.js" */

/** A frame, converted from palette indexes to colours. */
export class Picture {
  image = document.createElement("canvas");
  /** @type {Frame | null} */
  frame = null;
  #colours = new ImageData(1, 1);
  #transparent;

  /** @param {boolean} transparent whether empty cells let what is under them show */
  constructor(transparent) {
    this.#transparent = transparent;
  }

  /** @param {Frame} frame */
  show(frame) {
    const { view, palette, pixels } = frame;
    if (this.#colours.width !== view.width || this.#colours.height !== view.height) {
      this.#colours = new ImageData(view.width, view.height);
      [this.image.width, this.image.height] = [view.width, view.height];
    }
    const rgba = new Uint8Array(4 * 256).fill(255);
    for (let i = 0; i < 256; i++) rgba.set(palette.subarray(3 * i, 3 * i + 3), 4 * i);
    if (this.#transparent) rgba.fill(0, 0, 4);
    lookUp(pixels, new Uint32Array(rgba.buffer), new Uint32Array(this.#colours.data.buffer));
    contextOf(this.image, this.#transparent).putImageData(this.#colours, 0, 0);
    this.frame = frame;
  }

  /**
   * Returns the CSS colour of a palette index. Index 0 is the background.
   * @param {number} index
   */
  colour(index) {
    return `rgb(${this.frame?.palette.subarray(3 * index, 3 * index + 3).join(" ") ?? "0 0 0"})`;
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {boolean} alpha
 */
export function contextOf(canvas, alpha) {
  const context = canvas.getContext("2d", { alpha });
  if (!context) throw new Error("this browser cannot draw on a canvas");
  return context;
}

/**
 * @param {Uint8Array} indexes
 * @param {Uint32Array} table
 * @param {Uint32Array} colours
 */
function lookUp(indexes, table, colours) {
  for (let i = 0; i < colours.length; i++) colours[i] = table[indexes[i]];
}
