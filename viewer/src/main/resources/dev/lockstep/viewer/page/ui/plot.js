/** @import { Session } from "../session.js" */
import { element, html, saveFile, setText, svg } from "./dom.js";
import { count } from "./numbers.js";
import { QueryDialog } from "./reports.js";

const MARGIN = { top: 10, right: 14, bottom: 24 };
const DIGIT_PIXELS = 7;
const DEFAULT_GENERATIONS = 1000n;

/** The dialog that plots the population. The server runs a copy of the cells for it. */
export class Plot {
  #session;
  #editor;
  #dialog;
  #length = element("plot-length", HTMLInputElement);
  #picture = element("plot-picture", SVGSVGElement);
  /** @type {[string, string][]} The generation and the population at each point. */
  #points = [];

  /**
   * @param {Session} session
   * @param {{ selection: unknown }} editor
   */
  constructor(session, editor) {
    this.#session = session;
    this.#editor = editor;
    this.#dialog = new QueryDialog(session, "plot");
    html("plot-form").addEventListener("submit", (event) => {
      event.preventDefault();
      void this.#run();
    });
    html("plot-save").addEventListener("click", () => {
      const rows = [["generation", "population"], ...this.#points].map((row) => `${row.join(",")}\n`);
      saveFile(new Blob(rows), `${session.status?.name} population`, "csv");
    });
    new ResizeObserver(() => this.#draw()).observe(this.#picture);
  }

  /** Plots the run so far, or the first generations if it has hardly begun. */
  open() {
    const { time = "0", start = "0" } = this.#session.status ?? {};
    const elapsed = this.#editor.selection ? 0n : BigInt(time) - BigInt(start);
    this.#length.value = String(elapsed > DEFAULT_GENERATIONS ? elapsed : DEFAULT_GENERATIONS);
    return this.#run();
  }

  async #run() {
    this.#points = [];
    this.#draw();
    const title = `Population of the ${this.#editor.selection ? "selection" : "pattern"}`;
    /** @type {{ points: [string, string][], interval: string } | null} */
    const answer = await this.#dialog.ask(title, "plot", { generations: this.#length.value });
    if (!answer) return;
    this.#points = answer.points;
    this.#draw();
    const peak = answer.points.reduce((most, point) => (BigInt(point[1]) > BigInt(most[1]) ? point : most));
    const last = answer.points[answer.points.length - 1];
    const sampled = answer.interval === "1" ? "" : ` There is a point every ${count(answer.interval)} generations.`;
    setText(
      "plot-note",
      `The most is ${count(peak[1])}, at generation ${count(peak[0])}. It ends at ${count(last[1])}.${sampled}`,
    );
  }

  #draw() {
    const points = this.#points.map((point) => point.map(BigInt));
    element("plot-save", HTMLButtonElement).disabled = points.length === 0;
    this.#picture.replaceChildren();
    if (points.length === 0) return;
    const { width, height } = this.#picture.getBoundingClientRect();
    const [first, last] = [points[0][0], points[points.length - 1][0]];
    const most = points.reduce((high, [, population]) => (population > high ? population : high), 1n);
    const levels = ticks(0n, most + most / 20n, 5n);
    const left = 12 + DIGIT_PIXELS * Math.max(...levels.map((level) => count(String(level)).length));
    const [right, bottom] = [width - MARGIN.right, height - MARGIN.bottom];
    const xOf = (/** @type {bigint} */ time) => left + share(time - first, last - first) * (right - left);
    const yOf = (/** @type {bigint} */ cells) => bottom - share(cells, most + most / 20n) * (bottom - MARGIN.top);
    for (const level of levels) {
      this.#picture.append(
        svg("line", { x1: left, x2: right, y1: yOf(level), y2: yOf(level) }),
        svg("text", { x: left - 6, y: yOf(level) + 4, "text-anchor": "end" }, count(String(level))),
      );
    }
    for (const time of ticks(first, last, BigInt(Math.max(2, Math.floor(width / 110))))) {
      const anchor = xOf(time) > right - 20 ? "end" : "middle";
      this.#picture.append(svg("text", { x: xOf(time), y: height - 6, "text-anchor": anchor }, count(String(time))));
    }
    this.#picture.append(
      svg("polyline", { points: points.map(([time, cells]) => `${xOf(time)},${yOf(cells)}`).join(" ") }),
    );
  }
}

/**
 * Divides two integers of any size.
 * @param {bigint} part
 * @param {bigint} whole
 */
function share(part, whole) {
  return whole === 0n ? 0 : Number((part * 100_000n) / whole) / 100_000;
}

/**
 * Returns the round numbers in a range, at a spacing that gives up to about this many.
 * @param {bigint} from
 * @param {bigint} to
 * @param {bigint} wanted
 */
function ticks(from, to, wanted) {
  const rough = (to - from) / wanted;
  const unit = 10n ** BigInt(String(rough).length - 1);
  const spacing = [unit, 2n * unit, 5n * unit].find((each) => each >= rough) ?? 10n * unit;
  const values = [];
  for (let value = ((from + spacing - 1n) / spacing) * spacing; value <= to; value += spacing) values.push(value);
  return values;
}
