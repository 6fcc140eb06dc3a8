import { query } from "../net/transfers.js";
import { button, element, html, make, setText } from "./dom.js";
import { messageOf } from "./notices.js";

const MAX_MATCHES = 200;

/** The files in the server's folder of patterns, as a tree or as the results of a search. */
export class FolderList {
  #search = element("folder-search", HTMLInputElement);
  /** @type {string[]} */
  #paths = [];
  #note = "";
  #onPick;

  /** @param {(path: string) => void} onPick */
  constructor(onPick) {
    this.#onPick = onPick;
    this.#search.addEventListener("input", () => this.#show());
  }

  /** @param {string} name */
  async load(name) {
    html("folder").hidden = false;
    this.#search.placeholder = `Search ${name}`;
    try {
      /** @type {{ files: string[], complete: boolean }} */
      const { files, complete } = await (await query("library")).json();
      const note = !complete
        ? "The folder is too large to list whole."
        : files.length > 0
          ? ""
          : `${name} has no patterns.`;
      if (note === this.#note && files.join("\0") === this.#paths.join("\0")) return;
      [this.#paths, this.#note] = [files, note];
    } catch (error) {
      this.#note = messageOf(error);
    }
    this.#show();
  }

  #show() {
    const words = this.#search.value.toLowerCase().split(" ").filter(Boolean);
    const matches = this.#paths.filter((path) => words.every((word) => path.toLowerCase().includes(word)));
    const searches = words.length > 0;
    const rows = searches ? matches.slice(0, MAX_MATCHES).map((path) => this.#file(path, path)) : this.#level("");
    html("folder-files").replaceChildren();
    for (const row of rows) html("folder-files").append(row);
    const found = matches.length > MAX_MATCHES ? `These are the first ${MAX_MATCHES} of ${matches.length}.` : "";
    setText("folder-note", searches ? (matches.length === 0 ? "No file has that in its name." : found) : this.#note);
  }

  /**
   * Lists one folder. A subfolder is filled in when it is first opened.
   * @param {string} prefix
   * @returns {HTMLElement[]}
   */
  #level(prefix) {
    const names = this.#paths.filter((path) => path.startsWith(prefix)).map((path) => path.slice(prefix.length));
    const folders = new Set(names.filter((name) => name.includes("/")).map((name) => name.split("/")[0]));
    const branches = [...folders].map((name) => {
      const branch = make("details", make("summary", name));
      const fill = () => this.#level(`${prefix}${name}/`).forEach((row) => branch.append(row));
      branch.addEventListener("toggle", fill, { once: true });
      return branch;
    });
    return [...branches, ...names.filter((name) => !name.includes("/")).map((name) => this.#file(name, prefix + name))];
  }

  /**
   * @param {string} label
   * @param {string} path
   */
  #file(label, path) {
    return button(label, () => this.#onPick(path));
  }
}
