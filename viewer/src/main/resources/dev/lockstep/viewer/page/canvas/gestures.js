/** @import { DrawTool } from "./draw-tool.js" */
/** @import { CanvasView } from "./canvas-view.js" */

/** How far the wheel must scroll to double the zoom, for each `deltaMode`. */
const WHEEL_PER_DOUBLING = [240, 6, 1];

/** A trackpad reports a pinch as a wheel event with Ctrl held, and with far smaller distances. */
const PINCH_GAIN = 4;

/** A finger must move this many pixels before it draws, since a second finger may be about to join it for a pinch. */
const TOUCH_SLOP = 4;

/** @typedef {{ x: number, y: number }} Point */

/** Turns mouse, stylus and touch input on the canvas into camera moves and strokes. */
export class Gestures {
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  /** @type {"drag" | "pan" | "touch" | "stroke"} */
  #mode = "drag";
  #canvasView;
  #drawTool;
  #beginStroke;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {CanvasView} canvasView
   * @param {DrawTool} drawTool
   * @param {() => boolean} beginStroke begins a stroke if the current tool draws, and returns whether it did
   */
  constructor(canvas, canvasView, drawTool, beginStroke) {
    this.#canvasView = canvasView;
    this.#drawTool = drawTool;
    this.#beginStroke = beginStroke;
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#press(event);
    });
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("pointerup", (event) => this.#release(event));
    canvas.addEventListener("pointercancel", (event) => this.#pointers.delete(event.pointerId));
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => this.#scroll(event), { passive: false });
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const at = positionOf(event);
    this.#pointers.set(event.pointerId, at);
    this.#canvasView.showCursor(false);
    if (this.#pointers.size > 1 || event.button !== 0 || event.shiftKey) {
      this.#mode = "pan";
    } else if (!this.#beginStroke()) {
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
    const to = positionOf(event);
    if (this.#mode === "touch") {
      if (distance(from, to) < TOUCH_SLOP) return;
      this.#stroke(from);
    }
    const other = [...this.#pointers.values()].find((point) => point !== from);
    this.#pointers.set(event.pointerId, to);
    const { camera } = this.#canvasView;
    if (this.#mode === "stroke") {
      this.#stroke(to);
    } else if (other) {
      camera.pan((to.x - from.x) / 2, (to.y - from.y) / 2);
      const doublings = Math.log2(Math.max(1, distance(to, other)) / Math.max(1, distance(from, other)));
      camera.zoom(doublings, (to.x + other.x) / 2, (to.y + other.y) / 2);
    } else {
      camera[this.#mode === "pan" ? "pan" : "drag"](to.x - from.x, to.y - from.y);
    }
    this.#canvasView.redraw();
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const at = this.#pointers.get(event.pointerId);
    if (at && this.#mode === "touch") this.#stroke(at);
    this.#pointers.delete(event.pointerId);
  }

  /** @param {Point} at */
  #stroke(at) {
    this.#mode = "stroke";
    this.#drawTool.moveTo(at.x, at.y);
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
