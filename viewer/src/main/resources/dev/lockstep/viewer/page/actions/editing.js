/** The actions that choose tools, and work on the selection or the paste. */

/** @import { Editor } from "../edit/editor.js" */
/** @import { EditTools } from "../edit/tools.js" */
/** @import { Session } from "../session.js" */
/** @import { SoupForm } from "../ui/soup-form.js" */
/** @import { StateList } from "../ui/state-list.js" */
import { CENTRE } from "../edit/editor.js";
import { toast } from "../ui/notices.js";

const PASTE_MODES = ["or", "xor", "copy"];

/**
 * @param {Session} session
 * @param {Editor} editor
 * @param {EditTools} tools
 * @param {{ stateList: StateList, soupForm: SoupForm }} settings
 * @returns {Record<string, () => unknown>}
 */
export function editingActions(session, editor, tools, { stateList, soupForm }) {
  /** @param {string} how */
  const turn = (how) => session.command(editor.isPasting ? "turnPaste" : "turn", { turn: how });

  /** @param {string} mode */
  function choosePasteMode(mode) {
    editor.pasteMode = mode;
    editor.moveCursor(editor.cursor, editor.marksCursor);
    if (!editor.isPasting) toast(`Pasting by ${mode}`);
  }

  return {
    pan: () => editor.choose("pan"),
    draw: () => editor.choose("draw"),
    erase: () => editor.choose("erase"),
    line: () => editor.choose("line"),
    select: () => editor.choose("select"),
    act: () => tools.act(),
    flip() {
      if (editor.isPasting) return turn("left_right");
      if (editor.tool === "pan") void editor.choose("draw");
      editor.moveCursor(CENTRE, true);
      return tools.flip();
    },
    "next-state": () => stateList.chooseNext(1),
    "previous-state": () => stateList.chooseNext(-1),
    "select-all": () => session.command("selectAll"),
    shrink: () => session.command("shrink"),
    deselect: () => editor.select(null),
    move: () => editor.liftByMiddle(),
    clear: () => session.command("clear"),
    "clear-outside": () => session.command("clearOutside"),
    fill: () => session.command("fill", { density: soupForm.density, state: stateList.chosen }),
    clockwise: () => turn("clockwise"),
    anticlockwise: () => turn("anticlockwise"),
    "left-right": () => turn("left_right"),
    "top-bottom": () => turn("top_bottom"),
    "save-selection": () => session.save("selection"),
    "cancel-paste": () => editor.cancelPaste(),
    "paste-mode": () => choosePasteMode(PASTE_MODES[(PASTE_MODES.indexOf(editor.pasteMode) + 1) % PASTE_MODES.length]),
    ...Object.fromEntries(PASTE_MODES.map((mode) => [`paste-${mode}`, () => choosePasteMode(mode)])),
  };
}
