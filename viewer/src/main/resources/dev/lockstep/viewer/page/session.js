/** @import { Connection } from "./net/connection.js" */
/** @import { Status } from "./net/protocol.js" */
/** @import { CanvasView } from "./canvas/canvas-view.js" */
import { download } from "./net/transfers.js";
import { element } from "./ui/dom.js";
import { askAboutEdits, toast } from "./ui/notices.js";

/** A download will have started well within this time, after which its copy in memory is released. */
const DOWNLOAD_MS = 60_000;

/** The page's handle on the server's session. It sends commands, saves the state, and guards unsaved edits. */
export class Session {
  /** @type {Status | null} */
  status = null;
  #connection;
  #canvasView;

  /**
   * @param {Connection} connection
   * @param {CanvasView} canvasView
   */
  constructor(connection, canvasView) {
    this.#connection = connection;
    this.#canvasView = canvasView;
  }

  /** @type {Connection["command"]} */
  command(type, fields) {
    return this.#connection.command(type, fields);
  }

  /** The cell in the middle of the window. */
  centre() {
    const { x, y } = this.#canvasView.lifeCamera.cellAt(0, 0);
    return { x: String(x), y: String(y) };
  }

  /** The extension under which the state is saved, or "auto" for the server to choose. */
  get format() {
    return this.status?.kind === "particles" ? "csv" : element("format", HTMLSelectElement).value;
  }

  async save() {
    const { content, extension, note } = await download(this.format);
    if (note) toast(note, true);
    const anchor = document.createElement("a");
    anchor.href = URL.createObjectURL(content);
    const stem = (this.status?.name ?? "").replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "");
    anchor.download = `${stem.slice(0, 60) || "lockstep"}.${extension}`;
    anchor.click();
    setTimeout(() => URL.revokeObjectURL(anchor.href), DOWNLOAD_MS);
  }

  async quit() {
    if (await this.mayDiscard(false)) await this.#connection.commandNow("quit");
  }

  /**
   * Asks the user before edits are lost for good, and returns whether to go on.
   * @param {boolean} undoable whether the action that is about to happen can be undone
   */
  async mayDiscard(undoable) {
    // An edit, or the status after a download, may still be in flight. The reply to "sync" arrives after that status.
    if (!undoable) {
      do await this.#connection.commandNow("sync");
      while (this.#connection.isBusy);
    } else if (this.#connection.isBusy || this.status?.unsaved) await this.command("sync");
    // An action that cannot be undone also discards the undo history, with any unsaved edits in it.
    const inHistory = !undoable && Boolean(this.status?.unsavedInHistory);
    if (this.status?.unsaved && !(undoable && this.status.recoverable)) {
      const answer = await askAboutEdits(false);
      if (answer === "save") await this.save();
      else if (answer !== "discard") return false;
    }
    return !inHistory || (await askAboutEdits(true)) === "discard";
  }
}
