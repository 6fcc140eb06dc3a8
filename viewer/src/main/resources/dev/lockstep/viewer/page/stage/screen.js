/** @import { Frame, Status, View } from "../net/protocol.js" */
/** @import { Camera, Picture, Size } from "./camera.js" */
import { covers } from "../ui/covers.js";
import { OrbitCamera } from "./orbit.js";
import { PlaneCamera } from "./plane.js";

/** The canvas is stretched on a display that has more pixels than these, which keeps frames within the server's limit. */
const MAX_SIDE = 4000;
const MAX_PIXELS = 2560 * 1600;

/** A zoom covers two thirds of its remaining way in this time. */
const GLIDE_MS = 55;

const MIN_CURSOR = 8;

const STORAGE_KEY = `camera ${location.search}`;

/** The canvas and its cameras. It paints once for each refresh of the display, and only the newest frame. */
export class Screen {
  plane = new PlaneCamera();
  #orbit = new OrbitCamera();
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
  /** @type {{ frame: Frame, shown: () => void }[]} */
  #arrived = [];
  #glide = { doublings: 0, x: 0, y: 0, at: 0 };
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
    return this.#status?.kind === "particles" ? this.#orbit : this.plane;
  }

  /** @returns {Size} */
  get #size() {
    const [width, height] = [Math.max(1, innerWidth), Math.max(1, innerHeight)];
    const most = Math.min(MAX_SIDE / Math.max(width, height), Math.sqrt(MAX_PIXELS / (width * height)));
    return { width, height, ratio: Math.min(devicePixelRatio, most) };
  }

  /** @param {Status} status */
  update(status) {
    const last = this.#status;
    this.#status = status;
    if (status.epoch === last?.epoch) return;
    this.#picture = null;
    this.#glide.doublings = 0;
    if (last || !this.#restore(status.epoch)) this.camera.home(status, this.#size, covers());
    this.redraw();
  }

  /**
   * @param {Frame} frame
   * @param {() => void} shown
   */
  receive(frame, shown) {
    this.#arrived.push({ frame, shown });
    this.redraw();
  }

  /**
   * Zooms smoothly about a place.
   * @param {number} doublings
   */
  glide(doublings, x = 0, y = 0) {
    this.#glide = { doublings: this.#glide.doublings + doublings, x, y, at: performance.now() };
    this.redraw();
  }

  fit() {
    this.#glide.doublings = 0;
    if (this.#status) this.camera.fit(this.#status, this.#size, covers());
    this.redraw();
  }

  /** Takes a first look again if the cells are out of sight. */
  findCells() {
    const status = this.#status;
    if (status?.kind !== "life" || !status.box || this.plane.shows(status.box, this.#size)) return;
    this.#glide.doublings = 0;
    this.plane.home(status, this.#size, covers());
    this.redraw();
  }

  /**
   * Marks the middle of the window, where the keyboard draws.
   * @param {boolean} on
   */
  markCentre(on) {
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
    this.#advanceGlide();
    const arrived = this.#arrived.splice(0);
    const newest = arrived.at(-1);
    // The server can draw the next frame while this one is painted.
    for (const { shown } of arrived) shown();
    if (newest) this.#colour(newest.frame);
    if (!this.#status) return;
    const size = this.#size;
    this.#onView(this.camera.view(size));
    this.#paint(size, this.#status);
  }

  #advanceGlide() {
    const glide = this.#glide;
    if (glide.doublings === 0) return;
    const now = performance.now();
    const atOnce = Math.abs(glide.doublings) < 0.01 || matchMedia("(prefers-reduced-motion: reduce)").matches;
    const part = glide.doublings * (atOnce ? 1 : 1 - Math.exp((glide.at - now) / GLIDE_MS));
    this.camera.zoom(part, glide.x, glide.y);
    glide.doublings -= part;
    glide.at = now;
    this.redraw();
  }

  /** @param {Frame} frame */
  #colour({ view, time, palette, pixels }) {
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
      const side = Math.max(MIN_CURSOR, this.plane.cellPixels) * size.ratio;
      context.strokeStyle = "#ffffff";
      context.strokeRect((width - side) / 2, (height - side) / 2, side, side);
    }
  }

  #save() {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ epoch: this.#status?.epoch, camera: this.camera.save() }));
  }

  /**
   * Puts the camera back where it was before a reload, if the same thing is still playing.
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
