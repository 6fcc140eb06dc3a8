/** @import { SoupForm as Fields } from "../net/protocol.js" */
import { element } from "./dom.js";

/** The form that sets the rule, the grid and the soup. */
export class SoupForm {
  #form = element("soup", HTMLFormElement);
  #filledWith = "";

  /** @param {(button: string, fields: object) => void} onSubmit gets the value of the button that was pressed */
  constructor(onSubmit) {
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      const typed = Object.fromEntries(new FormData(this.#form));
      const numbers = { width: Number(typed.width), height: Number(typed.height), density: this.density };
      onSubmit(event.submitter?.getAttribute("value") ?? "soup", { ...typed, ...numbers, seed: typed.seed || null });
    });
  }

  get density() {
    return Number(this.#field("density").value);
  }

  /** @param {string[]} engines */
  offerEngines(engines) {
    this.#field("engine").replaceChildren(...engines.map((name) => new Option(name)));
    // The form has to be filled in again, because a status may have arrived before the list of engines did.
    this.#filledWith = "";
  }

  /**
   * Fills in the form. What the user has typed is overwritten only if the server's values have changed.
   * @param {Fields} fields
   */
  fill(fields) {
    const text = JSON.stringify(fields);
    if (text === this.#filledWith) return;
    this.#filledWith = text;
    for (const [name, value] of Object.entries(fields)) this.#field(name).value = String(value);
  }

  /** @param {string} name */
  #field(name) {
    return /** @type {HTMLInputElement | HTMLSelectElement} */ (this.#form.elements.namedItem(name));
  }
}
