/** Connects the server's clipboard to the system's. */

/** @import { Editor } from "../edit/editor.js" */
/** @import { Session } from "../session.js" */
/** @import { Library } from "../ui/library.js" */
/** @import { ActionQueue } from "./queue.js" */
import { download } from "../net/transfers.js";
import { element } from "../ui/dom.js";
import { isTyping } from "../ui/keys.js";
import { toast, warn } from "../ui/notices.js";
import { fileOf } from "./files.js";

/** A larger population is too much for the system's clipboard, unless it is copied as macrocell. */
const MAX_COPIED_POPULATION = 5_000_000;

/** This stands for the server's clipboard until its text has arrived, and for good if that is too large. */
const PLACEHOLDER = "(cells that were copied in Lockstep's viewer)";

/**
 * Listens for the clipboard's keys, and returns the actions of its buttons.
 * @param {Session} session
 * @param {Editor} editor
 * @param {Library} library
 * @param {ActionQueue} queue
 */
export function clipboardActions(session, editor, library, queue) {
  /** The text of the selection that was copied last. When it is pasted, the server's copy is used, which has the margins too. */
  let copiedText = PLACEHOLDER;

  async function copyAll() {
    const { status, format } = session;
    const large = Number(status?.population) > MAX_COPIED_POPULATION;
    if (large && format !== "mc" && !(format === "auto" && status?.engine === "hashlife")) {
      throw new Error("this is too large for the clipboard: download it");
    }
    await (editor.isLife ? session.command("copyAll") : session.settle());
    const { content, note, receipt } = await download("all", large ? "mc" : format);
    const text = await content.text();
    if (await write(text)) {
      if (note) warn(`Copied. ${note}`);
      else toast(large ? "Copied as macrocell" : "Copied");
      await session.confirmSaved(receipt);
      return;
    }
    const textBox = element("pasted", HTMLTextAreaElement);
    library.showTab("files");
    textBox.value = text;
    textBox.select();
    toast("The browser withheld the clipboard, so copy the selected text.");
  }

  /** @param {"copy" | "cut"} type */
  async function copySelection(type) {
    await session.command(type);
    const fits = Number(session.status?.copied) <= MAX_COPIED_POPULATION;
    const text = fits ? await (await download("clipboard", "auto")).content.text() : PLACEHOLDER;
    copiedText = text;
    toast((await write(text)) && fits ? "Copied" : "Copied, for pasting in this viewer only");
  }

  const copy = () => (editor.selection ? copySelection("copy") : copyAll());
  const cut = () => copySelection("cut");
  const paste = () => editor.beginPaste("paste");

  for (const [type, action] of Object.entries({ copy, cut })) {
    document.addEventListener(type, (event) => {
      if (!isForCanvas() || getSelection()?.toString()) return;
      if ((editor.selection || queue.isHeld) && event instanceof ClipboardEvent) {
        event.clipboardData?.setData("text/plain", PLACEHOLDER);
        event.preventDefault();
      }
      if (editor.isLife || type === "copy") queue.run(action);
    });
  }
  document.addEventListener("paste", (event) => {
    if (!isForCanvas()) return;
    const text = event.clipboardData?.getData("text/plain").replaceAll("\r", "");
    const { content, name } = fileOf(event.clipboardData);
    const isOwn = () => editor.isLife && (text === PLACEHOLDER || (text === copiedText && session.status?.copied));
    queue.run(
      () => (isOwn() ? paste() : library.openFile(content, name, editor.isEditing)),
      () => !isOwn() && editor.isEditing,
    );
  });

  return { copy, cut, paste, "copy-all": copyAll };
}

function isForCanvas() {
  return !isTyping({ target: document.activeElement }) && !document.querySelector("dialog[open]");
}

/**
 * Returns whether the text could be written. Browsers deny the clipboard to a page that came from another machine over plain HTTP.
 * @param {string} text
 */
async function write(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
