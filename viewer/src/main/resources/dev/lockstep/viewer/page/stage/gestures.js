/** @import { Pen } from "./pen.js" */
/** @import { Screen } from "./screen.js" */

/** The distance of a wheel, in each `deltaMode`, that doubles the zoom. */
const WHEEL_PER_DOUBLING = [240, 6, 1];

/** A trackpad reports a pinch as a wheel with Ctrl, in far smaller numbers. */
const PINCH_GAIN = 4;

/** A finger must move this far before it draws, since a second may be about to join it for a pinch. */
const SLOP = 4;

/** @typedef {{ x: number, y: number }} Point */

/** Mouse, pen and fingers on the canvas. */
export class Gestures {
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  /** @type {"drag" | "pan" | "touch" | "stroke"} */
  #mode = "drag";
  #screen;
  #pen;
  #takePen;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Screen} screen
   * @param {Pen} pen
   * @param {() => boolean} takePen begins a stroke if the tool is one that draws, and says whether it did
   */
  constructor(canvas, screen, pen, takePen) {
    this.#screen = screen;
    this.#pen = pen;
    this.#takePen = takePen;
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#press(event);
    });
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("pointerup", (event) => this.#lift(event));
    canvas.addEventListener("pointercancel", (event) => this.#pointers.delete(event.pointerId));
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => this.#scroll(event), { passive: false });
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const at = placeOf(event);
    this.#pointers.set(event.pointerId, at);
    this.#screen.markCentre(false);
    if (this.#pointers.size > 1 || event.button !== 0 || event.shiftKey) {
      this.#mode = "pan";
    } else if (!this.#takePen()) {
      this.#mode = "drag";
    } else if (event.pointerType === "touch") {
      this.#mode = "touch";
    } else {
      this.#stroke(at);
    }
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const from = this.#pointers.get(event.pointerId);
    if (!from) return;
    const to = placeOf(event);
    if (this.#mode === "touch") {
      if (distance(from, to) < SLOP) return;
      this.#stroke(from);
    }
    const other = [...this.#pointers.values()].find((point) => point !== from);
    this.#pointers.set(event.pointerId, to);
    const { camera } = this.#screen;
    if (this.#mode === "stroke") {
      this.#stroke(to);
    } else if (other) {
      camera.pan((to.x - from.x) / 2, (to.y - from.y) / 2);
      const doublings = Math.log2(Math.max(1, distance(to, other)) / Math.max(1, distance(from, other)));
      camera.zoom(doublings, (to.x + other.x) / 2, (to.y + other.y) / 2);
    } else {
      camera[this.#mode === "pan" ? "pan" : "drag"](to.x - from.x, to.y - from.y);
    }
    this.#screen.redraw();
  }

  /** @param {PointerEvent} event */
  #lift(event) {
    const at = this.#pointers.get(event.pointerId);
    if (at && this.#mode === "touch") this.#stroke(at);
    this.#pointers.delete(event.pointerId);
  }

  /** @param {Point} at */
  #stroke(at) {
    this.#mode = "stroke";
    this.#pen.moveTo(at.x, at.y);
  }

  /** @param {WheelEvent} event */
  #scroll(event) {
    event.preventDefault();
    const { x, y } = placeOf(event);
    const doublings = (-event.deltaY / WHEEL_PER_DOUBLING[event.deltaMode]) * (event.ctrlKey ? PINCH_GAIN : 1);
    this.#screen.glide(doublings, x, y);
  }
}

/** @param {MouseEvent} event */
function placeOf(event) {
  return { x: event.clientX - innerWidth / 2, y: event.clientY - innerHeight / 2 };
}

/**
 * @param {Point} a
 * @param {Point} b
 */
function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
