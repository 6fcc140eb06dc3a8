/** The buttons' icons, as paths in a square of 24. Each has the name of its action. */
import { svg } from "./dom.js";

const MAGNIFIER = "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M15.5 15.5l5 5M8 10.5h5";
const DASHED_BOX = "M4 7V4h3M10.5 4h3M17 4h3v3M20 10.5v3M20 17v3h-3M13.5 20h-3M7 20H4v-3M4 13.5v-3";
const CROSS = "m6.5 6.5 11 11M17.5 6.5l-11 11";

/** @type {Record<string, string>} */
const PATHS = {
  play: "M8 5.5v13l11-6.5z",
  pause: "M7.5 6h2v12h-2zM14.5 6h2v12h-2z",
  step: "m9 6 6 6-6 6",
  back: "m15 6-6 6 6 6",
  reset: "M5.5 6v12M18 6v12l-9-6z",
  goto: "M3 12h13M11 7l5 5-5 5M20 6v12",
  slower: "M6 12h12",
  faster: "M6 12h12M12 6v12",
  new: "M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3M8.2 8.5h.6M15.2 8.5h.6M11.7 12h.6M8.2 15.5h.6M15.2 15.5h.6",
  pan: "M12 3v18M3 12h18M9.5 5.5 12 3l2.5 2.5M9.5 18.5 12 21l2.5-2.5M5.5 9.5 3 12l2.5 2.5M18.5 9.5 21 12l-2.5 2.5",
  draw: "m4 20 1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  erase: "M20 20H8l-4.5-4.5L14 5l6.5 6.5L12 20M8.5 10.5 15 17",
  line: "M7 17 17 7M4 17h3v3H4zM17 4h3v3h-3z",
  select: DASHED_BOX,
  undo: "M9 5 4.5 9.5 9 14M4.5 9.5H15a4.75 4.75 0 0 1 0 9.5h-4",
  redo: "m15 5 4.5 4.5L15 14M19.5 9.5H9A4.75 4.75 0 0 0 9 19h4",
  in: `${MAGNIFIER}M10.5 8v5`,
  out: MAGNIFIER,
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  "select-all": `${DASHED_BOX}M8.5 8.5h7v7h-7z`,
  shrink: "M9 4v5H4M15 4v5h5M20 15h-5v5M4 15h5v5",
  deselect: CROSS,
  cut: "M7 4l8.5 12.5M17 4 8.5 16.5M6.5 15.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5M17.5 15.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5",
  copy: "M9 9h11v11H9zM15 6V4H4v11h2",
  paste: "M9 5H5v16h14V5h-4M9 3h6v4H9z",
  move: "M3 11h10v10H3zM13 11l8-8M15 3h6v6",
  clear: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  "clear-outside": "M7 3v14h14M3 7h14v14",
  fill: `${DASHED_BOX}M8.7 9h.6M14.7 10h.6M9.7 15h.6M14.7 14.5h.6`,
  clockwise: "M19.5 13A7.5 7.5 0 1 1 18 7.5M19 3v5h-5",
  anticlockwise: "M4.5 13A7.5 7.5 0 1 0 6 7.5M5 3v5h5",
  "left-right": "M12 3v18M8.5 7v10L3 12zM15.5 7v10l5.5-5z",
  "top-bottom": "M3 12h18M7 8.5h10L12 3zM7 15.5h10L12 21z",
  "save-selection": "M12 4v11M7.5 10.5 12 15l4.5-4.5M5 20h14",
  identify: "M4 4h8l8.5 8.5-8 8L4 12zM8.2 8.5h.6",
  plot: "M4 4v16h16M7 15l4-5 3 3 5-7",
  comments: "M4 5h16v11H10l-4 4v-4H4zM8 9h8M8 12h5",
  "grid-lines": "M4 9h16M4 15h16M9 4v16M15 4v16",
  details: "m6 9 6 6 6-6",
  menu: "M4 7.5h9M17 7.5h3M4 16.5h3M11 16.5h9M15 5.5a2 2 0 1 0 0 4 2 2 0 0 0 0-4M9 14.5a2 2 0 1 0 0 4 2 2 0 0 0 0-4",
  help: "M8.5 8.5a3.5 3.5 0 1 1 5.3 3c-1.2.7-1.8 1.4-1.8 3M11.8 18.5h.4",
  quit: "M12 3.5v8M7.2 6.5a7.5 7.5 0 1 0 9.6 0",
  close: CROSS,
};

/** @param {string} name */
export function icon(name) {
  return svg("svg", { viewBox: "0 0 24 24", class: `icon-${name}` }, svg("path", { d: PATHS[name] }));
}
