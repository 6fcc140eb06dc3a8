/** @import { Link } from "./net/link.js" */
/** @import { Status } from "./net/protocol.js" */
/** @import { Screen } from "./stage/screen.js" */
import { download } from "./net/transfers.js";
import { element } from "./ui/dom.js";
import { askAboutEdits } from "./ui/notices.js";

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

  /** The extension under which the state is saved. */
  get format() {
    return this.status?.kind === "particles" ? "csv" : element("format", HTMLSelectElement).value;
  }

  async save() {
    const { format } = this;
    const anchor = document.createElement("a");
    anchor.href = URL.createObjectURL(await download(format));
    const stem = (this.status?.name ?? "").replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "");
    anchor.download = `${stem.slice(0, 60) || "lockstep"}.${format}`;
    anchor.click();
    setTimeout(() => URL.revokeObjectURL(anchor.href), DOWNLOAD_MS);
  }

  /**
   * Asks before edits are lost for good, and says whether to go on.
   * @param {boolean} undoable whether the deed is of a kind that can be undone
   */
  async mayDiscard(undoable) {
    // An edit, or the news of a download, may still be on its way. The reply to this comes after its status.
    if (this.#link.isBusy || this.status?.unsaved) await this.command("sync");
    if (!this.status?.unsaved || (undoable && this.status.recoverable)) return true;
    const answer = await askAboutEdits();
    if (answer === "save") await this.save();
    return answer === "save" || answer === "discard";
  }
}
