package dev.lockstep.viewer.life.edit;

import dev.lockstep.life.Engine;
import dev.lockstep.life.Pattern;
import dev.lockstep.life.Rule;
import dev.lockstep.life.UniverseOptions;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.viewer.life.history.UndoableUniverse;
import dev.lockstep.viewer.playback.Seeds;
import dev.lockstep.viewer.protocol.Message;
import dev.lockstep.viewer.protocol.RequestException;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Executes the page's editing commands, and holds the clipboard and the paste that is under way. All pages share those. */
public final class Editor {
    private final UndoableUniverse undoable;
    private final SelectionEditor selection;
    private @Nullable Clip clipboard;
    private @Nullable Paste paste;

    /** Counts the changes of the paste's cells, so that the page knows when its preview is out of date. */
    private int pasteRevision;

    public Editor(UndoableUniverse undoable) {
        this.undoable = undoable;
        selection = new SelectionEditor(undoable);
    }

    private Rule plane() {
        return undoable.universe().rule().withGrid("");
    }

    /** Executes a command, and returns whether playback should pause. */
    public boolean execute(Message command, Monitor monitor) {
        switch (command.type()) {
            case "select" -> selection.select(Boxes.read(command));
            case "selectAll" -> selection.selectAll();
            case "deselect" -> undoable.select(null);
            case "shrink" -> selection.shrink();
            case "copy" -> clipboard = selection.selected();
            case "copyAll" -> copyAll();
            case "paste" -> begin(clipboard(), "the clipboard", false);
            case "cancelPaste" -> paste = null;
            case "turnPaste" -> changedPaste().turn(command.choice("turn", Turn.class));
            case "stepPaste" -> changedPaste().advance(command.count("by"), stepOptions(), monitor);
            case "rewindPaste" -> changedPaste().rewind(command.count("by"), stepOptions(), monitor);
            default -> {
                edit(command);
                return true;
            }
        }
        return false;
    }

    private void edit(Message command) {
        Rule rule = undoable.universe().rule();
        switch (command.type()) {
            case "edit" -> undoable.edit(Strokes.stroke(command, rule), undoable.selection(), command.text("stroke"));
            case "flip" ->
                undoable.edit(Strokes.flip(command, undoable.universe()), undoable.selection(), new Object());
            case "cut" -> clipboard = selection.clear();
            case "clear" -> selection.clear();
            case "clearOutside" -> selection.clearOutside();
            case "fill" -> selection.fill(command.number("density"), Strokes.state(command, rule), Seeds.draw());
            case "turn" -> selection.turn(command.choice("turn", Turn.class));
            case "lift" -> lift(command.bigInteger("x"), command.bigInteger("y"));
            case "put" ->
                put(command.bigInteger("x"), command.bigInteger("y"), command.choice("mode", PasteMode.class));
            default -> throw new RequestException("Life has no command '" + command.type() + "'");
        }
    }

    private void copyAll() {
        Pattern cells = undoable.universe().snapshot();
        clipboard = cells.box().map(box -> Clip.of(cells, box)).orElse(null);
    }

    private UniverseOptions stepOptions() {
        return undoable.universe().options().withEngine(Engine.AUTO).withPlannedGenerations(0);
    }

    /**
     * Begins to paste a pattern.
     *
     * @param repeats whether it is a stamp, which can be put down many times
     */
    public void paste(Pattern pattern, String name, boolean repeats) {
        begin(Clip.of(pattern), name, repeats);
    }

    private void begin(Clip clip, String name, boolean repeats) {
        Rule own = clip.cells().rule();
        Rule rule = plane();
        String note = own.equals(rule)
                ? ""
                : name + " is for the rule " + own + ", but is pasted under "
                        + (own.name().equals(rule.name()) ? "another rule of that name" : rule);
        paste = new Paste(new Clip(clip.cells().withRule(rule), clip.box()).centred(), null, repeats, note);
        pasteRevision++;
    }

    /** Begins to move the selection, which the pointer holds by the cell (x, y). */
    private void lift(BigInteger x, BigInteger y) {
        Clip selected = selection.selected();
        // Triangles can move only by an even x + y, so an odd cell is held by its right-hand neighbour, as in put.
        BigInteger held = selected.allowedX(x, y);
        paste = new Paste(
                selected.shift(held.negate(), y.negate()), new Paste.Origin(undoable.version(), selected), false, "");
        pasteRevision++;
    }

    private void put(BigInteger x, BigInteger y, PasteMode mode) {
        Paste current = requirePaste();
        Clip placed = current.clip().shift(x, y);
        Paste.Origin origin = current.origin();
        if (origin == null) {
            selection.put(placed, mode, null, undoable.selection());
        } else if (!placed.equals(origin.clip())) {
            selection.put(placed, mode, origin.clip(), placed.box());
        }
        paste = current.repeats() ? current : null;
    }

    /** Returns the paste. It ends if the rule has changed, or if the cells that it moves may have. */
    private @Nullable Paste currentPaste() {
        if (paste != null) {
            Paste.Origin origin = paste.origin();
            if ((origin != null && !origin.version().equals(undoable.version()))
                    || !paste.clip().cells().rule().equals(plane())) {
                paste = null;
            }
        }
        return paste;
    }

    private Paste requirePaste() {
        Paste current = currentPaste();
        if (current == null) {
            throw new RequestException("nothing is being pasted");
        }
        return current;
    }

    private Paste changedPaste() {
        pasteRevision++;
        return requirePaste();
    }

    private Clip clipboard() {
        if (clipboard == null) {
            throw new RequestException("nothing has been copied in this viewer");
        }
        return clipboard;
    }

    public Pattern selectedCells() {
        return selection.selected().cells();
    }

    public Pattern copiedCells() {
        return clipboard().cells();
    }

    /** Returns the cells of the paste, in which (0, 0) is the cell under the pointer. */
    public Pattern pastedCells() {
        return requirePaste().clip().cells();
    }

    public Message describe() {
        Paste current = currentPaste();
        return new Message()
                .put("selection", Boxes.describe(undoable.selection()))
                .put("copied", clipboard == null ? null : clipboard.cells().population())
                .put("paste", current == null ? null : current.describe().put("revision", pasteRevision));
    }
}
