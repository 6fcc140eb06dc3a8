/** @import { Link } from "./net/link.js" */
/** @import { Status } from "./net/protocol.js" */
/** @import { Screen } from "./stage/screen.js" */
import { download } from "./net/transfers.js";
import { element } from "./ui/dom.js";
import { askAboutEdits, toast } from "./ui/notices.js";

/** A download has started well within this time, after which its copy in memory is let go. */
const DOWNLOAD_MS = 60_000;

/** What is playing on the server, and the care of its unsaved edits. */
export class Session {
  /** @type {Status | null} */
  status = null;
  #link;
  #screen;

  /**
   * @param {Link} link
   * @param {Screen} screen
   */
  constructor(link, screen) {
    this.#link = link;
    this.#screen = screen;
  }

  /** @type {Link["command"]} */
  command(type, fields) {
    return this.#link.command(type, fields);
  }

  /** The cell in the middle of the window. */
  centre() {
    const { x, y } = this.#screen.plane.cellAt(0, 0);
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
    if (await this.mayDiscard(false)) await this.#link.commandNow("quit");
  }

  /**
   * Asks before edits are lost for good, and says whether to go on.
   * @param {boolean} undoable whether the deed is of a kind that can be undone
   */
  async mayDiscard(undoable) {
    // An edit, or the news of a download, may still be on its way. The reply to this comes after its status.
    if (!undoable) {
      do await this.#link.commandNow("sync");
      while (this.#link.isBusy);
    } else if (this.#link.isBusy || this.status?.unsaved) await this.command("sync");
    // What cannot be undone also ends the undo history.
    const shelved = !undoable && Boolean(this.status?.shelved);
    if (this.status?.unsaved && !(undoable && this.status.recoverable)) {
      const answer = await askAboutEdits(false);
      if (answer === "save") await this.save();
      else if (answer !== "discard") return false;
    }
    return !shelved || (await askAboutEdits(true)) === "discard";
  }
}
