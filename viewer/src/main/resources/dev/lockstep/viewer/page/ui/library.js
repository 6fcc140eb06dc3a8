/** @import { CanvasView } from "../canvas/canvas-view.js" */
/** @import { Editor } from "../edit/editor.js" */
/** @import { Hello, Status } from "../net/protocol.js" */
/** @import { Session } from "../session.js" */
import { upload } from "../net/transfers.js";
import { button, element, html, setPressed, svg } from "./dom.js";
import { FolderList } from "./folder-list.js";
import { hideToast, runAction, warn } from "./notices.js";
import { isSheet } from "./overlays.js";
import { SoupForm } from "./soup-form.js";

/** A thumbnail has at least this many rows, so that the cells of a small pattern are not huge. */
const MIN_ROWS = 5;

/** The library drawer, which holds the soup form, the patterns, the scenes and the controls for files. */
export class Library {
  soupForm = new SoupForm((name, fields) => runAction(this.#submit(name, fields)));
  #drawer = html("drawer");
  #folderList = new FolderList((path) => runAction(this.openFile(null, path, this.#stamps)));
  #folder = "";
  #hasBegun = false;
  #session;
  #editor;
  #canvasView;

  /**
   * @param {Session} session
   * @param {Editor} editor
   * @param {CanvasView} canvasView
   */
  constructor(session, editor, canvasView) {
    this.#canvasView = canvasView;
    this.#session = session;
    this.#editor = editor;
    for (const tab of html("tabs").querySelectorAll("button")) {
      tab.addEventListener("click", () => this.showTab(tab.dataset.tab ?? ""));
    }
    for (const use of html("pattern-use").querySelectorAll("button")) {
      use.addEventListener("click", () => setPressed("#pattern-use button", (each) => each === use));
    }
  }

  get isOpen() {
    return !this.#drawer.hidden;
  }

  /** Whether a pattern that is picked becomes a stamp, rather than being opened. */
  get #stamps() {
    return this.#editor.isLife && html("stamp").ariaPressed === "true";
  }

  /** Opens or closes the drawer. It takes the focus, so that Tab leads into it. */
  toggle() {
    this.#drawer.hidden = this.isOpen;
    document.querySelector("[aria-controls=drawer]")?.setAttribute("aria-expanded", String(this.isOpen));
    (this.isOpen ? this.#drawer : html("canvas")).focus();
    if (this.isOpen && this.#folder) void this.#folderList.load(this.#folder);
  }

  /** @param {string} name */
  showTab(name) {
    if (!this.isOpen) this.toggle();
    setPressed("#tabs button", (tab) => tab.dataset.tab === name);
    for (const tab of this.#drawer.querySelectorAll(".tab")) tab.toggleAttribute("hidden", tab.id !== name);
  }

  /** @param {Hello} hello */
  populate({ patterns, scenes, engines, soupForm, folder }) {
    if (html("pattern-list").hasChildNodes()) return;
    html("pattern-list").replaceChildren(
      ...Object.entries(patterns).map(([name, rows]) => {
        const tile = button(name, () => runAction(this.#pickPattern(name)));
        tile.prepend(thumbnail(rows));
        return tile;
      }),
    );
    html("scene-list").replaceChildren(...scenes.map((name) => button(name, () => runAction(this.#pickScene(name)))));
    this.soupForm.offerEngines(engines);
    this.soupForm.fill(soupForm);
    this.#folder = folder ?? "";
    if (this.#session.status) this.update(this.#session.status);
  }

  /**
   * Follows the status. A viewer that has a folder and nothing to show begins with the folder open.
   * @param {Status} status
   */
  update({ soupForm, population, canUndo }) {
    if (soupForm) this.soupForm.fill(soupForm);
    if (!this.#folder || this.#hasBegun) return;
    this.#hasBegun = true;
    if (population === "0" && canUndo === false) this.showTab("patterns");
  }

  /**
   * Opens a file, or begins to paste it.
   * @param {Blob | null} content null for a file in the server's folder
   * @param {string} name
   * @param {boolean} paste
   */
  async openFile(content, name, paste) {
    hideToast();
    let warnings = "";
    if (!(await this.#session.guard(async (discard) => (warnings = await upload(content, name, { paste, discard })))))
      return;
    if (warnings) warn(warnings);
    // The status that shows the paste takes another route than the answer, and may be behind it.
    if (paste) await this.#session.command("sync");
    this.#done(paste);
  }

  /** @param {object} [fields] the rule, if it is not the one that is playing */
  async startEmpty(fields) {
    await this.#session.command("empty", fields);
    await this.#editor.choose("draw");
    this.#done(true);
  }

  /**
   * @param {string} name
   * @param {object} fields
   */
  async #submit(name, fields) {
    if (name === "empty") return this.startEmpty(fields);
    await this.#session.command(name, fields);
    this.#done(true);
    // Kept cells may have been moved onto the new grid.
    await this.#session.command("measure");
    return name === "changeRule" && this.#canvasView.bringCellsIntoView();
  }

  /** @param {string} name */
  async #pickPattern(name) {
    hideToast();
    const stamps = this.#stamps;
    await (stamps
      ? this.#editor.beginPaste("pattern", { name, paste: true })
      : this.#session.command("pattern", { name }));
    this.#done(stamps);
  }

  /** @param {string} name */
  async #pickScene(name) {
    const { value } = element("count", HTMLInputElement);
    if (await this.#session.commandGuarded("scene", { name, count: value ? Number(value) : null })) this.#done(true);
  }

  /**
   * Gets the drawer out of the way of what has been opened. On a phone it would hide that.
   * @param {boolean} takesKeys whether the next keys are for the canvas, rather than for browsing on
   */
  #done(takesKeys) {
    if (isSheet(this.#drawer)) this.toggle();
    else if (takesKeys) html("canvas").focus();
  }
}

/** @param {string[]} rows */
function thumbnail(rows) {
  const height = Math.max(MIN_ROWS, rows.length);
  const squares = rows.flatMap((row, y) => [...row].map((cell, x) => (cell === "O" ? `M${x} ${y}h.85v.85h-.85z` : "")));
  const viewBox = `0 ${(rows.length - height) / 2} ${rows[0].length} ${height}`;
  return svg("svg", { viewBox }, svg("path", { d: squares.join("") }));
}
