/** @import { Cell } from "../canvas/cells.js" */
/** @import { Session } from "../session.js" */
import { asFields, line } from "../canvas/cells.js";
import { runAction } from "../ui/notices.js";

/** An edit of this many cells fits well within the server's limit on the size of a message. */
const MAX_CELLS = 2000;

/** The page paints a stroke itself once the server has left it undrawn for this long. */
export const ECHO_MS = 100;

const MAX_LINE = 100_000;

/**
 * Lists the cells of a straight line, with both its ends.
 * @param {Cell} from
 * @param {Cell} to
 * @param {boolean} hexagonal
 * @returns {Cell[]} no cells if the line is too long to draw
 */
export function cellsBetween(from, to, hexagonal) {
  const [dx, dy] = [Number(to.x - from.x), Number(to.y - from.y)];
  if (Math.max(Math.abs(dx), Math.abs(dy)) >= MAX_LINE) return [];
  return line(dx, dy, hexagonal).map(([x, y]) => ({ x: from.x + BigInt(x), y: from.y + BigInt(y) }));
}

/**
 * Sends the cells of one stroke, which the server undoes as a whole. While one part is on its way the next cells are collected,
 * so that a slow connection or a huge pattern gets few edits.
 */
export class Stroke {
  /** Since when some cells have been waiting. */
  startedAt = performance.now();
  #id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  #session;
  #onProgress;
  /** @type {Cell[]} */
  #unsent = [];
  /** @type {Set<Cell[]>} */
  #sent = new Set();

  /**
   * @param {Session} session
   * @param {number} state
   * @param {() => void} onProgress is called when what is waiting has changed, or has waited long
   */
  constructor(session, state, onProgress) {
    this.#session = session;
    this.state = state;
    this.#onProgress = onProgress;
  }

  /** The cells that the server has not drawn yet. */
  get waiting() {
    return [...this.#sent, this.#unsent].flat();
  }

  /** @param {Cell[]} cells */
  add(cells) {
    if (this.waiting.length === 0) this.startedAt = performance.now();
    this.#unsent = this.#unsent.concat(cells);
    if (this.#sent.size === 0) this.flush();
  }

  flush() {
    while (this.#unsent.length > 0) runAction(this.#send(this.#unsent.splice(0, MAX_CELLS)));
  }

  /** @param {Cell[]} part */
  async #send(part) {
    const [first] = part;
    const cells = part.flatMap(({ x, y }) => [Number(x - first.x), Number(y - first.y)]);
    this.#sent.add(part);
    setTimeout(this.#onProgress, 2 * ECHO_MS);
    try {
      await this.#session.command("edit", { ...asFields(first), cells, state: this.state, stroke: this.#id });
    } finally {
      this.#sent.delete(part);
      this.add([]);
      this.#onProgress();
    }
  }
}
