/** Creates the page's parts and connects them. The server holds all state except the camera and the tool. */
import { chooseColours, mainActions, beginStroke } from "./actions.js";
import { Connection } from "./net/connection.js";
import { Session } from "./session.js";
import { Gestures } from "./canvas/gestures.js";
import { DrawTool } from "./canvas/draw-tool.js";
import { CanvasView } from "./canvas/canvas-view.js";
import { element, setText } from "./ui/dom.js";
import { fileActions } from "./ui/files.js";
import { startFrameRateMeter, showStatus } from "./ui/status-panel.js";
import { StateList } from "./ui/state-list.js";
import { listenToControls } from "./ui/keys.js";
import { Library } from "./ui/library.js";
import { runAction, showEnded, showOffline, toast } from "./ui/notices.js";

const canvas = element("canvas", HTMLCanvasElement);

const canvasView = new CanvasView(canvas, (view) => {
  connection.requestView(view);
  setText("scale", canvasView.camera.scale());
});

const connection = new Connection({
  hello: (hello) => library.populate(hello),
  status(status) {
    session.status = status;
    library.update(status);
    stateList.update(status.states ?? []);
    showStatus(status, (colouring) => runAction(chooseColours(session, colouring)));
    // The status panel is filled in first, because the camera's starting position keeps clear of it.
    canvasView.update(status);
  },
  frame: (frame, acknowledge) => canvasView.receive(frame, acknowledge),
  problem: (cause) => toast(cause, true),
  offline: showOffline,
  quit: showEnded,
});

const session = new Session(connection, canvasView);
const library = new Library(session);
const stateList = new StateList();
const drawTool = new DrawTool(canvasView.lifeCamera, stateList, (edit) => runAction(connection.command("edit", edit)));

/** @type {Record<string, () => unknown>} */
const actions = { ...mainActions(session, canvasView, drawTool, library), ...fileActions(session, library) };

listenToControls((action) => runAction(actions[action]()));
new Gestures(canvas, canvasView, drawTool, () => beginStroke(session, canvasView, drawTool));
startFrameRateMeter(() => canvasView.painted);
