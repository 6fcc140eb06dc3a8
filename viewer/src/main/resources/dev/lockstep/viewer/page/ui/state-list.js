/** @import { CellState } from "../net/protocol.js" */
import { button, cssColour, html, setPressed } from "./dom.js";

/** The legend of a rule's states, in which the user also picks the state to draw in. */
export class StateList {
  #list = html("states");
  #shown = "";
  #chosen = 1;

  /** The state that the draw tool sets. */
  get chosen() {
    return this.#chosen;
  }

  /** @param {CellState[]} states one for each state from 0, or none if the rule needs no legend */
  update(states) {
    const text = JSON.stringify(states);
    if (text === this.#shown) return;
    this.#shown = text;
    this.#list.hidden = states.length === 0;
    this.#list.replaceChildren(...states.map((state, number) => this.#entry(state, number)));
    this.#choose(this.#chosen < states.length ? this.#chosen : 1);
  }

  /** @param {number} direction 1 for the next state, or −1 for the previous one */
  chooseNext(direction) {
    const states = this.#list.children.length;
    if (states === 0) return;
    this.#choose((this.#chosen + direction + states) % states);
    this.#list.children[this.#chosen].scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /**
   * @param {CellState} state
   * @param {number} number
   */
  #entry({ colour, name }, number) {
    const label = name ? `${number} ${name}` : String(number);
    const entry = button(label, () => this.#choose(number));
    entry.dataset.state = String(number);
    entry.title = `Draw in state ${label}`;
    const swatch = document.createElement("i");
    swatch.style.background = cssColour(colour);
    entry.prepend(swatch);
    return entry;
  }

  /** @param {number} number */
  #choose(number) {
    this.#chosen = number;
    setPressed("#states button", (each) => each.dataset.state === String(number));
  }
}
