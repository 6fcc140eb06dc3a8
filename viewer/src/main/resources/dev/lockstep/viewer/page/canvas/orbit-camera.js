/** @import { OrbitView, Pose } from "../net/protocol.js" */
/** @import { Camera, Size } from "./camera.js" */
import { clamp } from "./camera.js";

const DEGREES_PER_PIXEL = 0.3;
const MAX_ZOOM = 10;
const MAX_PITCH = 89;

/** Particles are drawn at no more than full HD, because they would be too fine to see at a higher resolution. */
const MAX_PIXELS = 1920 * 1080;

/** @type {Pose} */
const DEFAULT_POSE = { yaw: 0, pitch: 0, zoom: 0, right: 0, up: 0 };

/**
 * The camera for particles, which orbits the scene. The server knows the scene's centre and size, and the pose is
 * relative to those: `zoom` counts doublings, and `right` and `up` are measured in heights of the unzoomed view.
 * @implements {Camera}
 */
export class OrbitCamera {
  #pose = { ...DEFAULT_POSE };
  #height = 1;

  /** @type {Camera["drag"]} */
  drag(dx, dy) {
    this.#pose.yaw = (this.#pose.yaw - dx * DEGREES_PER_PIXEL) % 360;
    this.#pose.pitch = clamp(this.#pose.pitch + dy * DEGREES_PER_PIXEL, -MAX_PITCH, MAX_PITCH);
  }

  /** @type {Camera["pan"]} */
  pan(dx, dy) {
    const height = this.#height * 2 ** this.#pose.zoom;
    this.#pose.right -= dx / height;
    this.#pose.up += dy / height;
  }

  /** @type {Camera["zoom"]} */
  zoom(doublings) {
    this.#pose.zoom = clamp(this.#pose.zoom + doublings / 2, -MAX_ZOOM, MAX_ZOOM);
  }

  /** @type {Camera["reset"]} */
  reset(status) {
    this.#pose = { ...DEFAULT_POSE, ...status.initialAngles };
  }

  fit() {
    this.#pose = { ...DEFAULT_POSE, yaw: this.#pose.yaw, pitch: this.#pose.pitch };
  }

  /**
   * @param {Size} size
   * @returns {OrbitView}
   */
  view(size) {
    this.#height = size.height;
    const ratio = Math.min(size.ratio, Math.sqrt(MAX_PIXELS / (size.width * size.height)));
    const [width, height] = [Math.ceil(size.width * ratio), Math.ceil(size.height * ratio)];
    return { kind: "particles", width, height, ...this.#pose };
  }

  scale() {
    return `${Number((2 ** this.#pose.zoom).toPrecision(2))}×`;
  }

  save() {
    return JSON.stringify(this.#pose);
  }

  /** @param {string} saved */
  restore(saved) {
    this.#pose = JSON.parse(saved);
  }
}
