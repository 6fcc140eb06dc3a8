/** @import { LifeCamera } from "./life-camera.js" */

/** An edit of this many cells fits well within the server's limit on the size of a message. */
const MAX_CELLS = 2000;

/** Turns the user's strokes into edit commands. The server undoes a whole stroke at a time. */
export class DrawTool {
  #camera;
  #send;
  #stateList;
  #state = 1;
  #newStroke = false;
  /** @type {{ x: bigint, y: bigint } | null} */
  #last = null;

  /**
   * @param {LifeCamera} camera
   * @param {{ chosen: number }} stateList says which state to draw in
   * @param {(edit: object) => void} send
   */
  constructor(camera, stateList, send) {
    this.#camera = camera;
    this.#stateList = stateList;
    this.#send = send;
  }

  /** The state that the current stroke sets cells to. */
  get state() {
    return this.#state;
  }

  /** @param {boolean} erases whether the next stroke empties cells */
  begin(erases) {
    this.#state = erases ? 0 : this.#stateList.chosen;
    this.#newStroke = true;
    this.#last = null;
  }

  /**
   * Extends the stroke in a straight line, so that a fast movement leaves no gaps.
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
      this.#send({ x: String(from.x), y: String(from.y), cells, state: this.#state, newStroke: this.#newStroke });
      this.#newStroke = false;
    }
  }
}
