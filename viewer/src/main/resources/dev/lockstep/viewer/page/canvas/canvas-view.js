/** @import { Box, Frame, Status, View } from "../net/protocol.js" */
/** @import { Camera, Size } from "./camera.js" */
import { overlays } from "../ui/overlays.js";
import { LifeCamera } from "./life-camera.js";
import { LifePainter } from "./life-painter.js";
import { OrbitCamera } from "./orbit-camera.js";
import { contextOf, Picture } from "./picture.js";

/** On a display with more pixels than this, the canvas is stretched. That keeps frames within the server's limit. */
const MAX_SIDE = 4000;
const MAX_PIXELS = 2560 * 1600;

/** A smooth zoom goes two thirds of its remaining way in this time. */
const ZOOM_EASING_MS = 55;

const STORAGE_KEY = `camera ${location.search}`;

/**
 * @typedef {object} Listener
 * @property {(view: View) => void} view gets the frame that the camera needs, at every refresh
 * @property {(painter: LifePainter, background: string) => void} paintOver paints over the cells of Life
 */

/** The canvas and its cameras. It paints at most once for each refresh of the display, and only the newest frame. */
export class CanvasView {
  lifeCamera = new LifeCamera();
  #orbitCamera = new OrbitCamera();
  /** How many frames have been painted. */
  painted = 0;
  gridLines = true;

  #context;
  #listener;
  /** @type {Status | null} */
  #status = null;
  #picture = new Picture(false);
  /** @type {{ frame: Frame, acknowledge: () => void }[]} */
  #arrived = [];
  #pendingZoom = { doublings: 0, x: 0, y: 0, at: 0 };
  #scheduled = false;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Listener} listener
   */
  constructor(canvas, listener) {
    this.#context = contextOf(canvas, false);
    this.#listener = listener;
    new ResizeObserver(() => this.redraw()).observe(canvas);
    addEventListener("pagehide", () => this.#save());
  }

  /** @returns {Camera} */
  get camera() {
    return this.#status?.kind === "particles" ? this.#orbitCamera : this.lifeCamera;
  }

  /** @returns {Size} */
  get size() {
    const [width, height] = [Math.max(1, innerWidth), Math.max(1, innerHeight)];
    const max = Math.min(MAX_SIDE / Math.max(width, height), Math.sqrt(MAX_PIXELS / (width * height)));
    return { width, height, ratio: Math.min(devicePixelRatio, max) };
  }

  /** @param {Status} status */
  update(status) {
    const last = this.#status;
    this.#status = status;
    this.lifeCamera.hexagonal = status.cellShape === "hexagon";
    const shown = (/** @type {Status | null} */ each) =>
      JSON.stringify([each?.selection, each?.paste, each?.copied, each?.detail]);
    if (shown(status) !== shown(last)) this.redraw();
    if (status.epoch === last?.epoch) return;
    this.#picture.frame = null;
    this.#pendingZoom.doublings = 0;
    if (last || !this.#restore(status.epoch)) this.camera.reset(status, this.size, overlays());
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

  /** @param {Box | null} [box] the cells to show, if not all */
  fit(box) {
    this.#pendingZoom.doublings = 0;
    if (box) this.lifeCamera.fitBox(box, this.size, overlays());
    else if (this.#status) this.camera.fit(this.#status, this.size, overlays());
    this.redraw();
  }

  /** Resets the camera if the cells are out of sight. */
  bringCellsIntoView() {
    const status = this.#status;
    if (status?.kind !== "life" || !status.box || this.lifeCamera.shows(status.box, this.size)) return;
    this.#pendingZoom.doublings = 0;
    this.lifeCamera.reset(status, this.size, overlays());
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
    if (newest) {
      this.#picture.show(newest.frame);
      this.#context.canvas.dataset.time = newest.frame.time;
      this.painted++;
    }
    if (!this.#status) return;
    const size = this.size;
    this.#listener.view(this.camera.view(size));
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

  /**
   * @param {Size} size
   * @param {Status} status
   */
  #paint(size, status) {
    const context = this.#context;
    const { canvas } = context;
    const [width, height] = [Math.round(size.width * size.ratio), Math.round(size.height * size.ratio)];
    if (canvas.width !== width || canvas.height !== height) [canvas.width, canvas.height] = [width, height];
    const picture = this.#picture;
    if (picture.frame?.view.kind !== status.kind) return;
    if (status.kind === "particles") {
      context.imageSmoothingEnabled = true;
      context.drawImage(picture.image, 0, 0, width, height);
      return;
    }
    context.fillStyle = picture.colour(0);
    context.fillRect(0, 0, width, height);
    const painter = new LifePainter(context, this.lifeCamera, size, status);
    painter.paintUniverse(picture, this.gridLines);
    this.#listener.paintOver(painter, picture.colour(0));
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
