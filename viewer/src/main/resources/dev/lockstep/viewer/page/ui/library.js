/** @import { Hello, SoupForm, Status } from "../net/protocol.js" */
/** @import { Session } from "../session.js" */
import { button, element, html, setPressed } from "./dom.js";
import { isSheet } from "./overlays.js";
import { runAction, toast } from "./notices.js";

const SVG = "http://www.w3.org/2000/svg";

/** A thumbnail has at least this many rows, so that the cells of a small pattern are not huge. */
const MIN_ROWS = 5;

/** The rule of every built-in pattern. */
const LIFE = "B3/S23";

/** The library drawer, which holds the soup form and the built-in patterns and scenes. */
export class Library {
  #drawer = html("drawer");
  #form = element("soup", HTMLFormElement);
  #session;
  #filledWith = "";

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    for (const tab of html("tabs").querySelectorAll("button")) {
      tab.addEventListener("click", () => this.showTab(tab.dataset.tab ?? ""));
    }
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      runAction(this.#submit(event.submitter?.getAttribute("value") === "keep"));
    });
  }

  get isOpen() {
    return !this.#drawer.hidden;
  }

  toggle() {
    this.#drawer.hidden = this.isOpen;
    document.querySelector("[aria-controls=drawer]")?.setAttribute("aria-expanded", String(this.isOpen));
  }

  /** @param {string} name */
  showTab(name) {
    if (!this.isOpen) this.toggle();
    setPressed("#tabs button", (tab) => tab.dataset.tab === name);
    for (const tab of this.#drawer.querySelectorAll(".tab")) tab.toggleAttribute("hidden", tab.id !== name);
  }

  /** @param {Hello} hello */
  populate({ patterns, scenes, engines, soupForm }) {
    if (html("pattern-list").hasChildNodes()) return;
    html("pattern-list").replaceChildren(
      ...Object.entries(patterns).map(([name, rows]) => {
        const tile = button(name, () => runAction(this.#pickPattern(name)));
        tile.prepend(thumbnail(rows));
        return tile;
      }),
    );
    html("scene-list").replaceChildren(...scenes.map((name) => button(name, () => runAction(this.#pickScene(name)))));
    this.#field("engine").replaceChildren(...engines.map((name) => new Option(name)));
    // The form is filled in again, because a status may have arrived before the list of engines did.
    this.#filledWith = "";
    this.#fill(this.#session.status?.soupForm ?? soupForm);
  }

  /** @param {Status} status */
  update({ soupForm }) {
    if (soupForm) this.#fill(soupForm);
  }

  /**
   * Fills in the form. What the user has typed is overwritten only if the server's values have changed.
   * @param {SoupForm} soupForm
   */
  #fill(soupForm) {
    const text = JSON.stringify(soupForm);
    if (text === this.#filledWith) return;
    this.#filledWith = text;
    for (const [name, value] of Object.entries(soupForm)) this.#field(name).value = String(value);
  }

  /** @param {string} name */
  #field(name) {
    return /** @type {HTMLInputElement | HTMLSelectElement} */ (this.#form.elements.namedItem(name));
  }

  /** @param {boolean} keepCells */
  async #submit(keepCells) {
    const typed = Object.fromEntries(new FormData(this.#form));
    const soupForm = {
      ...typed,
      width: Number(typed.width),
      height: Number(typed.height),
      density: Number(typed.density),
      seed: typed.seed || null,
    };
    if (keepCells) await this.#session.command("changeRule", soupForm);
    else await this.#replace("soup", soupForm);
  }

  /** @param {string} name */
  async #pickPattern(name) {
    const adds = element("add-pattern", HTMLInputElement).checked && this.#session.status?.kind === "life";
    if (!adds) {
      await this.#replace("pattern", { name });
      return;
    }
    await this.#session.command("pattern", { name, ...this.#session.centre() });
    const rule = this.#session.status?.detail.split(":")[0];
    if (rule !== LIFE) toast(`${name} is for the rule ${LIFE}, but was added under ${rule}`, true);
  }

  /** @param {string} name */
  async #pickScene(name) {
    const { value } = element("count", HTMLInputElement);
    await this.#replace("scene", { name, count: value ? Number(value) : null });
  }

  /**
   * @param {string} type
   * @param {object} fields
   */
  async #replace(type, fields) {
    if (!(await this.#session.mayDiscard(type !== "scene"))) return;
    await this.#session.command(type, fields);
    // On a phone the drawer hides what has just been opened.
    if (isSheet(this.#drawer)) this.toggle();
  }
}

/** @param {string[]} rows */
function thumbnail(rows) {
  const picture = document.createElementNS(SVG, "svg");
  const height = Math.max(MIN_ROWS, rows.length);
  picture.setAttribute("viewBox", `0 ${(rows.length - height) / 2} ${rows[0].length} ${height}`);
  const squares = rows.flatMap((row, y) => [...row].map((cell, x) => (cell === "O" ? `M${x} ${y}h.85v.85h-.85z` : "")));
  picture.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", squares.join(""));
  return picture;
}
