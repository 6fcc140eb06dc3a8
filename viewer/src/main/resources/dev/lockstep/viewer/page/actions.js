/** The actions that the keys and buttons trigger. */

/** @import { Session } from "./session.js" */
/** @import { DrawTool } from "./canvas/draw-tool.js" */
/** @import { CanvasView } from "./canvas/canvas-view.js" */
/** @import { Library } from "./ui/library.js" */
import { element, html, setPressed } from "./ui/dom.js";
import { toast } from "./ui/notices.js";

const ARROW_PIXELS = 48;

/**
 * Begins a stroke if the current tool draws or erases, and returns whether it did.
 * @param {Session} session
 * @param {CanvasView} canvasView
 * @param {DrawTool} drawTool
 */
export function beginStroke(session, canvasView, drawTool) {
  const { tool } = document.body.dataset;
  if (session.status?.kind !== "life" || tool === "pan") return false;
  if (!canvasView.lifeCamera.showsCells) {
    toast("Zoom in to draw: a cell is now smaller than a pixel.");
    return false;
  }
  drawTool.begin(tool === "erase");
  return true;
}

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
 * @param {DrawTool} drawTool
 * @param {Library} library
 * @returns {Record<string, () => unknown>}
 */
export function mainActions(session, canvasView, drawTool, library) {
  const isDrawing = () => session.status?.kind === "life" && document.body.dataset.tool !== "pan";

  /** @param {string} tool */
  function choose(tool) {
    document.body.dataset.tool = tool;
    setPressed("#toolbar [aria-pressed]", (each) => each.dataset.action === tool);
    canvasView.showCursor(false);
  }

  /**
   * Pans by one step of an arrow key. With the draw or erase tool, a step is one cell.
   * @param {number} dx
   * @param {number} dy
   */
  function panByKey(dx, dy) {
    const pixels = isDrawing() && canvasView.lifeCamera.showsCells ? canvasView.lifeCamera.cellPixels : ARROW_PIXELS;
    canvasView.camera.drag(-dx * pixels, -dy * pixels);
    canvasView.showCursor(isDrawing());
  }

  /** @param {string} type */
  async function restart(type) {
    if (!(await session.mayDiscard(true))) return;
    await session.command(type);
    canvasView.bringCellsIntoView();
  }

  async function undo() {
    if (session.status?.kind !== "life") return;
    const { time } = session.status;
    await session.command("undo");
    if (session.status.time === time) return;
    await session.command("measure");
    canvasView.bringCellsIntoView();
  }

  const quit = () => session.quit();

  return {
    run: () => session.command("toggle"),
    step: () => session.command("step"),
    faster: () => session.command("speed", { by: 1 }),
    slower: () => session.command("speed", { by: -1 }),
    device: () => session.command("device"),
    new: () => restart("new"),
    reset: () => restart("reset"),
    undo,
    quit,
    escape: () => (library.isOpen ? library.toggle() : quit()),
    menu: () => library.toggle(),
    help: () => element("help", HTMLDialogElement).showModal(),
    in: () => canvasView.zoomSmoothly(1),
    out: () => canvasView.zoomSmoothly(-1),
    left: () => panByKey(-1, 0),
    right: () => panByKey(1, 0),
    up: () => panByKey(0, -1),
    down: () => panByKey(0, 1),
    pan: () => choose("pan"),
    draw: () => choose("draw"),
    erase: () => choose("erase"),
    flip() {
      if (!isDrawing()) choose("draw");
      canvasView.showCursor(true);
      if (!beginStroke(session, canvasView, drawTool)) return undefined;
      const { state } = drawTool;
      return state === 0 ? drawTool.moveTo(0, 0) : session.command("flip", { ...session.centre(), state });
    },
    async fit() {
      await session.command("measure");
      canvasView.fit();
    },
    colours() {
      if (!session.status) return undefined;
      const { colourings, colouring } = session.status;
      const next = colourings[(colourings.indexOf(colouring) + 1) % colourings.length];
      return chooseColours(session, next);
    },
  };
}
