/** Opens files that are dropped, chosen or typed, and downloads the state. */

/** @import { Session } from "../session.js" */
/** @import { Library } from "../ui/library.js" */
import { element, html } from "../ui/dom.js";
import { runAction } from "../ui/notices.js";

const PASTED = "pasted text";

/**
 * Returns the file or the text that was dropped or pasted.
 * @param {DataTransfer | null} data
 */
export function fileOf(data) {
  const file = data?.files[0];
  return { content: file ?? new Blob([data?.getData("text/plain") ?? ""]), name: file?.name ?? PASTED };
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
    const { content, name } = fileOf(event.dataTransfer);
    runAction(library.openFile(content, name, false));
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
