/** Uploads and downloads. If the server refuses one, it throws an error with the server's message. */
import { route } from "./protocol.js";

/**
 * The limit in TransferHandler.java. It is checked here too, because a browser cannot read an error while it is still
 * sending.
 */
const MAX_UPLOAD_MIB = 64;

/**
 * Opens a pattern or a scene, or adds a pattern centred on a cell. Returns any warnings about the file.
 * @param {Blob} content
 * @param {string} name
 * @param {{ x: string, y: string }} [centre]
 */
export async function upload(content, name, centre) {
  if (content.size > MAX_UPLOAD_MIB * 2 ** 20) {
    throw new Error(`an upload may have at most ${MAX_UPLOAD_MIB} MiB: gzip the file, or start the viewer with it`);
  }
  return (await request({ name, ...centre }, { method: "POST", body: content })).text();
}

/**
 * Returns the current state as a file, with its format's extension and any remark about that format.
 * @param {string} format an extension, or "auto"
 */
export async function download(format) {
  const response = await request({ format }, {});
  return {
    content: await response.blob(),
    extension: response.headers.get("Lockstep-Extension") ?? format,
    note: response.headers.get("Lockstep-Note") ?? "",
  };
}

/**
 * @param {Record<string, string>} query
 * @param {RequestInit} options
 */
async function request(query, options) {
  const response = await fetch(route("state", query), options).catch(() => {
    throw new Error("the viewer cannot be reached");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}
