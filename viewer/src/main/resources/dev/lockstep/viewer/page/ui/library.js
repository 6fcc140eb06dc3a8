/** @import { Hello, Setup, Status } from "../net/protocol.js" */
/** @import { Session } from "../session.js" */
import { button, element, html, press } from "./dom.js";
import { isSheet } from "./covers.js";
import { attend, toast } from "./notices.js";

const SVG = "http://www.w3.org/2000/svg";

/** A small pattern's picture has at least this many rows, so that its cells are not huge. */
const MIN_ROWS = 5;

/** The rule of every built-in pattern. */
const LIFE = "B3/S23";

/** The drawer: the soup form, and the built-in patterns and scenes. */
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
      attend(this.#submit(event.submitter?.getAttribute("value") === "keep"));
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
    press("#tabs button", (tab) => tab.dataset.tab === name);
    for (const tab of this.#drawer.querySelectorAll(".tab")) tab.toggleAttribute("hidden", tab.id !== name);
  }

  /** @param {Hello} hello */
  stock({ patterns, scenes, engines, setup }) {
    if (html("pattern-list").hasChildNodes()) return;
    html("pattern-list").replaceChildren(
      ...Object.entries(patterns).map(([name, rows]) => {
        const tile = button(name, () => attend(this.#pickPattern(name)));
        tile.prepend(thumbnail(rows));
        return tile;
      }),
    );
    html("scene-list").replaceChildren(...scenes.map((name) => button(name, () => attend(this.#pickScene(name)))));
    this.#field("engine").replaceChildren(...engines.map((name) => new Option(name)));
    // A status can come first, when there are no engines to choose from.
    this.#filledWith = "";
    this.#fill(this.#session.status?.setup ?? setup);
  }

  /** @param {Status} status */
  update({ setup }) {
    if (setup) this.#fill(setup);
  }

  /**
   * Only a change on the server overwrites what has been typed.
   * @param {Setup} setup
   */
  #fill(setup) {
    const text = JSON.stringify(setup);
    if (text === this.#filledWith) return;
    this.#filledWith = text;
    for (const [name, value] of Object.entries(setup)) this.#field(name).value = String(value);
  }

  /** @param {string} name */
  #field(name) {
    return /** @type {HTMLInputElement | HTMLSelectElement} */ (this.#form.elements.namedItem(name));
  }

  /** @param {boolean} keepCells */
  async #submit(keepCells) {
    const typed = Object.fromEntries(new FormData(this.#form));
    const setup = {
      ...typed,
      width: Number(typed.width),
      height: Number(typed.height),
      density: Number(typed.density),
      seed: typed.seed || null,
    };
    if (keepCells) await this.#session.command("change", setup);
    else await this.#replace("soup", setup);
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
