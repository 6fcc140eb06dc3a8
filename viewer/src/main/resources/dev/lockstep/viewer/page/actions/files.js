/** Opens files that are dropped, chosen or typed, and downloads the state. */

/** @import { Session } from "../session.js" */
/** @import { Library } from "../ui/library.js" */
import { element, html } from "../ui/dom.js";
import { runAction } from "../ui/notices.js";

const PASTED = "pasted text";

/**
 * Opens or pastes the file or the text that was dropped or pasted.
 * @param {Library} library
 * @param {DataTransfer | null} data
 * @param {boolean} paste
 */
export function openTransfer(library, data, paste) {
  const file = data?.files[0];
  return library.openFile(file ?? new Blob([data?.getData("text/plain") ?? ""]), file?.name ?? PASTED, paste);
}

/**
 * Listens for files, and returns the actions of the Files tab.
 * @param {Session} session
 * @param {Library} library
 */
export function fileActions(session, library) {
  const chooser = element("file", HTMLInputElement);
  const typed = () => new Blob([element("pasted", HTMLTextAreaElement).value]);

  chooser.addEventListener("change", () => {
    const file = chooser.files?.[0];
    if (file) runAction(library.openFile(file, file.name, false));
    chooser.value = "";
  });
  addEventListener("dragover", (event) => {
    event.preventDefault();
    html("drop").hidden = false;
  });
  addEventListener("dragleave", () => (html("drop").hidden = true));
  addEventListener("drop", (event) => {
    event.preventDefault();
    html("drop").hidden = true;
    runAction(openTransfer(library, event.dataTransfer, false));
  });

  return {
    menu: () => library.toggle(),
    empty: () => library.startEmpty(),
    "open-file": () => chooser.click(),
    "open-text": () => library.openFile(typed(), PASTED, false),
    "paste-text": () => library.openFile(typed(), PASTED, true),
    download: () => session.save("all"),
  };
}
