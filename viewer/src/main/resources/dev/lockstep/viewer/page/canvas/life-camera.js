/** @import { Box, LifeView } from "../net/protocol.js" */
/** @import { Area, Camera, Point, Size } from "./camera.js" */
/** @import { Bounds, Cell } from "./cells.js" */
import { power } from "../ui/numbers.js";
import { clamp } from "./camera.js";
import { boundsOf, HEXAGON_ROW, intersection, nearestCell } from "./cells.js";
import { MIN_ZOOM, placeBox } from "./fit.js";

/** Positions are fixed-point BigInts with this many fraction bits, so they stay exact at any distance from the origin. */
const FRACTION_BITS = 16n;
const ONE = 2 ** Number(FRACTION_BITS);
const MAX_ZOOM = 6;

/** A soup that is not much larger than the window opens with cells this many pixels wide. */
const SOUP_CELL_PIXELS = 4;
const MAX_SOUP_TO_CROP = 2048;

/** A pattern counts as too small to see at a zoom this many halvings below the one that fits it. */
const TOO_SMALL_HALVINGS = 4;

/** The limit in ViewRequest.java. */
export const MAX_FRAME_SIDE = 4096;

/**
 * The camera for Life, which converts between cells and points of the window. Under a hexagonal rule, each row of cells lies
 * half a cell to the left of the row above it.
 * @implements {Camera}
 */
export class LifeCamera {
  hexagonal = false;
  #x = 0n;
  #y = 0n;
  /** A cell is 2^zoom CSS pixels wide. */
  #zoom = 0;

  get cellPixels() {
    return 2 ** this.#zoom;
  }

  /** Whether a cell is at least one pixel wide, so that the user can point at it. */
  get showsCells() {
    return this.#zoom > -1e-9;
  }

  /**
   * @param {Point} point
   * @returns {Cell}
   */
  cellAt({ x, y }) {
    const [right, down] = this.#toDistances(x, y);
    const [across, along] = [this.#x + right, this.#y + down];
    const cell = { x: across >> FRACTION_BITS, y: along >> FRACTION_BITS };
    if (!this.hexagonal) return cell;
    const fraction = (/** @type {bigint} */ position) =>
      Number(BigInt.asUintN(Number(FRACTION_BITS), position)) / ONE - 0.5;
    const [dx, dy] = nearestCell(fraction(across), fraction(along), true);
    return { x: cell.x + BigInt(dx), y: cell.y + BigInt(dy) };
  }

  /**
   * Returns the point at a cell's top-left corner, or at some fraction of the way across and down the cell.
   * @param {Cell} cell
   * @returns {Point}
   */
  pointOf({ x, y }, fraction = 0) {
    const subpixel = this.#subpixelBits;
    const pixels = (/** @type {bigint} */ span) =>
      Number(span >> BigInt(subpixel)) * 2 ** (this.#zoom + subpixel - Number(FRACTION_BITS)) +
      fraction * this.cellPixels;
    const [right, down] = [pixels((x << FRACTION_BITS) - this.#x), pixels((y << FRACTION_BITS) - this.#y)];
    return this.hexagonal ? { x: right - down / 2, y: down * HEXAGON_ROW } : { x: right, y: down };
  }

  /**
   * Returns a box that holds every cell in the window, or within a margin of some pixels around it.
   * @param {Size} size
   * @returns {Bounds}
   */
  visibleCells({ width, height }, margin = 0) {
    const [right, down] = this.#toDistances(width / 2 + margin, height / 2 + margin);
    const tips = this.hexagonal ? 1n : 0n;
    return {
      left: ((this.#x - right) >> FRACTION_BITS) - tips,
      top: ((this.#y - down) >> FRACTION_BITS) - tips,
      right: ((this.#x + right) >> FRACTION_BITS) + 1n + tips,
      bottom: ((this.#y + down) >> FRACTION_BITS) + 1n + tips,
    };
  }

  /** @type {Camera["drag"]} */
  drag(dx, dy) {
    this.pan(dx, dy);
  }

  /** @type {Camera["pan"]} */
  pan(dx, dy) {
    const [right, down] = this.#toDistances(dx, dy);
    this.#x -= right;
    this.#y -= down;
  }

  /**
   * @param {number} columns
   * @param {number} rows
   */
  moveByCells(columns, rows) {
    this.#x += BigInt(columns) << FRACTION_BITS;
    this.#y += BigInt(rows) << FRACTION_BITS;
  }

  /** @type {Camera["zoom"]} */
  zoom(doublings, x, y) {
    this.pan(-x, -y);
    this.#zoom = clamp(this.#zoom + doublings, MIN_ZOOM, MAX_ZOOM);
    this.pan(x, y);
  }

  /** @type {Camera["reset"]} */
  reset(status, size, overlays) {
    const { grid } = status;
    const crops = status.soup && grid && Math.max(Number(grid.width), Number(grid.height)) <= MAX_SOUP_TO_CROP;
    this.fit(status, size, overlays);
    if (crops && this.cellPixels < SOUP_CELL_PIXELS) {
      this.fit(status, size, []);
      this.#zoom = Math.log2(SOUP_CELL_PIXELS);
    }
  }

  /** @type {Camera["fit"]} */
  fit(status, size, overlays) {
    this.fitBox(status.box ?? status.grid ?? { x: "0", y: "0", width: "1", height: "1" }, size, overlays);
  }

  /**
   * @param {Box} box
   * @param {Size} size
   * @param {Area[]} overlays
   */
  fitBox(box, size, overlays) {
    const { zoom, dx, dy } = placeBox(box, this.hexagonal, size, overlays);
    this.#x = (BigInt(box.x) << FRACTION_BITS) + (BigInt(box.width) << (FRACTION_BITS - 1n));
    this.#y = (BigInt(box.y) << FRACTION_BITS) + (BigInt(box.height) << (FRACTION_BITS - 1n));
    this.#zoom = zoom;
    this.pan(dx, dy);
  }

  /**
   * Whether part of a box is in the window, and is large enough to see.
   * @param {Box} box
   * @param {Size} size
   */
  shows(box, size) {
    const meets = intersection(boundsOf(box), this.visibleCells(size)) !== null;
    return meets && this.#zoom >= placeBox(box, this.hexagonal, size, []).zoom - TOO_SMALL_HALVINGS;
  }

  /**
   * Returns the frame to ask for. Each of its pixels takes up at least one pixel of the canvas, so none is skipped.
   * @param {Size} size
   * @returns {LifeView}
   */
  view(size) {
    const { left, top } = this.visibleCells(size);
    const height = this.hexagonal ? size.height / HEXAGON_ROW : size.height;
    const width = this.hexagonal ? size.width + height / 2 : size.width;
    // The size does not depend on the position, so that panning does not make the server change its buffers.
    const spare = this.hexagonal ? 3 : 1;
    const ratio = Math.min(size.ratio, (MAX_FRAME_SIDE - spare - 1) / Math.max(width, height));
    const level = Math.max(0, Math.ceil(-this.#zoom - Math.log2(ratio) - 1e-9));
    const pixel = 2 ** (this.#zoom + level);
    return {
      kind: "life",
      level,
      x: String(left >> BigInt(level)),
      y: String(top >> BigInt(level)),
      width: Math.ceil(width / pixel) + spare,
      height: Math.ceil(height / pixel) + spare,
    };
  }

  scale() {
    const times = 2 ** Math.abs(this.#zoom);
    const text = times > 99_999 ? power(2, Math.round(-this.#zoom)) : String(Number(times.toFixed(times < 10 ? 1 : 0)));
    return this.#zoom >= 0 ? `${text} : 1` : `1 : ${text}`;
  }

  save() {
    return [this.#x, this.#y, this.#zoom].join(" ");
  }

  /** @param {string} saved */
  restore(saved) {
    const [x, y, zoom] = saved.split(" ");
    [this.#x, this.#y, this.#zoom] = [BigInt(x), BigInt(y), Number(zoom)];
  }

  /**
   * Returns the CSS pixels across 2^level cells. That is a plain number even where one cell's width is too small for one.
   * @param {number} level
   */
  pixelsAt(level) {
    return 2 ** (this.#zoom + level);
  }

  /** How many low bits of a position are far below one pixel. They are dropped before arithmetic in doubles. */
  get #subpixelBits() {
    return Math.max(0, Math.floor(-this.#zoom));
  }

  /**
   * Converts a movement in CSS pixels to the differences of the two positions.
   * @param {number} dx
   * @param {number} dy
   */
  #toDistances(dx, dy) {
    const subpixel = this.#subpixelBits;
    const down = this.hexagonal ? dy / HEXAGON_ROW : dy;
    return [this.hexagonal ? dx + down / 2 : dx, down].map(
      (pixels) => BigInt(Math.round(pixels * ONE * 2 ** (-this.#zoom - subpixel))) << BigInt(subpixel),
    );
  }
}
