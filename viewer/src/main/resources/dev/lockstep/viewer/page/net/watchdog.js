const CHECK_MS = 1000;

/** The page says that the viewer is not answering after this long. */
const STALLED_MS = 5000;

/** A connection is given up after this long. It doubles each time, because one frame can block a very slow link for longer. */
const FIRST_DEAD_MS = 15_000;
const MAX_DEAD_MS = 60_000;

/** Notices a connection that has stopped carrying data without closing, by asking the server to answer. */
export class Watchdog {
  /** @type {number | null} */
  #askedAt = null;
  #deadMs = FIRST_DEAD_MS;
  #timer = 0;
  #listener;

  /** @param {{ ask: () => void, stalled: () => void, dead: () => void }} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  /** Begins to watch a new connection, whose first answer is the server's greeting. */
  start() {
    this.#askedAt = Date.now();
    this.#timer = setInterval(() => this.#check(), CHECK_MS);
  }

  stop() {
    clearInterval(this.#timer);
  }

  answered() {
    this.#askedAt = null;
  }

  #check() {
    if (this.#askedAt === null) {
      this.#askedAt = Date.now();
      this.#listener.ask();
    } else if (Date.now() - this.#askedAt > this.#deadMs) {
      this.#deadMs = Math.min(2 * this.#deadMs, MAX_DEAD_MS);
      this.#listener.dead();
    } else if (Date.now() - this.#askedAt > STALLED_MS) {
      this.#listener.stalled();
    }
  }
}
