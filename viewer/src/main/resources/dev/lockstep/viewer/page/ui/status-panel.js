/** Shows the server's status in the status panel and the toolbar. */

/** @import { Status } from "../net/protocol.js" */
import { button, element, html, setPressed, setText } from "./dom.js";
import { count, rate, speed } from "./numbers.js";

const CHART = { width: 240, height: 40, margin: 2 };

const LABELS = {
  life: { time: "Generation", population: "Population", rate: "Cells/s" },
  particles: { time: "Step", population: "Particles", rate: "Updates/s" },
};

/**
 * @param {Status} status
 * @param {(colouring: string) => void} onColouring
 */
export function showStatus(status, onColouring) {
  const { dataset } = document.body;
  const flags = { kind: status.kind, running: String(status.running), device: status.device.slice(0, 3) };
  for (const [name, value] of Object.entries(flags)) if (dataset[name] !== value) dataset[name] = value;
  const title = `${status.unsaved ? "• " : ""}${status.name} · Lockstep`;
  if (document.title !== title) document.title = title;

  for (const [name, label] of Object.entries(LABELS[status.kind])) setText(`${name}-label`, label);
  writeWithTip("name", status.name, status.name);
  writeWithTip("rule", status.detail, status.detail);
  writeWithTip("time", count(status.time), status.time);
  writeWithTip("population", count(status.population), status.population);
  setText("engine", status.engine);
  setText("device", status.device);
  setText("rate", rate(status.updatesPerSecond ?? Number.MAX_VALUE / 2));
  setText("speed", status.target ? `→ ${count(status.target)}` : speed(status.speed));
  setText(
    "dropped",
    Number(status.dropped) > 0 ? `${count(status.dropped ?? "")} births were dropped, because the scene was full.` : "",
  );
  html("comments").classList.toggle("marked", Boolean(status.hasComments));
  setText("colour-note", status.colourNote);
  setText("colour-help", `Colours: ${status.colourNote}`);
  html("run").ariaLabel = status.running ? "Pause" : "Play";
  element("undo", HTMLButtonElement).disabled = !status.canUndo;
  element("redo", HTMLButtonElement).disabled = !status.canRedo;
  showColourings(status, onColouring);
  showChart(status.chart);
}

/**
 * Updates the displayed frame rate once a second.
 * @param {() => number} framesSoFar
 */
export function startFrameRateMeter(framesSoFar) {
  let last = { frames: framesSoFar(), at: performance.now() };
  setInterval(() => {
    const now = { frames: framesSoFar(), at: performance.now() };
    setText("frame-rate", String(Math.round((1000 * (now.frames - last.frames)) / (now.at - last.at))));
    last = now;
  }, 1000);
}

/**
 * @param {string} id
 * @param {string} text
 * @param {string} tip
 */
function writeWithTip(id, text, tip) {
  setText(id, text);
  html(id).title = tip;
}

/** @type {typeof showStatus} */
function showColourings({ colourings, colouring }, onColouring) {
  const group = html("colourings");
  if (group.textContent !== colourings.join("")) {
    group.replaceChildren(...colourings.map((name) => button(name, () => onColouring(name))));
  }
  setPressed("#colourings button", (each) => each.textContent === colouring);
}

/** @param {number[]} values */
function showChart(values) {
  const series = values.length === 1 ? [values[0], values[0]] : values;
  const [min, max] = [Math.min(...series), Math.max(...series)];
  const points = series.map((value, i) => {
    const share = max > min ? (value - min) / (max - min) : 0.5;
    const y = CHART.margin + (1 - share) * (CHART.height - 2 * CHART.margin);
    return `${((CHART.width * i) / (series.length - 1)).toFixed(1)},${y.toFixed(1)}`;
  });
  element("chart-line", SVGElement).setAttribute("points", points.join(" "));
  const closed = [`0,${CHART.height}`, ...points, `${CHART.width},${CHART.height}`];
  element("chart-area", SVGElement).setAttribute("points", closed.join(" "));
}
