/** Creates the page's parts and connects them. The server holds all state except the camera, the tool and the cursor. */
import { clipboardActions } from "./actions/clipboard.js";
import { editingActions } from "./actions/editing.js";
import { fileActions } from "./actions/files.js";
import { chooseColours, lookingActions } from "./actions/looking.js";
import { playingActions } from "./actions/playing.js";
import { ActionQueue } from "./actions/queue.js";
import { CanvasView } from "./canvas/canvas-view.js";
import { Gestures } from "./canvas/gestures.js";
import { Editor } from "./edit/editor.js";
import { EditOverlay } from "./edit/overlay.js";
import { EditTools } from "./edit/tools.js";
import { Connection } from "./net/connection.js";
import { Session } from "./session.js";
import { element, setText } from "./ui/dom.js";
import { showEditing } from "./ui/edit-bar.js";
import { listenToControls } from "./ui/keys.js";
import { labelControls } from "./ui/labels.js";
import { Library } from "./ui/library.js";
import { hideError, isWorking, runAction, showEnded, showLink, toast } from "./ui/notices.js";
import { Plot } from "./ui/plot.js";
import { reportActions } from "./ui/reports.js";
import { StateList } from "./ui/state-list.js";
import { showStatus, startFrameRateMeter } from "./ui/status-panel.js";

labelControls();

const canvas = element("canvas", HTMLCanvasElement);

const canvasView = new CanvasView(canvas, {
  view(view) {
    connection.requestView(view);
    setText("scale", canvasView.camera.scale());
  },
  paintOver(painter, background) {
    overlay.paint(painter, background);
    showEditing(editor, painter.status, overlay.selection);
  },
});

const connection = new Connection({
  hello: (hello) => library.populate(hello),
  status(status) {
    if (status.epoch !== session.status?.epoch) {
      hideError();
      editor.anchor = null;
    }
    session.status = status;
    library.update(status);
    stateList.update(status.states ?? []);
    showStatus(status, (colouring) => runAction(chooseColours(session, colouring)));
    // The status panel is filled in first, because the camera's starting position keeps clear of it.
    canvasView.update(status);
  },
  frame: (frame, acknowledge) => canvasView.receive(frame, acknowledge),
  problem: (cause) => toast(cause, "error"),
  link: showLink,
  quit: showEnded,
});

const session = new Session(connection);
const stateList = new StateList();
const editor = new Editor(session, canvasView);
const tools = new EditTools(editor, session, canvasView, stateList);
const overlay = new EditOverlay(editor, tools, () => canvasView.redraw());
const library = new Library(session, editor, canvasView);
const plot = new Plot(session, editor);

const queue = new ActionQueue();

/** The page cannot foresee what these do to the selection or the tool, unless they work on a paste. */
const UNFORESEEABLE = /^(select-all|shrink|(anti)?clockwise|left-right|top-bottom|undo|redo|empty|paste-text)$/;

function cancel() {
  queue.clear();
  session.cancel();
}

/** Returns the action that ends the most recent of the things that are open, if there is one. */
function closer() {
  if (editor.isPasting) return () => editor.cancelPaste();
  if (editor.anchor) return () => editor.choose(editor.tool);
  if (library.isOpen) return () => library.toggle();
  if (editor.selection) return () => editor.select(null);
  return session.status?.target ? () => session.command("pause") : undefined;
}

/** Esc quits only if there is nothing to cancel or close. */
function escape() {
  if (isWorking()) return cancel();
  const isIdle = !queue.isHeld && !connection.isComputing;
  if (!isIdle && !closer()) session.cancel();
  return queue.run(() => (closer() ?? (isIdle ? actions.quit : undefined))?.());
}

/** @type {Record<string, () => unknown>} */
const lifeActions = {
  ...editingActions(session, editor, tools, { stateList, soupForm: library.soupForm }),
  ...reportActions(session, editor),
  ...clipboardActions(session, editor, library, queue),
  plot: () => plot.open(),
};

/** @type {Record<string, () => unknown>} */
const actions = {
  ...playingActions(session, canvasView, editor),
  ...lookingActions(session, canvasView, editor),
  ...fileActions(session, library),
  "copy-all": lifeActions["copy-all"],
  quit: () => session.commandGuarded("quit"),
};

/** @type {Record<string, () => unknown>} These do not wait for earlier actions. */
const immediate = { escape, cancel, reconnect: () => connection.retry(), in: actions.in, out: actions.out };

listenToControls((name, isRepeat) => {
  if (name in immediate) immediate[name]();
  else if (!isRepeat || !queue.isHeld) {
    const action = () => (actions[name] ?? (editor.isLife ? lifeActions[name] : undefined))?.();
    queue.run(action, () => (editor.isPasting ? name === "act" : UNFORESEEABLE.test(name)));
  }
});
// Commands that have not reached the server would be lost with the page.
addEventListener("beforeunload", (event) => session.isBusy && event.preventDefault());
// The page says that it is waiting, if the server is in the middle of a long command.
runAction(session.command("sync"));
addEventListener("input", hideError);
new Gestures(canvas, canvasView, tools);
startFrameRateMeter(() => canvasView.painted);
