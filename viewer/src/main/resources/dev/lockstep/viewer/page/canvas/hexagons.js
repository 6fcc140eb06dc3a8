/** Paints the cells and the grid lines of a hexagonal rule. Lengths and points are in pixels of the canvas. */

/** @import { Point } from "./camera.js" */
/** @import { Picture } from "./picture.js" */
import { HEXAGON_ROW } from "./cells.js";
import { contextOf } from "./picture.js";

/** The corners of a hexagon of width 1, which has a corner at the top. */
const CORNERS = [0, 1, 2, 3, 4, 5].map((i) =>
  [Math.sin((i * Math.PI) / 3), -Math.cos((i * Math.PI) / 3)].map((n) => n / Math.sqrt(3)),
);

/**
 * @param {CanvasPath} path
 * @param {Point} middle
 * @param {number} width
 */
export function addHexagon(path, { x, y }, width) {
  path.moveTo(x + CORNERS[5][0] * width, y + CORNERS[5][1] * width);
  for (const [dx, dy] of CORNERS) path.lineTo(x + dx * width, y + dy * width);
}

/**
 * Paints each cell of a picture that is not empty as a hexagon.
 * @param {CanvasRenderingContext2D} context
 * @param {Picture} picture
 * @param {Point} first the middle of the picture's first cell
 * @param {number} cell the width of a cell
 * @param {number} skipped a palette index that is left out
 */
export function paintHexagons(context, picture, first, cell, skipped) {
  if (!picture.frame) return;
  const { view, pixels } = picture.frame;
  const { width, height } = context.canvas;
  const pitch = cell * HEXAGON_ROW;
  const side = cell - Math.max(1, cell / 16);
  let current = 0;
  const lastRow = Math.min(view.height - 1, (height - first.y) / pitch + 1);
  for (let row = Math.max(0, Math.floor(-first.y / pitch)); row <= lastRow; row++) {
    const left = first.x - (row * cell) / 2;
    const lastColumn = Math.min(view.width - 1, (width - left) / cell + 1);
    for (let column = Math.max(0, Math.floor(-left / cell)); column <= lastColumn; column++) {
      const index = pixels[row * view.width + column];
      if (index === 0 || index === skipped) continue;
      if (index !== current) context.fillStyle = picture.colour((current = index));
      context.beginPath();
      addHexagon(context, { x: left + column * cell, y: first.y + row * pitch }, side);
      context.fill();
    }
  }
}

/**
 * Paints a picture with each row shifted by half a cell. Hexagons of a few pixels look no different.
 * @param {CanvasRenderingContext2D} context
 * @param {HTMLCanvasElement} image
 * @param {Point} first the middle of the picture's first cell
 * @param {number} cell the width of a cell
 */
export function paintShiftedRows(context, image, first, cell) {
  const pitch = cell * HEXAGON_ROW;
  const topOf = (/** @type {number} */ row) => Math.round(first.y + (row - 0.5) * pitch);
  const lastRow = Math.min(image.height - 1, (context.canvas.height - first.y) / pitch + 1);
  for (let row = Math.max(0, Math.floor(-first.y / pitch)); row <= lastRow; row++) {
    const left = Math.round(first.x - ((row + 1) * cell) / 2);
    context.drawImage(image, 0, row, image.width, 1, left, topOf(row), image.width * cell, topOf(row + 1) - topOf(row));
  }
}

/**
 * Outlines every hexagon, by repeating a tile that is one cell wide and two rows high.
 * @param {CanvasRenderingContext2D} context
 * @param {Point} middle the middle of any cell
 * @param {number} cell the width of a cell
 * @param {string} colour
 */
export function paintHexagonGrid(context, middle, cell, colour) {
  const tile = document.createElement("canvas");
  [tile.width, tile.height] = [Math.round(cell), Math.round(2 * cell * HEXAGON_ROW)];
  const scale = [cell / tile.width, (2 * cell * HEXAGON_ROW) / tile.height];
  const pen = contextOf(tile, true);
  pen.scale(1 / scale[0], 1 / scale[1]);
  for (const [column, row] of [
    [0, 0],
    [1, 0],
    [0.5, 1],
    [0, 2],
    [1, 2],
  ]) {
    addHexagon(pen, { x: column * cell, y: row * cell * HEXAGON_ROW }, cell);
  }
  pen.strokeStyle = colour;
  pen.stroke();
  const pattern = context.createPattern(tile, "repeat");
  if (!pattern) return;
  pattern.setTransform(new DOMMatrix([scale[0], 0, 0, scale[1], middle.x, middle.y]));
  context.fillStyle = pattern;
  context.fillRect(0, 0, context.canvas.width, context.canvas.height);
}
