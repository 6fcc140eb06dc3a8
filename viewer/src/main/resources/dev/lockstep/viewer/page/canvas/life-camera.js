/** @import { Box, LifeView } from "../net/protocol.js" */
/** @import { Area, Camera, Picture, Size } from "./camera.js" */
import { power } from "../ui/numbers.js";
import { clamp } from "./camera.js";

/**
 * Positions are fixed-point BigInts with this many fraction bits, so they stay exact at any distance from the origin.
 */
const FRACTION_BITS = 16n;
const MAX_ZOOM = 6;
const MIN_ZOOM = -1020;
const MAX_FITTED_ZOOM = 4;

/** A soup that is not much larger than the window opens with cells this many pixels wide. */
const SOUP_CELL_PIXELS = 4;
const MAX_SOUP_TO_CROP = 2048;

/** A fitted pattern stays this many pixels away from the panels. */
const CLEARANCE = 16;

/** A pattern counts as too small to see at a zoom this many halvings below the one that fits it. */
const TOO_SMALL_HALVINGS = 4;

/** Grid lines are drawn once cells are this many pixels wide. */
const MIN_GRID_LINE_PIXELS = 8;

/**
 * The camera for Life. The server draws frames only at zooms that are powers of two. This camera scales and shifts the
 * latest frame to its own position, so panning and zooming respond at once.
 * @implements {Camera}
 */
export class LifeCamera {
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
   * @param {number} x
   * @param {number} y
   */
  cellAt(x, y) {
    return { x: (this.#x + this.#toDistance(x)) >> FRACTION_BITS, y: (this.#y + this.#toDistance(y)) >> FRACTION_BITS };
  }

  /** @type {Camera["drag"]} */
  drag(dx, dy) {
    this.pan(dx, dy);
  }

  /** @type {Camera["pan"]} */
  pan(dx, dy) {
    this.#x -= this.#toDistance(dx);
    this.#y -= this.#toDistance(dy);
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
    const box = status.box ?? status.grid ?? { x: "0", y: "0", width: "1", height: "1" };
    const free = overlays.reduce((areas, overlay) => areas.flatMap((area) => beside(area, overlay)), [inner(size)]);
    const [best] = (free.length > 0 ? free : [inner(size)])
      .map((area) => placeIn(box, area, size))
      .sort((one, other) => other.zoom - one.zoom || one.shift - other.shift);
    this.#x = (BigInt(box.x) << FRACTION_BITS) + (BigInt(box.width) << (FRACTION_BITS - 1n));
    this.#y = (BigInt(box.y) << FRACTION_BITS) + (BigInt(box.height) << (FRACTION_BITS - 1n));
    this.#zoom = best.zoom;
    this.pan(best.dx, best.dy);
  }

  /**
   * Whether part of a box is in the window, and is large enough to see.
   * @param {Box} box
   * @param {Size} size
   */
  shows(box, size) {
    const from = this.cellAt(-size.width / 2, -size.height / 2);
    const to = this.cellAt(size.width / 2, size.height / 2);
    const [x, y] = [BigInt(box.x), BigInt(box.y)];
    const meets = x <= to.x && y <= to.y && x + BigInt(box.width) > from.x && y + BigInt(box.height) > from.y;
    return meets && this.#zoom >= zoomToFit(box, inner(size)) - TOO_SMALL_HALVINGS;
  }

  /**
   * Returns the frame to ask for. Each of its pixels takes up at least one pixel of the canvas, so none is skipped.
   * @param {Size} size
   * @returns {LifeView}
   */
  view(size) {
    const level = Math.max(0, Math.ceil(-this.#zoom - Math.log2(size.ratio) - 1e-9));
    const shift = FRACTION_BITS + BigInt(level);
    const pixel = 2 ** (this.#zoom + level);
    return {
      kind: "life",
      level,
      x: String((this.#x - this.#toDistance(size.width / 2)) >> shift),
      y: String((this.#y - this.#toDistance(size.height / 2)) >> shift),
      width: Math.ceil(size.width / pixel) + 1,
      height: Math.ceil(size.height / pixel) + 1,
    };
  }

  /** @type {Camera["paint"]} */
  paint(context, size, picture, status) {
    const { view } = picture;
    if (view.kind !== "life") return;
    const level = BigInt(view.level);
    const { left, top } = this.#pixelOf(BigInt(view.x) << level, BigInt(view.y) << level, size);
    const pixel = 2 ** (this.#zoom + view.level) * size.ratio;
    context.imageSmoothingEnabled = pixel < 3 && Math.abs(pixel - Math.round(pixel)) > 1e-6;
    context.drawImage(picture.image, left, top, view.width * pixel, view.height * pixel);
    if (this.cellPixels >= MIN_GRID_LINE_PIXELS) this.#drawGridLines(context, size, picture);
    if (status.grid) this.#drawGridBorder(context, size, status.grid);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Size} size
   * @param {Picture} picture
   */
  #drawGridLines(context, size, picture) {
    const { width, height } = context.canvas;
    const first = this.cellAt(-size.width / 2, -size.height / 2);
    const { left, top } = this.#pixelOf(first.x, first.y, size);
    const cell = this.cellPixels * size.ratio;
    const thickness = Math.max(1, Math.round(cell / 16));
    for (const colour of [picture.background, "#ffffff0d"]) {
      context.fillStyle = colour;
      for (let x = left; x < width; x += cell) context.fillRect(Math.round(x), 0, thickness, height);
      for (let y = top; y < height; y += cell) context.fillRect(0, Math.round(y), width, thickness);
    }
  }

  /**
   * Darkens everything outside the rule's grid, and draws the grid's border.
   * @param {CanvasRenderingContext2D} context
   * @param {Size} size
   * @param {Box} grid
   */
  #drawGridBorder(context, size, grid) {
    const { width, height } = context.canvas;
    const from = this.#pixelOf(BigInt(grid.x), BigInt(grid.y), size);
    const to = this.#pixelOf(BigInt(grid.x) + BigInt(grid.width), BigInt(grid.y) + BigInt(grid.height), size);
    const [left, right] = [clamp(from.left, -2, width + 2), clamp(to.left, -2, width + 2)];
    const [top, bottom] = [clamp(from.top, -2, height + 2), clamp(to.top, -2, height + 2)];
    context.fillStyle = "#030406";
    context.fillRect(0, 0, width, top);
    context.fillRect(0, bottom, width, height - bottom);
    context.fillRect(0, 0, left, height);
    context.fillRect(right, 0, width - right, height);
    context.strokeStyle = "#39434f";
    context.strokeRect(left - 0.5, top - 0.5, right - left + 1, bottom - top + 1);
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

  /** How many low bits of a position are far below one pixel. They are dropped before arithmetic in doubles. */
  get #subpixelBits() {
    return Math.max(0, Math.floor(-this.#zoom));
  }

  /**
   * Converts a distance in CSS pixels to a difference of positions.
   * @param {number} pixels
   */
  #toDistance(pixels) {
    const subpixel = this.#subpixelBits;
    return BigInt(Math.round(pixels * 2 ** (Number(FRACTION_BITS) - this.#zoom - subpixel))) << BigInt(subpixel);
  }

  /**
   * Returns the canvas pixel at a cell's top-left corner.
   * @param {bigint} x
   * @param {bigint} y
   * @param {Size} size
   */
  #pixelOf(x, y, size) {
    const subpixel = this.#subpixelBits;
    const pixels = (/** @type {bigint} */ span) =>
      Number(span >> BigInt(subpixel)) * 2 ** (this.#zoom + subpixel - Number(FRACTION_BITS));
    return {
      left: Math.round((size.width / 2 + pixels((x << FRACTION_BITS) - this.#x)) * size.ratio),
      top: Math.round((size.height / 2 + pixels((y << FRACTION_BITS) - this.#y)) * size.ratio),
    };
  }
}

/**
 * The zoom at which a box fills an area.
 * @param {Box} box
 * @param {Area} area
 */
function zoomToFit(box, { left, top, right, bottom }) {
  const zoom = Math.min(
    Math.log2(right - left) - log2(BigInt(box.width)),
    Math.log2(bottom - top) - log2(BigInt(box.height)),
  );
  // Cells that are a whole number of pixels wide look sharp and even.
  return clamp(zoom >= 1 ? Math.log2(Math.floor(2 ** zoom + 1e-9)) : zoom, MIN_ZOOM, MAX_FITTED_ZOOM);
}

/**
 * The area of the window without its margins.
 * @param {Size} size
 * @returns {Area}
 */
function inner({ width, height }) {
  return { left: 0.05 * width, right: 0.95 * width, top: 0.1 * height, bottom: 0.9 * height };
}

/**
 * Returns the largest parts of an area that lie wholly to one side of an overlay.
 * @param {Area} area
 * @param {Area} overlay
 * @returns {Area[]}
 */
function beside(area, overlay) {
  return [
    { ...area, left: Math.max(area.left, overlay.right + CLEARANCE) },
    { ...area, right: Math.min(area.right, overlay.left - CLEARANCE) },
    { ...area, top: Math.max(area.top, overlay.bottom + CLEARANCE) },
    { ...area, bottom: Math.min(area.bottom, overlay.top - CLEARANCE) },
  ].filter(({ left, top, right, bottom }) => Math.min(right - left, bottom - top) > 2 * CLEARANCE);
}

/**
 * Returns the zoom at which a box fits an area, and the smallest shift from the window's middle that puts it inside.
 * @param {Box} box
 * @param {Area} area
 * @param {Size} size
 */
function placeIn(box, area, size) {
  const zoom = zoomToFit(box, area);
  const [halfWidth, halfHeight] = [box.width, box.height].map((side) => 2 ** (log2(BigInt(side)) + zoom - 1));
  const dx = Math.round(clamp(size.width / 2, area.left + halfWidth, area.right - halfWidth) - size.width / 2);
  const dy = Math.round(clamp(size.height / 2, area.top + halfHeight, area.bottom - halfHeight) - size.height / 2);
  return { zoom, dx, dy, shift: Math.hypot(dx, dy) };
}

/** @param {bigint} value */
function log2(value) {
  const dropped = Math.max(0, value.toString(2).length - 53);
  return Math.log2(Number(value >> BigInt(dropped))) + dropped;
}
