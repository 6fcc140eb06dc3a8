/** The dialogs that show the server's answer to a query. */

/** @import { Session } from "../session.js" */
import { query } from "../net/transfers.js";
import { element, setText } from "./dom.js";
import { messageOf } from "./notices.js";

/** A dialog that waits for one query at a time. Closing it cancels the query. */
export class QueryDialog {
  #session;
  #id;
  #asked = 0;
  #waiting = false;

  /**
   * @param {Session} session
   * @param {string} id the dialog, which has the elements ID-title and ID-note
   */
  constructor(session, id) {
    this.#session = session;
    this.#id = id;
    element(id, HTMLDialogElement).addEventListener("close", () => {
      if (this.#waiting) session.cancel();
      this.#waiting = false;
      this.#asked++;
    });
  }

  /**
   * Opens the dialog, and returns the answer. If there is none, the dialog says why.
   * @template T
   * @param {string} title
   * @param {string} type
   * @param {object} [fields]
   * @returns {Promise<T | null>}
   */
  async ask(title, type, fields) {
    const asked = ++this.#asked;
    const dialog = element(this.#id, HTMLDialogElement);
    setText(`${this.#id}-title`, title);
    setText(`${this.#id}-note`, "Working…");
    if (!dialog.open) dialog.showModal();
    this.#waiting = true;
    let [answer, note] = [null, ""];
    try {
      await this.#session.settle();
      answer = await (await query(type, fields)).json();
    } catch (error) {
      note = messageOf(error);
    }
    if (asked !== this.#asked) return null;
    this.#waiting = false;
    setText(`${this.#id}-note`, note);
    return answer;
  }
}

/**
 * Returns the actions that show a text about the pattern.
 * @param {Session} session
 * @param {{ selection: unknown }} editor
 */
export function reportActions(session, editor) {
  const dialog = new QueryDialog(session, "report");

  /**
   * @param {string} title
   * @param {string} type
   */
  async function show(title, type) {
    setText("report-text", "");
    element("report", HTMLDialogElement).dataset.query = type;
    /** @type {{ text: string } | null} */
    const answer = await dialog.ask(title, type);
    if (answer) setText("report-text", answer.text || "This pattern has no comments.");
  }

  return {
    identify: () => show(editor.selection ? "The selection" : "The pattern", "identify"),
    comments: () => show(session.status?.name ?? "", "comments"),
  };
}
