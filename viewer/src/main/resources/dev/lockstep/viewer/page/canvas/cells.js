/** Arithmetic on cells and boxes of cells. Coordinates are BigInts, so they are exact at any distance. */

/** @import { Box } from "../net/protocol.js" */

/** @typedef {{ x: bigint, y: bigint }} Cell */

/**
 * A box of cells. Its right and bottom edges lie just past its last cells.
 * @typedef {{ left: bigint, top: bigint, right: bigint, bottom: bigint }} Bounds
 */

/** The distance between two rows of hexagons, in widths of a hexagon. */
export const HEXAGON_ROW = Math.sqrt(3) / 2;

/**
 * @param {Box} box
 * @param {Cell} [offset]
 * @returns {Bounds}
 */
export function boundsOf(box, offset = { x: 0n, y: 0n }) {
  const [left, top] = [BigInt(box.x) + offset.x, BigInt(box.y) + offset.y];
  return { left, top, right: left + BigInt(box.width), bottom: top + BigInt(box.height) };
}

/**
 * Returns the box that has two cells at opposite corners.
 * @param {Cell} one
 * @param {Cell} other
 * @returns {Box}
 */
export function boxBetween(one, other) {
  const [x, y] = [min(one.x, other.x), min(one.y, other.y)];
  const [width, height] = [max(one.x, other.x) - x + 1n, max(one.y, other.y) - y + 1n];
  return { x: String(x), y: String(y), width: String(width), height: String(height) };
}

/**
 * @param {Bounds} one
 * @param {Bounds} other
 * @returns {Bounds | null} null if they have no cell in common
 */
export function intersection(one, other) {
  const [left, right] = [max(one.left, other.left), min(one.right, other.right)];
  const [top, bottom] = [max(one.top, other.top), min(one.bottom, other.bottom)];
  return left < right && top < bottom ? { left, top, right, bottom } : null;
}

/**
 * @param {Bounds} outer
 * @param {Bounds} inner
 */
export function covers(outer, inner) {
  return (
    outer.left <= inner.left && outer.top <= inner.top && outer.right >= inner.right && outer.bottom >= inner.bottom
  );
}

/**
 * @param {Cell} cell
 * @returns {Bounds}
 */
export function boundsOfCell({ x, y }) {
  return { left: x, top: y, right: x + 1n, bottom: y + 1n };
}

/**
 * Rounds a position to the nearest cell, where whole numbers are the middles of cells.
 * @param {number} x
 * @param {number} y
 * @param {boolean} hexagonal
 * @returns {[number, number]}
 */
export function nearestCell(x, y, hexagonal) {
  const [column, row, diagonal] = [Math.round(x), Math.round(y), Math.round(x - y)];
  // Hexagons lie on three axes. The coordinate that was rounded furthest follows from the other two.
  const errors = [Math.abs(column - x), Math.abs(row - y), Math.abs(diagonal - x + y)];
  if (!hexagonal || errors[2] >= Math.max(errors[0], errors[1])) return [column, row];
  return errors[0] > errors[1] ? [row + diagonal, row] : [column, column - diagonal];
}

/**
 * Lists the cells of a straight line without gaps, as offsets from its first cell, which is included.
 * @param {number} dx
 * @param {number} dy
 * @param {boolean} hexagonal
 */
export function line(dx, dy, hexagonal) {
  const length = Math.max(Math.abs(dx), Math.abs(dy), hexagonal ? Math.abs(dx - dy) : 0);
  return Array.from({ length: length + 1 }, (_, i) =>
    i === 0 ? [0, 0] : nearestCell((dx * i) / length, (dy * i) / length, hexagonal),
  );
}

/** @param {Cell} cell */
export function asFields({ x, y }) {
  return { x: String(x), y: String(y) };
}

/** @type {(a: bigint, b: bigint) => bigint} */
const min = (a, b) => (a < b ? a : b);

/** @type {(a: bigint, b: bigint) => bigint} */
const max = (a, b) => (a > b ? a : b);
