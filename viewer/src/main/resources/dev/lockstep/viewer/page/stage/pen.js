/** @import { PlaneCamera } from "./plane.js" */

/** This many cells fit well within the server's limit on a message. */
const MAX_CELLS = 2000;

/** Turns strokes into edits. The server undoes a whole stroke at a time. */
export class Pen {
  #camera;
  #send;
  #state = 1;
  #starts = false;
  /** @type {{ x: bigint, y: bigint } | null} */
  #last = null;

  /**
   * @param {PlaneCamera} camera
   * @param {(edit: object) => void} send
   */
  constructor(camera, send) {
    this.#camera = camera;
    this.#send = send;
  }

  /** @param {number} state what the next stroke sets cells to */
  begin(state) {
    this.#state = state;
    this.#starts = true;
    this.#last = null;
  }

  /**
   * Extends the stroke in a straight line, so that a quick hand leaves no gaps.
   * @param {number} x
   * @param {number} y
   */
  moveTo(x, y) {
    if (!this.#camera.showsCells) return;
    const to = this.#camera.cellAt(x, y);
    const from = this.#last ?? to;
    const [dx, dy] = [Number(to.x - from.x), Number(to.y - from.y)];
    const length = Math.max(Math.abs(dx), Math.abs(dy));
    const offsets = this.#last ? [] : [0, 0];
    for (let i = 1; i <= length; i++) offsets.push(Math.round((dx * i) / length), Math.round((dy * i) / length));
    this.#last = to;
    while (offsets.length > 0) {
      const cells = offsets.splice(0, 2 * MAX_CELLS);
      this.#send({ x: String(from.x), y: String(from.y), cells, state: this.#state, starts: this.#starts });
      this.#starts = false;
    }
  }
}
