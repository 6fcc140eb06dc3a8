/** @import { Frame, Hello, Incoming, Status, View } from "./protocol.js" */
import { decodeFrame, route } from "./protocol.js";

const FIRST_RETRY_MS = 200;
const MAX_RETRY_MS = 3000;

const NO_CONNECTION = "There is no connection to the viewer. Try again when it is back.";

/**
 * @typedef {object} Listener
 * @property {(hello: Hello) => void} hello
 * @property {(status: Status) => void} status
 * @property {(frame: Frame, acknowledge: () => void) => void} frame more frames come only after `acknowledge`
 * @property {(cause: string) => void} problem
 * @property {(reason: string | null) => void} offline null when the connection is back
 * @property {() => void} quit
 */

/** The WebSocket to the server. If it drops, it reconnects and repeats the commands that had no reply. */
export class Connection {
  /** A random name for this page, by which the server tells a repeated command from another page's command. */
  #name = crypto.getRandomValues(new Uint32Array(2)).join("-");
  #listener;
  #socket;
  #lastId = 0;
  #retryMs = FIRST_RETRY_MS;
  #ended = false;
  #view = "";
  /** @type {Map<number, { text: string, repeats: boolean, resolve: (value: void) => void, reject: (error: Error) => void }>} */
  #unanswered = new Map();

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    this.#socket = this.#connect();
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
   */
  commandNow(type) {
    if (this.#socket.readyState !== WebSocket.OPEN) return Promise.reject(new Error(NO_CONNECTION));
    return this.#sendCommand(type, undefined, false);
  }

  /**
   * @param {string} type
   * @param {object | undefined} fields
   * @param {boolean} repeats
   * @returns {Promise<void>}
   */
  #sendCommand(type, fields, repeats) {
    const id = ++this.#lastId;
    const text = JSON.stringify({ ...fields, type, id });
    return new Promise((resolve, reject) => {
      this.#unanswered.set(id, { text, repeats, resolve, reject });
      send(this.#socket, text);
    });
  }

  /** Whether some `command` is still waiting for its reply. */
  get isBusy() {
    return [...this.#unanswered.values()].some(({ repeats }) => repeats);
  }

  /** @param {View} view */
  requestView(view) {
    const text = JSON.stringify({ ...view, type: "view" });
    if (text !== this.#view) {
      this.#view = text;
      send(this.#socket, text);
    }
  }

  #connect() {
    const address = route("socket", { page: this.#name });
    address.protocol = address.protocol.replace("http", "ws");
    const socket = new WebSocket(address);
    socket.binaryType = "arraybuffer";
    let decoded = Promise.resolve();
    socket.onopen = () => {
      if (this.#view) socket.send(this.#view);
      for (const { text } of this.#unanswered.values()) socket.send(text);
    };
    socket.onmessage = ({ data }) => {
      if (typeof data === "string") {
        this.#receive(JSON.parse(data));
        return;
      }
      const arrivedAt = performance.now();
      const acknowledge = () =>
        send(socket, JSON.stringify({ type: "ack", displayMillis: performance.now() - arrivedAt }));
      decoded = decoded
        .then(() => decodeFrame(data))
        .then((frame) => this.#listener.frame(frame, acknowledge))
        .catch(() => socket.close());
    };
    socket.onclose = ({ reason }) => {
      if (this.#ended) return;
      for (const [id, { repeats, reject }] of this.#unanswered) {
        if (repeats) continue;
        this.#unanswered.delete(id);
        reject(new Error(NO_CONNECTION));
      }
      this.#listener.offline(reason);
      setTimeout(() => (this.#socket = this.#connect()), this.#retryMs);
      this.#retryMs = Math.min(2 * this.#retryMs, MAX_RETRY_MS);
    };
    return socket;
  }

  /** @param {Incoming} message */
  #receive(message) {
    switch (message.type) {
      case "hello":
        this.#retryMs = FIRST_RETRY_MS;
        this.#listener.offline(null);
        this.#listener.hello(message);
        break;
      case "status":
        this.#listener.status(message);
        break;
      case "reply": {
        const command = this.#unanswered.get(message.id);
        this.#unanswered.delete(message.id);
        if (message.error) command?.reject(new Error(message.error));
        else command?.resolve();
        break;
      }
      case "problem":
        this.#listener.problem(message.error);
        break;
      case "quit":
        this.#ended = true;
        this.#listener.quit();
        break;
    }
  }
}

/**
 * @param {WebSocket} socket
 * @param {string} text
 */
function send(socket, text) {
  if (socket.readyState === WebSocket.OPEN) socket.send(text);
}
