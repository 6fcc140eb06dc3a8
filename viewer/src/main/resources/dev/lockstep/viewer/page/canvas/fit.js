/** Finds the zoom and the place at which a pattern fills the space between the panels. */

/** @import { Box } from "../net/protocol.js" */
/** @import { Area, Size } from "./camera.js" */
import { clamp } from "./camera.js";
import { HEXAGON_ROW } from "./cells.js";

export const MIN_ZOOM = -1020;
const MAX_FITTED_ZOOM = 4;

/** A fitted pattern stays this many pixels away from the panels. */
const CLEARANCE = 16;

/**
 * Returns the largest zoom at which a box fits between the overlays, and how far its middle then lies from the window's.
 * @param {Box} box
 * @param {boolean} hexagonal
 * @param {Size} size
 * @param {Area[]} overlays
 */
export function placeBox(box, hexagonal, size, overlays) {
  const [width, height] = [BigInt(box.width), BigInt(box.height)];
  const sides = hexagonal
    ? [log2(width + height / 2n), log2(height) + Math.log2(HEXAGON_ROW)]
    : [log2(width), log2(height)];
  const free = overlays.reduce((areas, overlay) => areas.flatMap((area) => beside(area, overlay)), [inner(size)]);
  return (free.length > 0 ? free : [inner(size)])
    .map((area) => placeIn(sides, area, size))
    .sort((one, other) => other.zoom - one.zoom || one.shift - other.shift)[0];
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
 * @param {number[]} sides the base-2 logarithms of the box's width and height
 * @param {Area} area
 * @param {Size} size
 */
function placeIn(sides, { left, top, right, bottom }, size) {
  const filling = Math.min(Math.log2(right - left) - sides[0], Math.log2(bottom - top) - sides[1]);
  // Cells that are a whole number of pixels wide look sharp and even.
  const zoom = clamp(filling >= 1 ? Math.log2(Math.floor(2 ** filling + 1e-9)) : filling, MIN_ZOOM, MAX_FITTED_ZOOM);
  const [halfWidth, halfHeight] = sides.map((side) => 2 ** (side + zoom - 1));
  const dx = Math.round(clamp(size.width / 2, left + halfWidth, right - halfWidth) - size.width / 2);
  const dy = Math.round(clamp(size.height / 2, top + halfHeight, bottom - halfHeight) - size.height / 2);
  return { zoom, dx, dy, shift: Math.hypot(dx, dy) };
}

/** @param {bigint} value */
function log2(value) {
  const dropped = Math.max(0, value.toString(2).length - 53);
  return Math.log2(Number(value >> BigInt(dropped))) + dropped;
}
