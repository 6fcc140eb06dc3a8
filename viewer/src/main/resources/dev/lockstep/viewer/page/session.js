/** @import { Connection } from "./net/connection.js" */
/** @import { Status } from "./net/protocol.js" */
import { UnsavedWorkError } from "./net/protocol.js";
import { download } from "./net/transfers.js";
import { element, saveFile } from "./ui/dom.js";
import { askAboutDrawings, warn } from "./ui/notices.js";

/** The page's handle on the server's session. It sends commands, saves the state, and asks before drawings are lost. */
export class Session {
  /** @type {Status | null} */
  status = null;
  #connection;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
  }

  /** @type {Connection["command"]} */
  command(type, fields) {
    return this.#connection.command(type, fields);
  }

  /**
   * Sends a command that ends the session, and with it the undo history. Returns whether the user let it go ahead.
   * @param {string} type
   * @param {object} [fields]
   */
  commandGuarded(type, fields) {
    return this.guard((discard) => this.#connection.commandNow(type, { ...fields, discard }));
  }

  /** Whether a command is still waiting for its reply. */
  get isBusy() {
    return this.#connection.isBusy;
  }

  /** Stops a command or a query that is taking long. */
  cancel() {
    this.#connection.cancel();
  }

  /** Waits until the commands so far have been executed. A transfer takes another route, and could overtake them. */
  async settle() {
    if (this.#connection.isBusy) await this.#connection.commandNow("sync");
  }

  /** The extension under which the state is saved, or "auto" for the server to choose. */
  get format() {
    return this.status?.kind === "particles" ? "csv" : element("format", HTMLSelectElement).value;
  }

  /** @param {"all" | "selection" | "unsaved"} part */
  async save(part) {
    await this.settle();
    const name = (part === "unsaved" ? this.status?.unsaved?.name : this.status?.name) ?? "";
    const { content, extension, note, receipt } = await download(part, this.format);
    if (note) warn(note);
    saveFile(content, part === "selection" ? `${name} selection` : name, extension);
    await this.confirmSaved(receipt);
  }

  /** @param {string} receipt that of a download which has reached the user */
  async confirmSaved(receipt) {
    if (receipt) await this.command("saved", { receipt });
  }

  /**
   * Makes a request that the server refuses while it would lose drawings, and asks the user about those. Returns whether it went
   * ahead.
   * @param {(discard: boolean) => Promise<unknown>} request
   */
  async guard(request) {
    for (let discard = false; ;) {
      try {
        await this.settle();
        await request(discard);
        return true;
      } catch (error) {
        if (!(error instanceof UnsavedWorkError)) throw error;
      }
      await this.#connection.commandNow("sync");
      const answer = this.status?.unsaved ? await askAboutDrawings(this.status.unsaved) : "retry";
      if (answer === "save") await this.save("unsaved");
      else if (answer === "discard") discard = true;
      else if (answer !== "retry") return false;
    }
  }
}
