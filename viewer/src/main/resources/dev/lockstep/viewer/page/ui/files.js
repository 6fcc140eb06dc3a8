/** Opens files that are pasted, dropped or chosen, and copies the state to the clipboard. */

/** @import { Session } from "../session.js" */
/** @import { Library } from "./library.js" */
import { download, upload } from "../net/transfers.js";
import { element, html } from "./dom.js";
import { isTyping } from "./keys.js";
import { runAction, hideToast, toast } from "./notices.js";

/** A larger population is too much for the clipboard, unless it is copied as macrocell. */
const MAX_COPIED_POPULATION = 5_000_000;

const PASTED = "pasted text";

/**
 * Listens for files and the clipboard, and returns the actions of the Files tab.
 * @param {Session} session
 * @param {Library} library
 */
export function fileActions(session, library) {
  const chooser = element("file", HTMLInputElement);
  const textBox = element("pasted", HTMLTextAreaElement);

  /**
   * @param {Blob} content
   * @param {string} name
   */
  async function open(content, name, adds = false) {
    if (!adds && !(await session.mayDiscard(!/\.toml$/i.test(name)))) return;
    hideToast();
    const warnings = await upload(content, name, adds ? session.centre() : undefined);
    if (warnings) toast(warnings, true);
  }

  /** @param {DataTransfer | null} data */
  function openTransfer(data) {
    const file = data?.files[0];
    runAction(file ? open(file, file.name) : open(new Blob([data?.getData("text/plain") ?? ""]), PASTED));
  }

  async function copy() {
    const { status, format } = session;
    const large = Number(status?.population) > MAX_COPIED_POPULATION;
    if (large && format !== "mc" && !(format === "auto" && status?.engine === "hashlife")) {
      throw new Error("this is too large for the clipboard: download it");
    }
    const { content, note } = await download(large ? "mc" : format);
    const text = await content.text();
    try {
      await navigator.clipboard.writeText(text);
      if (note) toast(`Copied. ${note}`, true);
      else toast(large ? "Copied as macrocell" : "Copied");
    } catch {
      // Browsers deny the clipboard to a page that came from another machine over plain HTTP.
      library.showTab("files");
      textBox.value = text;
      textBox.select();
      toast("The browser withheld the clipboard, so copy the selected text.");
    }
  }

  chooser.addEventListener("change", () => {
    const file = chooser.files?.[0];
    if (file) runAction(open(file, file.name));
    chooser.value = "";
  });
  addEventListener("paste", (event) => {
    if (!isTyping(event)) openTransfer(event.clipboardData);
  });
  addEventListener("copy", (event) => {
    if (!isTyping(event) && !getSelection()?.toString()) runAction(copy());
  });
  addEventListener("dragover", (event) => {
    event.preventDefault();
    html("drop").hidden = false;
  });
  addEventListener("dragleave", () => (html("drop").hidden = true));
  addEventListener("drop", (event) => {
    event.preventDefault();
    html("drop").hidden = true;
    openTransfer(event.dataTransfer);
  });

  return {
    "open-file": () => chooser.click(),
    "open-text": () => open(new Blob([textBox.value]), PASTED),
    "add-text": () => open(new Blob([textBox.value]), PASTED, true),
    download: () => session.save(),
    copy,
  };
}
