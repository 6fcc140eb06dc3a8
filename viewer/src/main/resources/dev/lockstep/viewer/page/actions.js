/** What the keys and buttons do. */

/** @import { Session } from "./session.js" */
/** @import { Pen } from "./stage/pen.js" */
/** @import { Screen } from "./stage/screen.js" */
/** @import { Library } from "./ui/library.js" */
import { element, html, press } from "./ui/dom.js";
import { toast } from "./ui/notices.js";

const ARROW_PIXELS = 48;

/**
 * Begins a stroke if the tool is one that draws, and says whether it did.
 * @param {Session} session
 * @param {Screen} screen
 * @param {Pen} pen
 */
export function takePen(session, screen, pen) {
  const { tool } = document.body.dataset;
  if (session.status?.kind !== "life" || tool === "pan") return false;
  if (!screen.plane.showsCells) {
    toast("Zoom in to draw: a cell is now smaller than a pixel.");
    return false;
  }
  pen.begin(tool === "erase" ? 0 : 1);
  return true;
}

/**
 * Changes the colours, and says what they mean if the window is too small for the note that does.
 * @param {Session} session
 * @param {string} colouring
 */
export async function chooseColours(session, colouring) {
  await session.command("colours", { colouring });
  if (session.status && html("colour-note").offsetHeight === 0) toast(session.status.colourNote);
}

/**
 * @param {Session} session
 * @param {Screen} screen
 * @param {Pen} pen
 * @param {Library} library
 * @returns {Record<string, () => unknown>}
 */
export function mainActions(session, screen, pen, library) {
  const hasPen = () => session.status?.kind === "life" && document.body.dataset.tool !== "pan";

  /** @param {string} tool */
  function choose(tool) {
    document.body.dataset.tool = tool;
    press("#dock [aria-pressed]", (each) => each.dataset.action === tool);
    screen.markCentre(false);
  }

  /**
   * With a pen in hand, an arrow moves by one cell.
   * @param {number} dx
   * @param {number} dy
   */
  function nudge(dx, dy) {
    const pixels = hasPen() && screen.plane.showsCells ? screen.plane.cellPixels : ARROW_PIXELS;
    screen.camera.drag(-dx * pixels, -dy * pixels);
    screen.markCentre(hasPen());
  }

  /** @param {string} type */
  async function restart(type) {
    if (!(await session.mayDiscard(true))) return;
    await session.command(type);
    screen.findCells();
  }

  async function undo() {
    if (session.status?.kind !== "life") return;
    const { time } = session.status;
    await session.command("undo");
    if (session.status.time === time) return;
    await session.command("count");
    screen.findCells();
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
    in: () => screen.glide(1),
    out: () => screen.glide(-1),
    left: () => nudge(-1, 0),
    right: () => nudge(1, 0),
    up: () => nudge(0, -1),
    down: () => nudge(0, 1),
    pan: () => choose("pan"),
    draw: () => choose("draw"),
    erase: () => choose("erase"),
    dot() {
      if (!hasPen()) choose("draw");
      screen.markCentre(true);
      if (!takePen(session, screen, pen)) return undefined;
      return document.body.dataset.tool === "erase" ? pen.moveTo(0, 0) : session.command("flip", session.centre());
    },
    async fit() {
      await session.command("count");
      screen.fit();
    },
    colours() {
      if (!session.status) return undefined;
      const { colourings, colouring } = session.status;
      const next = colourings[(colourings.indexOf(colouring) + 1) % colourings.length];
      return chooseColours(session, next);
    },
  };
}
