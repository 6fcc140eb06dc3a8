/** The actions that move the camera, and change how things are shown. */

/** @import { CanvasView } from "../canvas/canvas-view.js" */
/** @import { Editor } from "../edit/editor.js" */
/** @import { Session } from "../session.js" */
import { CENTRE } from "../edit/editor.js";
import { element, html, setPressed } from "../ui/dom.js";
import { toast } from "../ui/notices.js";

const ARROW_PIXELS = 48;

/** With Shift, an arrow key moves this many times as far. */
const SHIFT_FACTOR = 10;

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Changes the colouring. If the window is too small for the note that explains the colours, a toast shows it.
 * @param {Session} session
 * @param {string} colouring
 */
export async function chooseColours(session, colouring) {
  await session.command("colours", { colouring });
  if (session.status && html("colour-note").offsetHeight === 0) toast(session.status.colourNote);
}

/**
 * @param {Session} session
 * @param {CanvasView} canvasView
 * @param {Editor} editor
 */
export function lookingActions(session, canvasView, editor) {
  /**
   * Pans by an arrow key. With a tool or a paste that goes cell by cell, and moves the cursor over the cells.
   * @param {number} dx
   * @param {number} dy
   */
  function pan(dx, dy) {
    const hasCursor = editor.isLife && (editor.tool !== "pan" || editor.isPasting);
    if (hasCursor && canvasView.lifeCamera.showsCells) canvasView.lifeCamera.moveByCells(dx, dy);
    else canvasView.camera.drag(-dx * ARROW_PIXELS, -dy * ARROW_PIXELS);
    editor.moveCursor(editor.isPasting || editor.marksCursor ? editor.cursor : CENTRE, hasCursor);
  }

  return {
    ...Object.fromEntries(
      Object.entries(ARROWS).flatMap(([key, [dx, dy]]) => [
        [key, () => pan(dx, dy)],
        [`Shift+${key}`, () => pan(SHIFT_FACTOR * dx, SHIFT_FACTOR * dy)],
      ]),
    ),
    in: () => canvasView.zoomSmoothly(1),
    out: () => canvasView.zoomSmoothly(-1),
    async fit() {
      await session.command(editor.isLife ? "measure" : "fit");
      canvasView.fit();
    },
    "fit-selection": () => canvasView.fit(editor.selection),
    colours() {
      if (!session.status) return undefined;
      const { colourings, colouring } = session.status;
      return chooseColours(session, colourings[(colourings.indexOf(colouring) + 1) % colourings.length]);
    },
    "grid-lines"() {
      canvasView.gridLines = !canvasView.gridLines;
      setPressed("[data-action=grid-lines]", () => canvasView.gridLines);
      canvasView.redraw();
    },
    details: () => (html("details").ariaExpanded = String(html("status-panel").classList.toggle("expanded"))),
    help: () => element("help", HTMLDialogElement).showModal(),
  };
}
