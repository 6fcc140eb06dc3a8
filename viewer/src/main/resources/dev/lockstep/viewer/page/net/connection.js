/** @import { Frame, Hello, Incoming, Status, View } from "./protocol.js" */
import { decodeFrame, route, UnsavedWorkError } from "./protocol.js";
import { abortTransfers } from "./transfers.js";
import { Watchdog } from "./watchdog.js";

const FIRST_RETRY_MS = 200;
const MAX_RETRY_MS = 3000;

/** The page stops trying to reconnect after this long, until the user asks it to. */
const GIVE_UP_MS = 30_000;

const CANCELLABLE = /^(step|back|goto|reset|undo|redo|stepPaste|rewindPaste)$/;

const NO_CONNECTION = "There is no connection to the viewer. Try again when it is back.";

/** @typedef {"up" | "stalled" | "lost" | "gone"} LinkState */

/**
 * @typedef {object} Listener
 * @property {(hello: Hello) => void} hello
 * @property {(status: Status) => void} status
 * @property {(frame: Frame, acknowledge: () => void) => void} frame more frames come only after `acknowledge`
 * @property {(cause: string) => void} problem
 * @property {(state: LinkState, reason: string) => void} link
 * @property {() => void} quit
 */

/** The WebSocket to the server. If it drops or stalls, it reconnects and repeats the commands that had no reply. */
export class Connection {
  /** A random name for this page, by which the server tells a repeated command from another page's command. */
  #name = crypto.getRandomValues(new Uint32Array(2)).join("-");
  #listener;
  #watchdog = new Watchdog({
    ask: () => this.#send({ type: "ping" }),
    stalled: () => this.#state === "up" && this.#setState("stalled"),
    dead: () => this.#lose(""),
  });
  #socket;
  /** @type {LinkState} */
  #state = "up";
  #lastId = 0;
  #retryMs = FIRST_RETRY_MS;
  #lostAt = 0;
  #view = "";
  /** @type {Map<number, { message: { type: string }, repeats: boolean, resolve: (value: void) => void, reject: (error: Error) => void }>} */
  #unanswered = new Map();

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    this.#socket = this.#connect();
    addEventListener("online", () => this.retry());
  }

  /**
   * Sends a command. The status that shows its effect arrives before the promise settles.
   * @param {string} type
   * @param {object} [fields]
   * @returns {Promise<void>}
   */
  command(type, fields) {
    return this.#sendCommand(type, fields, true);
  }

  /**
   * As `command`, for one that must not be executed later. It fails if there is no connection, or if the connection
   * drops before the reply.
   * @param {string} type
   * @param {object} [fields]
   */
  commandNow(type, fields) {
    return this.isUp ? this.#sendCommand(type, fields, false) : Promise.reject(new Error(NO_CONNECTION));
  }

  /**
   * @param {string} type
   * @param {object | undefined} fields
   * @param {boolean} repeats
   * @returns {Promise<void>}
   */
  #sendCommand(type, fields, repeats) {
    const message = { ...fields, type, id: ++this.#lastId };
    return new Promise((resolve, reject) => {
      this.#unanswered.set(message.id, { message, repeats, resolve, reject });
      this.#send(message);
    });
  }

  /** Whether the server may be at work on a command that can be cancelled. */
  get isComputing() {
    return this.isUp && [...this.#unanswered.values()].some(({ message }) => CANCELLABLE.test(message.type));
  }

  get isUp() {
    return this.#state === "up" && this.#socket.readyState === WebSocket.OPEN;
  }

  /** Whether some `command` is still waiting for its reply. */
  get isBusy() {
    return [...this.#unanswered.values()].some(({ repeats }) => repeats);
  }

  cancel() {
    this.#send({ type: "cancel" });
  }

  /** @param {View} view */
  requestView(view) {
    const text = JSON.stringify({ ...view, type: "view" });
    if (text !== this.#view && this.#socket.readyState === WebSocket.OPEN) this.#socket.send(text);
    this.#view = text;
  }

  /** Tries again after the page has given up. */
  retry() {
    if (this.#state !== "gone") return;
    this.#lostAt = Date.now();
    this.#setState("lost");
    this.#socket = this.#connect();
  }

  /** @param {object} message */
  #send(message, socket = this.#socket) {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  }

  #connect() {
    const address = route("socket", { page: this.#name });
    address.protocol = address.protocol.replace("http", "ws");
    const socket = new WebSocket(address);
    socket.binaryType = "arraybuffer";
    let decoded = Promise.resolve();
    socket.onopen = () => {
      if (this.#view) socket.send(this.#view);
      for (const { message } of this.#unanswered.values()) this.#send(message);
    };
    socket.onmessage = ({ data }) => {
      if (typeof data === "string") {
        this.#receive(JSON.parse(data));
        return;
      }
      const arrivedAt = performance.now();
      const acknowledge = () => this.#send({ type: "ack", displayMillis: performance.now() - arrivedAt }, socket);
      decoded = decoded
        .then(() => decodeFrame(data))
        .then((frame) => this.#listener.frame(frame, acknowledge))
        .catch(() => socket.close());
    };
    socket.onclose = ({ reason }) => this.#lose(reason);
    this.#watchdog.start();
    return socket;
  }

  /** Stops listening to the socket. One that has stalled would never report that it has closed. */
  #abandon() {
    this.#watchdog.stop();
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
  }

  /** @param {string} reason */
  #lose(reason) {
    this.#abandon();
    abortTransfers();
    for (const [id, { repeats, reject }] of this.#unanswered) {
      if (repeats) continue;
      this.#unanswered.delete(id);
      reject(new Error(NO_CONNECTION));
    }
    if (this.#state !== "lost") this.#lostAt = Date.now();
    const givesUp = Date.now() - this.#lostAt > GIVE_UP_MS;
    this.#setState(givesUp ? "gone" : "lost", reason);
    if (!givesUp) setTimeout(() => (this.#socket = this.#connect()), this.#retryMs);
    this.#retryMs = Math.min(2 * this.#retryMs, MAX_RETRY_MS);
  }

  /** @param {LinkState} state */
  #setState(state, reason = "") {
    if (state !== "up" || this.#state !== "up") this.#listener.link(state, reason);
    this.#state = state;
  }

  /** @param {Incoming} message */
  #receive(message) {
    if (message.type === "hello" || message.type === "pong") {
      this.#retryMs = FIRST_RETRY_MS;
      this.#watchdog.answered();
      this.#setState("up");
    }
    switch (message.type) {
      case "hello":
        this.#listener.hello(message);
        break;
      case "status":
        this.#listener.status(message);
        break;
      case "reply": {
        const command = this.#unanswered.get(message.id);
        this.#unanswered.delete(message.id);
        if (message.error) command?.reject(new (message.unsaved ? UnsavedWorkError : Error)(message.error));
        else command?.resolve();
        break;
      }
      case "problem":
        this.#listener.problem(message.error);
        break;
      case "quit":
        this.#abandon();
        this.#listener.quit();
        break;
    }
  }
}
