import { runAction } from "../ui/notices.js";

/**
 * Runs the user's actions in order. What a key does depends on the selection and the paste, so after an action whose effect on those
 * only the server knows, the next ones wait for its reply.
 */
export class ActionQueue {
  /** @type {(() => unknown)[]} */
  #waiting = [];
  #held = false;

  get isHeld() {
    return this.#held;
  }

  /**
   * @param {() => unknown} action
   * @param {() => boolean} [holds] is asked just before the action runs, and says whether later actions wait for it
   */
  run(action, holds = () => false) {
    this.#waiting.push(() => {
      this.#held = holds();
      const done = runAction(action());
      if (this.#held) void done.then(() => this.#release());
    });
    this.#drain();
  }

  /** Drops the actions that have not begun. */
  clear() {
    this.#waiting = [];
  }

  #release() {
    this.#held = false;
    this.#drain();
  }

  #drain() {
    while (!this.#held && this.#waiting.length > 0) this.#waiting.shift()?.();
  }
}
