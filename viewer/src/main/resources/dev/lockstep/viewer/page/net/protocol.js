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
 * The cells that are waiting to be put down.
 * @typedef {object} Paste
 * @property {number} revision changes with the cells
 * @property {Box} box counted from the cell under the pointer
 * @property {string} advanced by how many generations
 * @property {boolean} moves whether they were lifted from the selection
 * @property {boolean} repeats whether they are a stamp, which stays after it has been put down
 * @property {string} note a warning, or an empty string
 */

/** @typedef {{ count: number, name: string, time: string }} Unsaved how many drawings are unsaved, and which is the latest */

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
 * @property {boolean} [hasComments]
 * @property {string} colouring
 * @property {string[]} colourings
 * @property {string} colourNote
 * @property {CellState[]} [states] empty if cells are simply dead or alive
 * @property {Box} [grid]
 * @property {{ yaw: number, pitch: number }} [initialAngles] the angles from which a scene is first seen
 * @property {boolean} [soup]
 * @property {SoupForm} [soupForm]
 * @property {"square" | "hexagon" | "triangle"} [cellShape]
 * @property {string} [target] the time to which it is running as fast as it can
 * @property {string} [start] the generation that a reset goes back to
 * @property {string} [dropped] how many births of particles have found no room
 * @property {Box} [selection]
 * @property {Paste} [paste]
 * @property {string} [copied] the population of the server's clipboard
 * @property {Unsaved} [unsaved]
 * @property {boolean} [canUndo]
 * @property {boolean} [canRedo]
 */

/**
 * @typedef {object} Hello
 * @property {"hello"} type
 * @property {Record<string, string[]>} patterns the rows of each built-in pattern, in dots and Os
 * @property {string} [folder] the name of the folder of patterns
 * @property {string[]} scenes
 * @property {string[]} engines
 * @property {SoupForm} soupForm
 */

/** @typedef {{ type: "reply", id: number, error?: string, unsaved: boolean }} Reply */
/** @typedef {Status | Hello | Reply | { type: "problem", error: string } | { type: "quit" } | { type: "pong" }} Incoming */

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

/** The server has refused a request, because it would lose drawings that the user has not been asked about. */
export class UnsavedWorkError extends Error {}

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
