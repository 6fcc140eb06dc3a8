/** @import { Box, PlaneView } from "../net/protocol.js" */
/** @import { Area, Camera, Picture, Size } from "./camera.js" */
import { power } from "../ui/numbers.js";
import { clamp } from "./camera.js";

/** Positions are BigInts with this many bits after the point, so they stay exact however far out they are. */
const POINT = 16n;
const MAX_ZOOM = 6;
const MIN_ZOOM = -1020;
const FITTED_ZOOM = 4;

/** A soup that is not much larger than the window opens with cells this many pixels wide. */
const SOUP_CELL = 4;
const MAX_SOUP_TO_CROP = 2048;

/** A fitted pattern keeps this many pixels from a card. */
const CLEARANCE = 16;

/** Cells are lost from sight at a zoom this many halvings below the one that fits them. */
const LOST_ZOOM = 4;

/** Cells this many pixels wide get lines between them. */
const RULED_CELL = 8;

/**
 * Looks straight down at the cells. The server draws whole powers of two, and this scales and shifts the last frame to
 * wherever the camera is now.
 * @implements {Camera}
 */
export class PlaneCamera {
  #x = 0n;
  #y = 0n;
  /** A cell is 2^zoom CSS pixels wide. */
  #zoom = 0;

  get cellPixels() {
    return 2 ** this.#zoom;
  }

  /** Whether a single cell can be pointed at. */
  get showsCells() {
    return this.#zoom > -1e-9;
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  cellAt(x, y) {
    return { x: (this.#x + this.#span(x)) >> POINT, y: (this.#y + this.#span(y)) >> POINT };
  }

  /** @type {Camera["drag"]} */
  drag(dx, dy) {
    this.pan(dx, dy);
  }

  /** @type {Camera["pan"]} */
  pan(dx, dy) {
    this.#x -= this.#span(dx);
    this.#y -= this.#span(dy);
  }

  /** @type {Camera["zoom"]} */
  zoom(doublings, x, y) {
    this.pan(-x, -y);
    this.#zoom = clamp(this.#zoom + doublings, MIN_ZOOM, MAX_ZOOM);
    this.pan(x, y);
  }

  /** @type {Camera["home"]} */
  home(status, size, covers) {
    const { grid } = status;
    const crops = status.soup && grid && Math.max(Number(grid.width), Number(grid.height)) <= MAX_SOUP_TO_CROP;
    this.fit(status, size, covers);
    if (crops && this.cellPixels < SOUP_CELL) {
      this.fit(status, size, []);
      this.#zoom = Math.log2(SOUP_CELL);
    }
  }

  /** @type {Camera["fit"]} */
  fit(status, size, covers) {
    const box = status.box ?? status.grid ?? { x: "0", y: "0", width: "1", height: "1" };
    const free = covers.reduce((areas, cover) => areas.flatMap((area) => beside(area, cover)), [inner(size)]);
    const [best] = (free.length > 0 ? free : [inner(size)])
      .map((area) => placeIn(box, area, size))
      .sort((one, other) => other.zoom - one.zoom || one.shift - other.shift);
    this.#x = (BigInt(box.x) << POINT) + (BigInt(box.width) << (POINT - 1n));
    this.#y = (BigInt(box.y) << POINT) + (BigInt(box.height) << (POINT - 1n));
    this.#zoom = best.zoom;
    this.pan(best.dx, best.dy);
  }

  /**
   * Whether some of a box is in the window, and is large enough to be made out.
   * @param {Box} box
   * @param {Size} size
   */
  shows(box, size) {
    const from = this.cellAt(-size.width / 2, -size.height / 2);
    const to = this.cellAt(size.width / 2, size.height / 2);
    const [x, y] = [BigInt(box.x), BigInt(box.y)];
    const meets = x <= to.x && y <= to.y && x + BigInt(box.width) > from.x && y + BigInt(box.height) > from.y;
    return meets && this.#zoom >= zoomToFit(box, inner(size)) - LOST_ZOOM;
  }

  /**
   * A pixel of the frame covers one or more of the canvas's, so none is skipped.
   * @param {Size} size
   * @returns {PlaneView}
   */
  view(size) {
    const level = Math.max(0, Math.ceil(-this.#zoom - Math.log2(size.ratio) - 1e-9));
    const shift = POINT + BigInt(level);
    const pixel = 2 ** (this.#zoom + level);
    return {
      kind: "life",
      level,
      x: String((this.#x - this.#span(size.width / 2)) >> shift),
      y: String((this.#y - this.#span(size.height / 2)) >> shift),
      width: Math.ceil(size.width / pixel) + 1,
      height: Math.ceil(size.height / pixel) + 1,
    };
  }

  /** @type {Camera["paint"]} */
  paint(context, size, picture, status) {
    const { view } = picture;
    if (view.kind !== "life") return;
    const level = BigInt(view.level);
    const { left, top } = this.#place(BigInt(view.x) << level, BigInt(view.y) << level, size);
    const pixel = 2 ** (this.#zoom + view.level) * size.ratio;
    context.imageSmoothingEnabled = pixel < 3 && Math.abs(pixel - Math.round(pixel)) > 1e-6;
    context.drawImage(picture.image, left, top, view.width * pixel, view.height * pixel);
    if (this.cellPixels >= RULED_CELL) this.#rule(context, size, picture);
    if (status.grid) this.#outline(context, size, status.grid);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Size} size
   * @param {Picture} picture
   */
  #rule(context, size, picture) {
    const { width, height } = context.canvas;
    const first = this.cellAt(-size.width / 2, -size.height / 2);
    const { left, top } = this.#place(first.x, first.y, size);
    const cell = this.cellPixels * size.ratio;
    const thickness = Math.max(1, Math.round(cell / 16));
    for (const colour of [picture.background, "#ffffff0d"]) {
      context.fillStyle = colour;
      for (let x = left; x < width; x += cell) context.fillRect(Math.round(x), 0, thickness, height);
      for (let y = top; y < height; y += cell) context.fillRect(0, Math.round(y), width, thickness);
    }
  }

  /**
   * Shades what lies off the grid.
   * @param {CanvasRenderingContext2D} context
   * @param {Size} size
   * @param {Box} grid
   */
  #outline(context, size, grid) {
    const { width, height } = context.canvas;
    const from = this.#place(BigInt(grid.x), BigInt(grid.y), size);
    const to = this.#place(BigInt(grid.x) + BigInt(grid.width), BigInt(grid.y) + BigInt(grid.height), size);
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

  /** The bits of a position that are far below one pixel, and are left out of arithmetic in doubles. */
  get #unseenBits() {
    return Math.max(0, Math.floor(-this.#zoom));
  }

  /**
   * A distance on the screen, as a difference of positions.
   * @param {number} pixels
   */
  #span(pixels) {
    const unseen = this.#unseenBits;
    return BigInt(Math.round(pixels * 2 ** (Number(POINT) - this.#zoom - unseen))) << BigInt(unseen);
  }

  /**
   * The pixel of the canvas at a cell's top-left corner.
   * @param {bigint} x
   * @param {bigint} y
   * @param {Size} size
   */
  #place(x, y, size) {
    const unseen = this.#unseenBits;
    const pixels = (/** @type {bigint} */ span) =>
      Number(span >> BigInt(unseen)) * 2 ** (this.#zoom + unseen - Number(POINT));
    return {
      left: Math.round((size.width / 2 + pixels((x << POINT) - this.#x)) * size.ratio),
      top: Math.round((size.height / 2 + pixels((y << POINT) - this.#y)) * size.ratio),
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
  return clamp(zoom >= 1 ? Math.log2(Math.floor(2 ** zoom + 1e-9)) : zoom, MIN_ZOOM, FITTED_ZOOM);
}

/**
 * The window, less its margins.
 * @param {Size} size
 * @returns {Area}
 */
function inner({ width, height }) {
  return { left: 0.05 * width, right: 0.95 * width, top: 0.1 * height, bottom: 0.9 * height };
}

/**
 * The largest parts of an area that lie to one side of a cover.
 * @param {Area} area
 * @param {Area} cover
 * @returns {Area[]}
 */
function beside(area, cover) {
  return [
    { ...area, left: Math.max(area.left, cover.right + CLEARANCE) },
    { ...area, right: Math.min(area.right, cover.left - CLEARANCE) },
    { ...area, top: Math.max(area.top, cover.bottom + CLEARANCE) },
    { ...area, bottom: Math.min(area.bottom, cover.top - CLEARANCE) },
  ].filter(({ left, top, right, bottom }) => Math.min(right - left, bottom - top) > 2 * CLEARANCE);
}

/**
 * The zoom at which a box fits an area, and the least shift from the middle of the window that puts it inside.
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
