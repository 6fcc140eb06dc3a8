/** @import { Bounds, Cell } from "../canvas/cells.js" */
/** @import { LifePainter } from "../canvas/life-painter.js" */
/** @import { LifeView, Paste } from "../net/protocol.js" */
import { boundsOf, covers, intersection } from "../canvas/cells.js";
import { MAX_FRAME_SIDE } from "../canvas/life-camera.js";
import { Picture } from "../canvas/picture.js";
import { decodeFrame } from "../net/protocol.js";
import { query } from "../net/transfers.js";

/** Under a rule without colours, pasted cells have this colour, which none of the colourings uses. */
const TINT = [0x5c, 0xc8, 0xff];

const RETRY_MS = 1000;

/**
 * The picture of the cells that are being pasted. The server draws it once, with as much as could come into view, and the page
 * moves it. It is drawn again only when the cells or the zoom change.
 */
export class PastePreview {
  #picture = new Picture(true);
  /** @type {{ revision: number, level: number, bounds: Bounds } | null} */
  #shown = null;
  #fetching = false;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  clear() {
    this.#shown = this.#picture.frame = null;
  }

  /**
   * @param {LifePainter} painter
   * @param {Paste} paste
   * @param {Cell} at where the paste's cell (0, 0) is
   */
  paint(painter, paste, at) {
    const frame = painter.camera.view(painter.size);
    const { left, top, right, bottom } = painter.camera.visibleCells(painter.size);
    const visible = { left: left - at.x, top: top - at.y, right: right - at.x, bottom: bottom - at.y };
    const needed = intersection(boundsOf(paste.box), visible);
    const shown = this.#shown;
    const isFresh = shown?.revision === paste.revision && shown.level === frame.level;
    if (needed && !(isFresh && covers(shown.bounds, needed)) && !this.#fetching) {
      void this.#fetch(paste, viewAround(paste, visible, frame), !painter.status.states?.length);
    }
    painter.paintCells(this.#picture, at);
  }

  /**
   * @param {Paste} paste
   * @param {LifeView} view
   * @param {boolean} tinted
   */
  async #fetch({ revision }, view, tinted) {
    this.#fetching = true;
    try {
      const frame = await decodeFrame(await (await query("preview", view)).arrayBuffer());
      for (let index = 1; tinted && index < 256; index++) frame.palette.set(TINT, 3 * index);
      this.#picture.show(frame);
      const level = BigInt(view.level);
      const [x, y] = [BigInt(view.x), BigInt(view.y)];
      const [right, bottom] = [(x + BigInt(view.width)) << level, (y + BigInt(view.height)) << level];
      this.#shown = { revision, level: view.level, bounds: { left: x << level, top: y << level, right, bottom } };
    } catch {
      // The paste has ended, or the connection is down. The outline still shows where the cells would go.
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
    this.#fetching = false;
    this.#onChange();
  }
}

/**
 * Returns the part of a paste that is in the window, or could be after the pointer has crossed the window.
 * @param {Paste} paste
 * @param {Bounds} visible
 * @param {LifeView} frame
 * @returns {LifeView}
 */
function viewAround(paste, visible, { level, width, height }) {
  const box = boundsOf(paste.box);
  const shift = BigInt(level);
  /** @type {(from: bigint, to: bigint, shownFrom: bigint, shown: number) => [string, number]} */
  const along = (from, to, shownFrom, shown) => {
    const margin = Math.min(shown, (MAX_FRAME_SIDE - shown) >> 1);
    const wanted = (shownFrom >> shift) - BigInt(margin);
    const first = from >> shift > wanted ? from >> shift : wanted;
    const count = Math.min(Number(((to - 1n) >> shift) - first) + 1, Number(wanted - first) + shown + 2 * margin);
    return [String(first), Math.max(1, count)];
  };
  const [[x, columns], [y, rows]] = [
    along(box.left, box.right, visible.left, width),
    along(box.top, box.bottom, visible.top, height),
  ];
  return { kind: "life", level, x, y, width: columns, height: rows };
}
