/** Joins the page's parts. The server holds all the state but the camera and the tool. */
import { chooseColours, mainActions, takePen } from "./actions.js";
import { Link } from "./net/link.js";
import { Session } from "./session.js";
import { Gestures } from "./stage/gestures.js";
import { Pen } from "./stage/pen.js";
import { Screen } from "./stage/screen.js";
import { element, write } from "./ui/dom.js";
import { fileActions } from "./ui/files.js";
import { meterFrames, showStatus } from "./ui/gauges.js";
import { listenToControls } from "./ui/keys.js";
import { Library } from "./ui/library.js";
import { attend, showEnded, showOffline, toast } from "./ui/notices.js";

const canvas = element("screen", HTMLCanvasElement);

const screen = new Screen(canvas, (view) => {
  link.look(view);
  write("scale", screen.camera.scale());
});

const link = new Link({
  hello: (hello) => library.stock(hello),
  status(status) {
    session.status = status;
    library.update(status);
    showStatus(status, (colouring) => attend(chooseColours(session, colouring)));
    // A first look is fitted round the gauges, so they are filled in before it.
    screen.update(status);
  },
  frame: (frame, shown) => screen.receive(frame, shown),
  problem: (cause) => toast(cause, true),
  offline: showOffline,
  quit: showEnded,
});

const session = new Session(link, screen);
const library = new Library(session);
const pen = new Pen(screen.plane, (edit) => attend(link.command("edit", edit)));

/** @type {Record<string, () => unknown>} */
const actions = { ...mainActions(session, screen, pen, library), ...fileActions(session, library) };

listenToControls((action) => attend(actions[action]()));
new Gestures(canvas, screen, pen, () => takePen(session, screen, pen));
meterFrames(() => screen.painted);
