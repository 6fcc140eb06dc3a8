/** @import { Point } from "./camera.js" */
/** @import { CanvasView } from "./canvas-view.js" */

/** How far the wheel must scroll to double the zoom, for each `deltaMode`. */
const WHEEL_PER_DOUBLING = [240, 6, 1];

/** A trackpad reports a pinch as a wheel event with Ctrl held, and with far smaller distances. */
const PINCH_GAIN = 4;

/** A pointer must move this many pixels before a click becomes a drag. A second finger may also be about to join it. */
const SLOP = 4;

/**
 * What a tool does while the pointer is down.
 * @typedef {object} Drag
 * @property {(to: Point) => void} move
 * @property {(moved: boolean) => void} end
 * @property {() => void} [abort] is called in place of `end` if the gesture turns into a pinch
 */

/**
 * @typedef {object} Tools
 * @property {(at: Point, isTouch: boolean) => Drag | null} begin returns null if the drag should move the camera
 * @property {(at: Point | null) => void} hover follows a mouse or a stylus, and gets null when that leaves the canvas
 */

/** Turns mouse, stylus and touch input on the canvas into camera moves, and into drags of the current tool. */
export class Gestures {
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  /** @type {"drag" | "pan" | "touch" | Drag} */
  #mode = "drag";
  #moved = false;
  #pressedAt = { x: 0, y: 0 };
  #canvasView;
  #tools;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {CanvasView} canvasView
   * @param {Tools} tools
   */
  constructor(canvas, canvasView, tools) {
    this.#canvasView = canvasView;
    this.#tools = tools;
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      canvas.focus();
      this.#press(event);
    });
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("pointerup", (event) => this.#release(event));
    canvas.addEventListener("pointercancel", (event) => {
      this.#pointers.delete(event.pointerId);
      this.#turnIntoPan();
    });
    canvas.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && tools.hover(null));
    // Otherwise a quick drag counts as a fling, and the browser takes the next tap as the one that stops it.
    canvas.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => this.#scroll(event), { passive: false });
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const at = positionOf(event);
    this.#pointers.set(event.pointerId, at);
    this.#pressedAt = at;
    this.#moved = false;
    if (this.#pointers.size > 1 || event.button !== 0 || event.shiftKey) this.#turnIntoPan();
    else if (event.pointerType === "touch") this.#mode = "touch";
    else this.#mode = this.#tools.begin(at, false) ?? "drag";
  }

  #turnIntoPan() {
    if (typeof this.#mode === "object") this.#mode.abort?.();
    this.#mode = "pan";
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const from = this.#pointers.get(event.pointerId);
    const to = positionOf(event);
    if (event.pointerType !== "touch") this.#tools.hover(to);
    if (!from) return;
    this.#moved ||= distance(this.#pressedAt, to) >= SLOP;
    if (this.#mode === "touch") {
      if (!this.#moved) return;
      this.#mode = this.#tools.begin(from, true) ?? "drag";
    }
    const other = [...this.#pointers.values()].find((point) => point !== from);
    this.#pointers.set(event.pointerId, to);
    const { camera } = this.#canvasView;
    if (typeof this.#mode === "object") {
      this.#mode.move(to);
    } else if (other) {
      camera.pan((to.x - from.x) / 2, (to.y - from.y) / 2);
      const doublings = Math.log2(Math.max(1, distance(to, other)) / Math.max(1, distance(from, other)));
      camera.zoom(doublings, (to.x + other.x) / 2, (to.y + other.y) / 2);
    } else {
      camera[this.#mode](to.x - from.x, to.y - from.y);
    }
    this.#canvasView.redraw();
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const at = this.#pointers.get(event.pointerId);
    if (!at) return;
    this.#pointers.delete(event.pointerId);
    const mode = this.#mode === "touch" ? this.#tools.begin(at, true) : this.#mode;
    this.#mode = "pan";
    if (typeof mode === "object") mode?.end(this.#moved);
    this.#canvasView.redraw();
  }

  /** @param {WheelEvent} event */
  #scroll(event) {
    event.preventDefault();
    const { x, y } = positionOf(event);
    const doublings = (-event.deltaY / WHEEL_PER_DOUBLING[event.deltaMode]) * (event.ctrlKey ? PINCH_GAIN : 1);
    this.#canvasView.zoomSmoothly(doublings, x, y);
  }
}

/** @param {MouseEvent} event */
function positionOf(event) {
  return { x: event.clientX - innerWidth / 2, y: event.clientY - innerHeight / 2 };
}

/**
 * @param {Point} a
 * @param {Point} b
 */
function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
