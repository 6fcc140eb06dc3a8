/** Uploads and downloads. Each throws the server's own words if it is refused. */
import { route } from "./protocol.js";

/** As in Transfers.java. A browser cannot read a refusal that comes while it is still sending. */
const MAX_UPLOAD_MIB = 64;

/**
 * Opens a pattern or a scene, or adds a pattern around a cell. Returns the reader's warnings.
 * @param {Blob} content
 * @param {string} name
 * @param {{ x: string, y: string }} [centre]
 */
export async function upload(content, name, centre) {
  if (content.size > MAX_UPLOAD_MIB * 2 ** 20) {
    throw new Error(`an upload may have at most ${MAX_UPLOAD_MIB} MiB: gzip the file, or name it on the command line`);
  }
  return (await request({ name, ...centre }, { method: "POST", body: content })).text();
}

/**
 * Returns the state, the format that it is in, and what there is to say about that.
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
