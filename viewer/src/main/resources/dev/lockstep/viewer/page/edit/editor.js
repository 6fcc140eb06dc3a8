/** @import { Point } from "../canvas/camera.js" */
/** @import { CanvasView } from "../canvas/canvas-view.js" */
/** @import { Cell } from "../canvas/cells.js" */
/** @import { Box } from "../net/protocol.js" */
/** @import { Session } from "../session.js" */
/** @import { Stroke } from "./stroke.js" */
import { asFields, boundsOf } from "../canvas/cells.js";
import { Expectation } from "../expectation.js";
import { setPressed } from "../ui/dom.js";

/** @typedef {"pan" | "draw" | "erase" | "line" | "select"} Tool */

export const CENTRE = { x: 0, y: 0 };

/** The page's part of editing: the tool, the cursor and what is being dragged. The server has the selection and the paste. */
export class Editor {
  /** @type {Tool} */
  tool = "pan";
  pasteMode = "or";
  /** @type {Point} The pointer, or the place where the keyboard draws. */
  cursor = CENTRE;
  /** Whether the cursor is marked on the canvas, because there is no pointer to show where it is. */
  marksCursor = false;
  /** @type {Cell | null} The first corner of a selection, or the first end of a line, while the cursor is the other. */
  anchor = null;
  /** @type {Cell | null} Where the paste has been put down, while the server is still at work on that. */
  puttingAt = null;
  /** @type {Stroke[]} */
  strokes = [];

  /** @type {Expectation<Box | null>} */
  #selection = new Expectation();
  /** @type {Expectation<{ repeats: boolean } | null>} */
  #pasting = new Expectation();
  #session;
  #canvasView;

  /**
   * @param {Session} session
   * @param {CanvasView} canvasView
   */
  constructor(session, canvasView) {
    this.#session = session;
    this.#canvasView = canvasView;
  }

  get isLife() {
    return this.#session.status?.kind === "life";
  }

  get selection() {
    return this.#selection.or(this.#session.status?.selection ?? null);
  }

  get #paste() {
    return this.#pasting.or(this.#session.status?.paste ?? null);
  }

  get isPasting() {
    return this.#paste !== null;
  }

  /** Whether the user is working on the cells, rather than only looking at them. */
  get isEditing() {
    return this.isLife && (this.tool !== "pan" || this.isPasting || this.selection !== null);
  }

  get cell() {
    return this.#canvasView.lifeCamera.cellAt(this.cursor);
  }

  /** The cell at which a paste would be put down. Triangles can move only by an even x + y. */
  get pasteCell() {
    const { x, y } = this.cell;
    return { x: this.#session.status?.cellShape === "triangle" ? x + ((x + y) & 1n) : x, y };
  }

  /** @param {Tool} tool */
  choose(tool) {
    this.tool = document.body.dataset.tool = tool;
    this.anchor = null;
    this.marksCursor = false;
    setPressed("#tools [aria-pressed]", (each) => each.dataset.action === tool);
    this.#canvasView.redraw();
    return this.isPasting ? this.cancelPaste() : undefined;
  }

  /**
   * @param {Point} point
   * @param {boolean} marked
   */
  moveCursor(point, marked) {
    this.cursor = point;
    this.marksCursor = marked;
    this.#canvasView.redraw();
  }

  /** @param {Box | null} box */
  select(box) {
    return this.expectSelection(box, box ? this.#session.command("select", box) : this.#session.command("deselect"));
  }

  /**
   * @param {Box | null} box what the selection will be
   * @param {Promise<void>} command
   */
  expectSelection(box, command) {
    return this.#expect(this.#selection, box, command);
  }

  /**
   * Sends a command that begins a paste.
   * @param {string} type
   * @param {object} [fields]
   */
  beginPaste(type, fields) {
    this.anchor = null;
    return this.#expect(this.#pasting, { repeats: type === "pattern" }, this.#session.command(type, fields));
  }

  /** Begins to move the selection, and puts the cursor in its middle if that is in the window. */
  liftByMiddle() {
    const { lifeCamera, size } = this.#canvasView;
    if (this.selection) {
      const { left, top, right, bottom } = boundsOf(this.selection);
      const middle = lifeCamera.pointOf({ x: (left + right) >> 1n, y: (top + bottom) >> 1n }, 0.5);
      const shown = Math.abs(middle.x) < size.width / 2 && Math.abs(middle.y) < size.height / 2;
      this.moveCursor(shown ? middle : CENTRE, false);
    }
    return this.beginPaste("lift", asFields(this.cell));
  }

  async putDown() {
    const [paste, cell] = [this.#paste, this.pasteCell];
    const put = this.#session.command("put", { ...asFields(cell), mode: this.pasteMode });
    this.puttingAt = cell;
    try {
      await this.#expect(this.#pasting, paste?.repeats ? paste : null, put);
    } finally {
      if (this.puttingAt === cell) this.puttingAt = null;
    }
  }

  cancelPaste() {
    return this.#expect(this.#pasting, null, this.#session.command("cancelPaste"));
  }

  /**
   * @template T
   * @param {Expectation<T>} expectation
   * @param {T} value
   * @param {Promise<void>} command
   */
  #expect(expectation, value, command) {
    this.#canvasView.redraw();
    return expectation.until(value, command).finally(() => this.#canvasView.redraw());
  }
}
