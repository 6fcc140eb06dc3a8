/** @import { Status } from "../net/protocol.js" */
/** @import { Size } from "./camera.js" */
/** @import { Bounds, Cell } from "./cells.js" */
/** @import { LifeCamera } from "./life-camera.js" */
/** @import { Picture } from "./picture.js" */
import { boundsOf, covers, HEXAGON_ROW, intersection } from "./cells.js";
import { addHexagon, paintHexagonGrid, paintHexagons, paintShiftedRows } from "./hexagons.js";

/** Grid lines, and the corners of hexagons, are drawn once cells are this many CSS pixels wide. */
const MIN_OUTLINED_PIXELS = 8;

/** Every tenth grid line is brighter, as in Golly. */
const BOLD_LINES = 10n;

const OUTSIDE_INDEX = 255;
const ORIGIN = { x: 0n, y: 0n };

/**
 * Paints one refresh of the canvas for Life. The server draws frames only at zooms that are powers of two. They are scaled and
 * shifted to the camera's position here, so panning and zooming respond at once.
 */
export class LifePainter {
  /**
   * @param {CanvasRenderingContext2D} context
   * @param {LifeCamera} camera
   * @param {Size} size
   * @param {Status} status
   */
  constructor(context, camera, size, status) {
    this.context = context;
    this.camera = camera;
    this.size = size;
    this.status = status;
  }

  get #isClose() {
    return this.camera.cellPixels >= MIN_OUTLINED_PIXELS;
  }

  /**
   * @param {Picture} picture
   * @param {boolean} gridLines
   */
  paintUniverse(picture, gridLines) {
    const { context, camera } = this;
    if (camera.hexagonal && this.#isClose) {
      const middle = this.#pixelOf(camera.cellAt({ x: 0, y: 0 }), 0.5);
      if (gridLines) paintHexagonGrid(context, middle, camera.cellPixels * this.size.ratio, "#80808038");
      this.#paintOutside();
      this.paintCells(picture);
    } else {
      this.paintCells(picture);
      if (gridLines && this.#isClose) this.#paintGridLines(picture.colour(0));
      this.#paintOutside();
    }
  }

  /**
   * @param {Picture} picture
   * @param {Cell} offset where the picture's cell (0, 0) is
   */
  paintCells(picture, offset = ORIGIN) {
    const view = picture.frame?.view;
    if (view?.kind !== "life") return;
    const { context, camera } = this;
    const level = BigInt(view.level);
    const first = { x: (BigInt(view.x) << level) + offset.x, y: (BigInt(view.y) << level) + offset.y };
    const { x, y } = this.#pixelOf(first);
    const pixel = camera.pixelsAt(view.level) * this.size.ratio;
    context.imageSmoothingEnabled = pixel < 3 && Math.abs(pixel - Math.round(pixel)) > 1e-6;
    if (!camera.hexagonal) {
      context.drawImage(picture.image, Math.round(x), Math.round(y), view.width * pixel, view.height * pixel);
    } else if (view.level > 0 || pixel < 3) {
      context.setTransform(pixel, 0, -pixel / 2, pixel * HEXAGON_ROW, x, y);
      context.drawImage(picture.image, 0, 0);
      context.resetTransform();
    } else if (this.#isClose) {
      const skipped = (this.status.states?.length ?? 0) > OUTSIDE_INDEX || !this.status.grid ? 0 : OUTSIDE_INDEX;
      paintHexagons(context, picture, this.#pixelOf(first, 0.5), pixel, skipped);
    } else {
      paintShiftedRows(context, picture.image, this.#pixelOf(first, 0.5), pixel);
    }
  }

  /**
   * Returns the outline of a box, cut off a little way outside the window.
   * @param {Bounds} bounds
   */
  outlineOf(bounds) {
    const path = new Path2D();
    const shown = intersection(bounds, this.camera.visibleCells(this.size, MIN_OUTLINED_PIXELS));
    if (!shown) return path;
    const { left, top, right, bottom } = shown;
    for (const [x, y] of [
      [left, top],
      [right, top],
      [right, bottom],
      [left, bottom],
    ]) {
      const corner = this.#pixelOf({ x, y });
      path.lineTo(Math.round(corner.x) + 0.5, Math.round(corner.y) + 0.5);
    }
    path.closePath();
    return path;
  }

  /**
   * Returns the outlines of some cells.
   * @param {Cell[]} cells
   * @param {number} minPixels the least width to give a cell, in CSS pixels
   */
  shapesOf(cells, minPixels = 0) {
    const path = new Path2D();
    const width = Math.max(minPixels, this.camera.cellPixels) * this.size.ratio;
    for (const cell of cells) {
      const middle = this.#pixelOf(cell, 0.5);
      if (this.camera.hexagonal) addHexagon(path, middle, width);
      else path.rect(Math.round(middle.x - width / 2), Math.round(middle.y - width / 2), width, width);
    }
    return path;
  }

  /** @param {string} background */
  #paintGridLines(background) {
    const { context, camera, size } = this;
    const { width, height } = context.canvas;
    const { left, top } = camera.visibleCells(size);
    const corner = this.#pixelOf({ x: left, y: top });
    const cell = camera.cellPixels * size.ratio;
    const thickness = Math.max(1, Math.round(cell / 16));
    for (const [plain, bold] of [
      [background, background],
      ["#8080801c", "#80808040"],
    ]) {
      for (let x = Math.round(corner.x), column = left; x < width; x += cell, column++) {
        context.fillStyle = column % BOLD_LINES === 0n ? bold : plain;
        context.fillRect(Math.round(x), 0, thickness, height);
      }
      for (let y = Math.round(corner.y), row = top; y < height; y += cell, row++) {
        context.fillStyle = row % BOLD_LINES === 0n ? bold : plain;
        context.fillRect(0, Math.round(y), width, thickness);
      }
    }
  }

  /** Darkens everything outside the rule's grid, and draws the grid's border. */
  #paintOutside() {
    const { context } = this;
    const grid = this.status.grid && boundsOf(this.status.grid);
    if (!grid || covers(grid, this.camera.visibleCells(this.size))) return;
    const border = this.outlineOf(grid);
    const outside = new Path2D(border);
    outside.rect(0, 0, context.canvas.width, context.canvas.height);
    context.fillStyle = "#030406";
    context.fill(outside, "evenodd");
    context.strokeStyle = "#39434f";
    context.lineWidth = 1;
    context.stroke(border);
  }

  /**
   * Returns a place in a cell, as {@link LifeCamera.pointOf} does, in pixels of the canvas.
   * @param {Cell} cell
   */
  #pixelOf(cell, fraction = 0) {
    const { x, y } = this.camera.pointOf(cell, fraction);
    const { width, height, ratio } = this.size;
    return { x: (width / 2 + x) * ratio, y: (height / 2 + y) * ratio };
  }
}
