/** @import { Point } from "../canvas/camera.js" */
/** @import { CanvasView } from "../canvas/canvas-view.js" */
/** @import { Drag, Tools } from "../canvas/gestures.js" */
/** @import { Session } from "../session.js" */
/** @import { Editor } from "./editor.js" */
import { asFields, boundsOf, boundsOfCell, boxBetween, covers } from "../canvas/cells.js";
import { hideError, runAction, toast } from "../ui/notices.js";
import { CENTRE } from "./editor.js";
import { cellsBetween, Stroke } from "./stroke.js";

/**
 * What each tool does with the pointer and the keyboard.
 * @implements {Tools}
 */
export class EditTools {
  #editor;
  #session;
  #canvasView;
  #stateList;

  /**
   * @param {Editor} editor
   * @param {Session} session
   * @param {CanvasView} canvasView
   * @param {{ chosen: number }} stateList says which state to draw in
   */
  constructor(editor, session, canvasView, stateList) {
    this.#editor = editor;
    this.#session = session;
    this.#canvasView = canvasView;
    this.#stateList = stateList;
  }

  /** The state that the current tool sets cells to. */
  get state() {
    return this.#editor.tool === "erase" ? 0 : this.#stateList.chosen;
  }

  /** @type {Tools["hover"]} */
  hover(at) {
    const editor = this.#editor;
    if (at || !(editor.isPasting || editor.anchor)) editor.moveCursor(at ?? CENTRE, false);
  }

  /** @type {Tools["begin"]} */
  begin(at, isTouch) {
    const editor = this.#editor;
    hideError();
    if (!editor.isLife) return null;
    if (editor.isPasting && isTouch) return this.#dragPreview(at);
    editor.moveCursor(at, false);
    if (editor.isPasting) return { move() {}, end: () => runAction(editor.isPasting && editor.putDown()) };
    if (editor.tool === "select") return this.#isInSelection() ? this.#dragSelection() : this.#dragCorner();
    if (editor.tool === "pan" || !this.#canDraw()) return null;
    return editor.tool === "line" ? this.#dragCorner() : this.#dragStroke();
  }

  /** Does at the cursor what a click or a drag would: the first press sets one end of a line or a selection, and the second the other. */
  act() {
    const editor = this.#editor;
    if (editor.isPasting) return editor.putDown();
    if (!editor.isLife || editor.tool === "pan") return undefined;
    if (editor.anchor) return this.#finishCorner();
    editor.moveCursor(editor.cursor, true);
    if (editor.tool === "draw" || editor.tool === "erase") return this.flip();
    if (editor.tool === "select" || this.#canDraw()) editor.anchor = editor.cell;
    return undefined;
  }

  /** Flips the cell at the cursor. */
  flip() {
    return this.#canDraw()
      ? this.#session.command("flip", { ...asFields(this.#editor.cell), state: this.state })
      : undefined;
  }

  #canDraw() {
    const { showsCells } = this.#canvasView.lifeCamera;
    if (!showsCells) toast("Zoom in to draw: a cell is now smaller than a pixel.");
    return showsCells;
  }

  #isInSelection() {
    const { selection, cell, anchor } = this.#editor;
    return selection !== null && !anchor && covers(boundsOf(selection), boundsOfCell(cell));
  }

  #newStroke() {
    const stroke = new Stroke(this.#session, this.state, () => this.#canvasView.redraw());
    this.#editor.strokes = [...this.#editor.strokes.filter(({ waiting }) => waiting.length > 0), stroke];
    return stroke;
  }

  /**
   * Draws a stroke. As in Golly, a click on a cell that is already in the drawing state erases it.
   * @returns {Drag}
   */
  #dragStroke() {
    const editor = this.#editor;
    const camera = this.#canvasView.lifeCamera;
    const stroke = this.#newStroke();
    const first = editor.cell;
    let last = first;
    return {
      move(to) {
        editor.moveCursor(to, false);
        // The cells are joined by a straight line, so that a fast movement leaves no gaps.
        const cells = camera.showsCells ? cellsBetween(last, editor.cell, camera.hexagonal) : [];
        if (cells.length < 2) return;
        stroke.add(last === first ? cells : cells.slice(1));
        last = editor.cell;
      },
      end: () => (last === first ? runAction(this.flip()) : stroke.flush()),
      abort: () => stroke.flush(),
    };
  }

  /**
   * Drags out a line or a selection. A click removes the selection, or else selects one cell.
   * @returns {Drag}
   */
  #dragCorner() {
    const editor = this.#editor;
    const { cell } = editor;
    const continues = editor.anchor !== null;
    editor.anchor ??= cell;
    return {
      move: (to) => editor.moveCursor(to, false),
      end: (moved) => {
        const isClick = !moved && !continues && editor.tool === "select" && editor.selection;
        if (isClick) editor.anchor = null;
        runAction(isClick ? editor.select(null) : this.#finishCorner());
      },
      abort: () => (editor.anchor = null),
    };
  }

  async #finishCorner() {
    const { anchor, cell, tool } = this.#editor;
    this.#editor.anchor = null;
    if (anchor && tool === "select") await this.#editor.select(boxBetween(anchor, cell));
    if (anchor && tool === "line") {
      const cells = cellsBetween(anchor, cell, this.#canvasView.lifeCamera.hexagonal);
      if (cells.length === 0) throw new Error("a line can be at most 100,000 cells long");
      const stroke = this.#newStroke();
      stroke.add(cells);
      stroke.flush();
    }
  }

  /**
   * Moves the selection's cells. A click removes the selection.
   * @returns {Drag}
   */
  #dragSelection() {
    const editor = this.#editor;
    const { cell: held, selection } = editor;
    let lifted = false;
    return {
      move(to) {
        editor.moveCursor(to, false);
        if (lifted || (editor.cell.x === held.x && editor.cell.y === held.y)) return;
        lifted = true;
        runAction(editor.beginPaste("lift", asFields(held)));
      },
      end(moved) {
        const { x, y } = editor.pasteCell;
        const arrived = selection && {
          ...selection,
          ...asFields({ x: BigInt(selection.x) + x - held.x, y: BigInt(selection.y) + y - held.y }),
        };
        if (lifted && editor.isPasting) runAction(editor.expectSelection(arrived, editor.putDown()));
        else if (!lifted && !moved) runAction(editor.select(null));
      },
    };
  }

  /**
   * A finger would hide the preview, so a drag anywhere moves it by the same distance. A tap brings it to the finger.
   * @param {Point} at
   * @returns {Drag}
   */
  #dragPreview(at) {
    const editor = this.#editor;
    const from = editor.cursor;
    return {
      move: (to) => editor.moveCursor({ x: from.x + to.x - at.x, y: from.y + to.y - at.y }, false),
      end: (moved) => moved || editor.moveCursor(at, false),
    };
  }
}
