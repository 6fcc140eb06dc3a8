/** Uploads, downloads and queries. If the server refuses one, it throws an error with the server's message. */
import { route, UnsavedWorkError } from "./protocol.js";

/**
 * The limit in TransferHandler.java. It is checked here too, because a browser cannot read an error while it is still
 * sending.
 */
const MAX_UPLOAD_MIB = 64;

const CONFLICT = 409;

let transfers = new AbortController();

/** Fails the transfers that are under way, which would wait for ever on a stalled connection. */
export function abortTransfers() {
  transfers.abort(new Error("the connection to the viewer was lost"));
  transfers = new AbortController();
}

/**
 * Opens a file, or begins to paste it. Returns any warnings about the file.
 * @param {Blob | null} content null for the file of this name in the server's library
 * @param {string} name
 * @param {{ paste: boolean, discard: boolean }} flags
 */
export async function upload(content, name, { paste, discard }) {
  if (content && content.size > MAX_UPLOAD_MIB * 2 ** 20) {
    throw new Error(`an upload may have at most ${MAX_UPLOAD_MIB} MiB: gzip the file, or start the viewer with it`);
  }
  const fields = { name, ...(paste && { paste: "1" }), ...(discard && { discard: "1" }) };
  return (await request(content ? "state" : "library", fields, { method: "POST", body: content })).text();
}

/**
 * Returns some of the state as a file, with its format's extension, any remark about that format, and the receipt
 * by which the server can be told that the file was saved.
 * @param {"all" | "selection" | "clipboard" | "unsaved"} part
 * @param {string} format an extension, or "auto"
 */
export async function download(part, format) {
  const response = await request("state", { part, format }, {});
  return {
    content: await response.blob(),
    extension: response.headers.get("Lockstep-Extension") ?? format,
    receipt: response.headers.get("Lockstep-Receipt") ?? "",
    note: response.headers.get("Lockstep-Note") ?? "",
  };
}

/**
 * Asks the server something that changes nothing.
 * @param {string} type
 * @param {object} [fields]
 */
export function query(type, fields) {
  return request("query", { request: JSON.stringify({ ...fields, type }) }, {});
}

/**
 * @param {string} name
 * @param {Record<string, string>} fields
 * @param {RequestInit} options
 */
async function request(name, fields, options) {
  const response = await fetch(route(name, fields), { ...options, signal: transfers.signal }).catch(() => {
    throw new Error("the viewer cannot be reached");
  });
  if (!response.ok) throw new (response.status === CONFLICT ? UnsavedWorkError : Error)(await response.text());
  return response;
}
