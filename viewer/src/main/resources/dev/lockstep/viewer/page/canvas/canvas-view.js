/** @import { Frame, Status, View } from "../net/protocol.js" */
/** @import { Camera, Picture, Size } from "./camera.js" */
import { overlays } from "../ui/overlays.js";
import { OrbitCamera } from "./orbit-camera.js";
import { LifeCamera } from "./life-camera.js";

/** On a display with more pixels than this, the canvas is stretched. That keeps frames within the server's limit. */
const MAX_SIDE = 4000;
const MAX_PIXELS = 2560 * 1600;

/** A smooth zoom goes two thirds of its remaining way in this time. */
const ZOOM_EASING_MS = 55;

const MIN_CURSOR = 8;

const STORAGE_KEY = `camera ${location.search}`;

/** The canvas and its cameras. It paints at most once for each refresh of the display, and only the newest frame. */
export class CanvasView {
  lifeCamera = new LifeCamera();
  #orbitCamera = new OrbitCamera();
  /** How many frames have been painted. */
  painted = 0;

  #context;
  #onView;
  #image = document.createElement("canvas");
  #colours = new ImageData(1, 1);
  /** @type {Status | null} */
  #status = null;
  /** @type {Picture | null} */
  #picture = null;
  /** @type {{ frame: Frame, acknowledge: () => void }[]} */
  #arrived = [];
  #pendingZoom = { doublings: 0, x: 0, y: 0, at: 0 };
  #scheduled = false;
  #cursor = false;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {(view: View) => void} onView
   */
  constructor(canvas, onView) {
    this.#context = contextOf(canvas);
    this.#onView = onView;
    new ResizeObserver(() => this.redraw()).observe(canvas);
    addEventListener("pagehide", () => this.#save());
  }

  /** @returns {Camera} */
  get camera() {
    return this.#status?.kind === "particles" ? this.#orbitCamera : this.lifeCamera;
  }

  /** @returns {Size} */
  get #size() {
    const [width, height] = [Math.max(1, innerWidth), Math.max(1, innerHeight)];
    const max = Math.min(MAX_SIDE / Math.max(width, height), Math.sqrt(MAX_PIXELS / (width * height)));
    return { width, height, ratio: Math.min(devicePixelRatio, max) };
  }

  /** @param {Status} status */
  update(status) {
    const last = this.#status;
    this.#status = status;
    if (status.epoch === last?.epoch) return;
    this.#picture = null;
    this.#pendingZoom.doublings = 0;
    if (last || !this.#restore(status.epoch)) this.camera.reset(status, this.#size, overlays());
    this.redraw();
  }

  /**
   * @param {Frame} frame
   * @param {() => void} acknowledge
   */
  receive(frame, acknowledge) {
    this.#arrived.push({ frame, acknowledge });
    this.redraw();
  }

  /**
   * Zooms smoothly, keeping the point (x, y) where it is.
   * @param {number} doublings
   */
  zoomSmoothly(doublings, x = 0, y = 0) {
    this.#pendingZoom = { doublings: this.#pendingZoom.doublings + doublings, x, y, at: performance.now() };
    this.redraw();
  }

  fit() {
    this.#pendingZoom.doublings = 0;
    if (this.#status) this.camera.fit(this.#status, this.#size, overlays());
    this.redraw();
  }

  /** Resets the camera if the cells are out of sight. */
  bringCellsIntoView() {
    const status = this.#status;
    if (status?.kind !== "life" || !status.box || this.lifeCamera.shows(status.box, this.#size)) return;
    this.#pendingZoom.doublings = 0;
    this.lifeCamera.reset(status, this.#size, overlays());
    this.redraw();
  }

  /**
   * Shows or hides the cursor in the middle of the window, where the keyboard draws.
   * @param {boolean} on
   */
  showCursor(on) {
    this.#cursor = on;
    this.redraw();
  }

  redraw() {
    if (this.#scheduled) return;
    this.#scheduled = true;
    requestAnimationFrame(() => {
      this.#scheduled = false;
      this.#refresh();
    });
  }

  #refresh() {
    this.#advanceZoom();
    const arrived = this.#arrived.splice(0);
    const newest = arrived.at(-1);
    // Frames are acknowledged first, so that the server can draw the next while this one is painted.
    for (const { acknowledge } of arrived) acknowledge();
    if (newest) this.#applyPalette(newest.frame);
    if (!this.#status) return;
    const size = this.#size;
    this.#onView(this.camera.view(size));
    this.#paint(size, this.#status);
  }

  #advanceZoom() {
    const pending = this.#pendingZoom;
    if (pending.doublings === 0) return;
    const now = performance.now();
    const atOnce = Math.abs(pending.doublings) < 0.01 || matchMedia("(prefers-reduced-motion: reduce)").matches;
    const part = pending.doublings * (atOnce ? 1 : 1 - Math.exp((pending.at - now) / ZOOM_EASING_MS));
    this.camera.zoom(part, pending.x, pending.y);
    pending.doublings -= part;
    pending.at = now;
    this.redraw();
  }

  /** @param {Frame} frame */
  #applyPalette({ view, time, palette, pixels }) {
    if (this.#colours.width !== view.width || this.#colours.height !== view.height) {
      this.#colours = new ImageData(view.width, view.height);
      [this.#image.width, this.#image.height] = [view.width, view.height];
    }
    lookUp(pixels, palette, new Uint32Array(this.#colours.data.buffer));
    contextOf(this.#image).putImageData(this.#colours, 0, 0);
    this.#picture = { view, image: this.#image, background: `rgb(${palette.subarray(0, 3).join(" ")})` };
    this.#context.canvas.dataset.time = time;
    this.painted++;
  }

  /**
   * @param {Size} size
   * @param {Status} status
   */
  #paint(size, status) {
    const context = this.#context;
    const { canvas } = context;
    const [width, height] = [Math.round(size.width * size.ratio), Math.round(size.height * size.ratio)];
    if (canvas.width !== width || canvas.height !== height) [canvas.width, canvas.height] = [width, height];
    if (!this.#picture) return;
    context.fillStyle = this.#picture.background;
    context.fillRect(0, 0, width, height);
    this.camera.paint(context, size, this.#picture, status);
    if (this.#cursor && status.kind === "life") {
      const side = Math.max(MIN_CURSOR, this.lifeCamera.cellPixels) * size.ratio;
      context.strokeStyle = "#ffffff";
      context.strokeRect((width - side) / 2, (height - side) / 2, side, side);
    }
  }

  #save() {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ epoch: this.#status?.epoch, camera: this.camera.save() }));
  }

  /**
   * Restores the camera after a reload, if the same content is still playing. Returns whether it did.
   * @param {number} epoch
   */
  #restore(epoch) {
    try {
      const saved = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "{}");
      if (saved.epoch === epoch) this.camera.restore(saved.camera);
      return saved.epoch === epoch;
    } catch {
      // The browser may forbid storage.
      return false;
    }
  }
}

/** @param {HTMLCanvasElement} canvas */
function contextOf(canvas) {
  const context = canvas.getContext("2d", { alpha: false });
  if (!context) throw new Error("this browser cannot draw on a canvas");
  return context;
}

/**
 * @param {Uint8Array} indexes
 * @param {Uint8Array} palette
 * @param {Uint32Array} colours
 */
function lookUp(indexes, palette, colours) {
  const opaque = new Uint8Array(4 * 256).fill(255);
  for (let i = 0; i < 256; i++) opaque.set(palette.subarray(3 * i, 3 * i + 3), 4 * i);
  const table = new Uint32Array(opaque.buffer);
  for (let i = 0; i < colours.length; i++) colours[i] = table[indexes[i]];
}
