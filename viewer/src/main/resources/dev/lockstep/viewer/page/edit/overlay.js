/** @import { LifePainter } from "../canvas/life-painter.js" */
/** @import { Editor } from "./editor.js" */
/** @import { EditTools } from "./tools.js" */
import { boundsOf, boxBetween } from "../canvas/cells.js";
import { cssColour } from "../ui/dom.js";
import { PastePreview } from "./paste-preview.js";
import { cellsBetween, ECHO_MS } from "./stroke.js";

const SELECTION = { fill: "#5be38b24", line: "#5be38b" };
const PASTE = { fill: "#5cc8ff14", line: "#5cc8ff" };
const MIN_CURSOR_PIXELS = 8;

/** Paints the selection, the paste, a line that is being drawn and the keyboard's cursor over the cells. */
export class EditOverlay {
  #editor;
  #tools;
  #preview;

  /**
   * @param {Editor} editor
   * @param {EditTools} tools
   * @param {() => void} redraw
   */
  constructor(editor, tools, redraw) {
    this.#editor = editor;
    this.#tools = tools;
    this.#preview = new PastePreview(redraw);
  }

  /** The box that is selected, or being dragged out. */
  get selection() {
    const { anchor, tool, cell, selection } = this.#editor;
    return anchor && tool === "select" ? boxBetween(anchor, cell) : selection;
  }

  /**
   * @param {LifePainter} painter
   * @param {string} background
   */
  paint(painter, background) {
    const editor = this.#editor;
    const { context, status } = painter;
    const paste = editor.isPasting || editor.puttingAt ? status.paste : undefined;
    const at = editor.puttingAt ?? editor.pasteCell;
    context.lineWidth = Math.round(painter.size.ratio);
    this.#paintStrokes(painter, background);
    if (this.selection) {
      const outline = painter.outlineOf(boundsOf(this.selection));
      // The cells that are being moved stay until they are put down, so they are dimmed.
      if (paste?.moves) fill(context, outline, background, 0.75);
      else mark(context, outline, SELECTION);
    }
    if (paste) {
      const outline = painter.outlineOf(boundsOf(paste.box, at));
      if (editor.pasteMode === "copy") fill(context, outline, background, 0.9);
      this.#preview.paint(painter, paste, at);
      mark(context, outline, PASTE);
    } else {
      this.#preview.clear();
    }
    if (editor.marksCursor && !paste) {
      context.strokeStyle = "#ffffff";
      context.stroke(painter.shapesOf([editor.cell], MIN_CURSOR_PIXELS));
    }
  }

  /**
   * @param {LifePainter} painter
   * @param {string} background
   */
  #paintStrokes(painter, background) {
    const { anchor, tool, cell, strokes } = this.#editor;
    const late = strokes.filter(({ startedAt }) => performance.now() - startedAt > ECHO_MS);
    const line = anchor && tool === "line" ? cellsBetween(anchor, cell, painter.camera.hexagonal) : [];
    for (const { waiting, state } of [...late, { waiting: line, state: this.#tools.state }]) {
      const colour = painter.status.states?.[state]?.colour;
      const plain = state === 0 ? background : PASTE.line;
      if (waiting.length > 0)
        fill(painter.context, painter.shapesOf(waiting), colour === undefined ? plain : cssColour(colour), 1);
    }
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Path2D} outline
 * @param {{ fill: string, line: string }} colours
 */
function mark(context, outline, colours) {
  fill(context, outline, colours.fill, 1);
  context.strokeStyle = colours.line;
  context.stroke(outline);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Path2D} path
 * @param {string} colour
 * @param {number} opacity
 */
function fill(context, path, colour, opacity) {
  context.globalAlpha = opacity;
  context.fillStyle = colour;
  context.fill(path);
  context.globalAlpha = 1;
}
