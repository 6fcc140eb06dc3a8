/** The actions that run the simulation, and move through its history. */

/** @import { CanvasView } from "../canvas/canvas-view.js" */
/** @import { Editor } from "../edit/editor.js" */
/** @import { Session } from "../session.js" */
import { Expectation } from "../expectation.js";
import { element, html } from "../ui/dom.js";
import { runAction } from "../ui/notices.js";

/**
 * @param {Session} session
 * @param {CanvasView} canvasView
 * @param {Editor} editor
 */
export function playingActions(session, canvasView, editor) {
  /** @type {Expectation<boolean>} */
  const running = new Expectation();
  const dialog = element("goto", HTMLDialogElement);
  const time = element("goto-time", HTMLInputElement);
  const size = element("step-size", HTMLInputElement);
  let by = "1";

  html("goto-form").addEventListener("submit", () => {
    by = html("step").dataset.by = size.value.trim() || "1";
    if (time.value.trim()) runAction(session.command("goto", { time: time.value }));
  });

  /**
   * Sends a command that may go to another time, and finds the cells again if they are then out of sight.
   * @param {string} type
   */
  async function travel(type) {
    const before = session.status?.time;
    await session.command(type);
    if (session.status?.time === before && (type === "undo" || type === "redo")) return;
    await session.command("measure");
    canvasView.bringCellsIntoView();
  }

  return {
    run() {
      const next = !running.or(session.status?.running ?? false);
      return running.until(next, session.command(next ? "play" : "pause"));
    },
    step: () => session.command(editor.isPasting ? "stepPaste" : "step", { by }),
    back: () => session.command(editor.isPasting ? "rewindPaste" : "back", { by }),
    goto() {
      [time.value, size.value] = ["", by];
      dialog.showModal();
      time.focus();
    },
    faster: () => session.command("speed", { by: 1 }),
    slower: () => session.command("speed", { by: -1 }),
    device: () => session.command("device", { to: session.status?.device === "cpu" ? "gpu" : "cpu" }),
    new: () => travel("new"),
    reset: () => travel("reset"),
    undo: () => editor.isLife && travel("undo"),
    redo: () => editor.isLife && travel("redo"),
  };
}
