/** The messages that the server sends. Integers that can exceed 2^53 are strings. */

/** @typedef {{ x: string, y: string, width: string, height: string }} Box */

/** @typedef {{ colour: number, name: string }} CellState the colour is 0xRRGGBB, and the name may be empty */

/**
 * The soup form's fields.
 * @typedef {object} SoupForm
 * @property {string} rule
 * @property {number} width
 * @property {number} height
 * @property {string} edges
 * @property {number} density
 * @property {string} seed
 * @property {string} engine
 */

/**
 * @typedef {object} Status
 * @property {"status"} type
 * @property {"life" | "particles"} kind
 * @property {number} epoch changes whenever other content is opened
 * @property {string} time the generation or step
 * @property {boolean} running
 * @property {number} speed 60 × 2^speed steps a second are asked for
 * @property {string} device
 * @property {string} engine
 * @property {string} measuredTime the time at which the population and the box were measured
 * @property {string} population
 * @property {Box} [box]
 * @property {number[]} chart
 * @property {number} [updatesPerSecond] absent when it is past the range of a double
 * @property {string} name
 * @property {string} detail the rule, or a scene's seed
 * @property {string[]} [comments]
 * @property {string} colouring
 * @property {string[]} colourings
 * @property {string} colourNote
 * @property {CellState[]} [states] empty if cells are simply dead or alive
 * @property {Box} [grid]
 * @property {{ yaw: number, pitch: number }} [initialAngles] the angles from which a scene is first seen
 * @property {boolean} [soup]
 * @property {SoupForm} [soupForm]
 * @property {boolean} [unsaved] whether there are edits that have been neither downloaded nor copied
 * @property {boolean} [unsavedInHistory] whether the undo history has such edits to cells that were replaced
 * @property {boolean} [canUndo]
 * @property {boolean} [recoverable] whether undo could bring these cells back after they were replaced
 */

/**
 * @typedef {object} Hello
 * @property {"hello"} type
 * @property {Record<string, string[]>} patterns the rows of each built-in pattern, in dots and Os
 * @property {string[]} scenes
 * @property {string[]} engines
 * @property {SoupForm} soupForm
 */

/** @typedef {{ type: "reply", id: number, error?: string }} Reply */
/** @typedef {Status | Hello | Reply | { type: "problem", error: string } | { type: "quit" }} Incoming */

/** @typedef {{ kind: "life", width: number, height: number, x: string, y: string, level: number }} LifeView */
/** @typedef {{ yaw: number, pitch: number, zoom: number, right: number, up: number }} Pose */
/** @typedef {{ kind: "particles", width: number, height: number } & Pose} OrbitView */
/** @typedef {LifeView | OrbitView} View */

/**
 * @typedef {object} Frame
 * @property {View} view
 * @property {string} time
 * @property {Uint8Array} palette red, green and blue for each of 256 indexes
 * @property {Uint8Array} pixels
 */

const PALETTE_BYTES = 768;

/**
 * Decodes a binary message. FrameMessage.java describes the layout.
 * @param {ArrayBuffer} message
 * @returns {Promise<Frame>}
 */
export async function decodeFrame(message) {
  const headerBytes = new DataView(message).getUint32(0);
  const header = JSON.parse(new TextDecoder().decode(new Uint8Array(message, 4, headerBytes)));
  const palette = new Uint8Array(message, 4 + headerBytes, PALETTE_BYTES);
  const rest = new Uint8Array(message, 4 + headerBytes + PALETTE_BYTES);
  const pixels = header.deflated ? await inflate(rest, header.view.width * header.view.height) : rest;
  return { view: header.view, time: header.time, palette, pixels };
}

/**
 * @param {Uint8Array<ArrayBuffer>} packed
 * @param {number} length
 */
async function inflate(packed, length) {
  const source = new ReadableStream({
    start(controller) {
      controller.enqueue(packed);
      controller.close();
    },
  });
  const reader = source.pipeThrough(new DecompressionStream("deflate")).getReader();
  const pixels = new Uint8Array(length);
  for (let filled = 0, part = await reader.read(); !part.done; part = await reader.read()) {
    pixels.set(part.value, filled);
    filled += part.value.length;
  }
  return pixels;
}

/**
 * Returns the URL of one of the server's routes. It is relative to this module's own URL, which contains the token.
 * @param {string} name
 * @param {Record<string, string>} query
 */
export function route(name, query) {
  return new URL(`../../${name}?${new URLSearchParams(query)}`, import.meta.url);
}
