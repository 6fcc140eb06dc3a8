package dev.lockstep.viewer.life;

import dev.lockstep.life.Box;
import dev.lockstep.life.Colouring;
import dev.lockstep.life.Edit;
import dev.lockstep.life.Engine;
import dev.lockstep.life.InteractiveUniverse;
import dev.lockstep.life.Pattern;
import dev.lockstep.life.Rule;
import dev.lockstep.life.RuleException;
import dev.lockstep.life.UniverseOptions;
import dev.lockstep.life.Viewport;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.viewer.play.Export;
import dev.lockstep.viewer.play.Measurement;
import dev.lockstep.viewer.play.Session;
import dev.lockstep.viewer.wire.Message;
import dev.lockstep.viewer.wire.RequestException;
import dev.lockstep.viewer.wire.View;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Life on the deck: turns the page's messages into calls on a {@link UndoableUniverse}. */
public final class LifeSession implements Session {
    /** A pattern of fewer cells starts slowly enough to be followed. */
    private static final BigInteger FEW_CELLS = BigInteger.valueOf(1000);

    private static final int GENTLE_SPEED = -2;

    /** A frame's generations are counted in a long, except by HashLife, whose limit is 2^1020 in all. */
    private static final int TOP_SPEED = 40;

    private static final int TOP_HASHLIFE_SPEED = 900;

    private final UndoableUniverse board;

    public LifeSession(PatternSource start, Engine engine, UniverseOptions options) {
        board = new UndoableUniverse(start, engine, options);
    }

    private InteractiveUniverse stage() {
        return board.stage();
    }

    public Rule rule() {
        return stage().rule();
    }

    public void open(PatternSource start, Engine engine) {
        board.open(start, engine, new Object());
    }

    /** Opens a pattern on the engine that was asked for, or on any if that cannot run its grid. */
    public void open(PatternSource start) {
        try {
            open(start, board.engine());
        } catch (RuleException unsuited) {
            open(start, Engine.AUTO);
        }
    }

    /** Adds a pattern's cells around one cell. */
    public void add(Pattern pattern, BigInteger x, BigInteger y) {
        Box box = pattern.box().orElseThrow(() -> new RequestException("that pattern has no cells to add"));
        BigInteger left = x.subtract(box.width().shiftRight(1));
        BigInteger top = y.subtract(box.height().shiftRight(1));
        board.edit(stage -> stage.paste(pattern, left, top), false);
    }

    @Override
    public String kind() {
        return "life";
    }

    @Override
    public Object subject() {
        return board.origin().subject();
    }

    @Override
    public BigInteger time() {
        return stage().generation();
    }

    @Override
    public void advance(BigInteger steps, Monitor monitor) {
        board.advance(steps, monitor);
    }

    @Override
    public boolean leaps() {
        return stage().rule().grid().isEmpty() && (board.engine() == Engine.AUTO || board.engine() == Engine.HASHLIFE);
    }

    @Override
    public int naturalSpeed() {
        return isSoup() || stage().population().compareTo(FEW_CELLS) >= 0 ? 0 : GENTLE_SPEED;
    }

    @Override
    public int topSpeed() {
        return leaps() ? TOP_HASHLIFE_SPEED : TOP_SPEED;
    }

    @Override
    public int[] draw(View view, byte[] pixels) {
        Message at = view.request();
        int level = at.integer("level", 0, Viewport.MAX_LEVEL);
        stage().draw(new Viewport(at.big("x"), at.big("y"), level, view.width(), view.height()), pixels);
        return stage().palette();
    }

    @Override
    public Message describe() {
        PatternSource start = board.origin().start();
        return new Message()
                .put("name", start.name())
                .put("comments", start.comments())
                .put("detail", stage().rule().toString())
                .put("grid", stage().rule().grid().map(LifeSession::describe).orElse(null))
                .put("soup", isSoup())
                .put("setup", isSoup() ? setup().describe() : setup().describeUnseeded())
                .put("engine", stage().engine())
                .put("colouring", stage().colouring())
                .put("colourings", Message.spellings(Colouring.class))
                .put("colourNote", stage().describeColours())
                .put("unsaved", board.hasUnsavedEdits())
                .put("canUndo", board.canUndo())
                .put("shelved", board.hasShelvedEdits())
                .put("recoverable", board.canShelveEdits());
    }

    private static Message describe(Box box) {
        return new Message()
                .put("x", box.x())
                .put("y", box.y())
                .put("width", box.width())
                .put("height", box.height());
    }

    private boolean isSoup() {
        return board.origin().start().soup() != null;
    }

    private SoupForm setup() {
        return SoupForm.of(stage().rule(), board.origin().start().soup(), board.engine());
    }

    /** A step covers the grid, or on the plane the box around the cells, however few of them an engine visits. */
    @Override
    public Measurement census() {
        Optional<Box> box = stage().box();
        double area = stage().rule()
                .grid()
                .or(() -> box)
                .map(cells -> cells.width().doubleValue() * cells.height().doubleValue())
                .orElse(0.0);
        return new Measurement(
                stage().population(), area, box.map(LifeSession::describe).orElse(null));
    }

    @Override
    public Device device() {
        return stage().device();
    }

    @Override
    public void moveTo(Device device) {
        board.moveTo(device);
    }

    @Override
    public void reseed() {
        board.open(setup().reseeded().start(), board.engine(), isSoup() ? subject() : new Object());
    }

    @Override
    public void reset() {
        board.reset();
    }

    @Override
    public boolean obey(Message command) {
        switch (command.type()) {
            case "edit" -> {
                Edit stroke = strokeOf(command);
                board.edit(stage -> stage.edit(stroke), !command.flag("starts"));
                return true;
            }
            case "flip" -> {
                board.edit(stage -> flip(stage, command.big("x"), command.big("y")), false);
                return true;
            }
            case "undo" -> {
                board.undo();
                return true;
            }
            case "change" -> {
                SoupForm form = SoupForm.read(command);
                board.change(form.rule(), form.engine());
            }
            case "colours" -> stage().setColouring(command.choice("colouring", Colouring.class));
            default -> throw new RequestException("Life has no command '" + command.type() + "'");
        }
        return false;
    }

    private static Edit flip(InteractiveUniverse stage, BigInteger x, BigInteger y) {
        Edit undo = stage.edit(Edit.of(List.of(new Edit.Cell(x, y, 0))));
        return undo.onlyErases() ? stage.edit(Edit.of(List.of(new Edit.Cell(x, y, 1)))) : undo;
    }

    /** The cells come as pairs of offsets from (x, y). */
    private static Edit strokeOf(Message command) {
        BigInteger x = command.big("x");
        BigInteger y = command.big("y");
        int state = command.integer("state", 0, 1);
        int[] offsets = command.integers("cells");
        var cells = new ArrayList<Edit.Cell>();
        for (int i = 0; i + 1 < offsets.length; i += 2) {
            cells.add(new Edit.Cell(
                    x.add(BigInteger.valueOf(offsets[i])), y.add(BigInteger.valueOf(offsets[i + 1])), state));
        }
        return Edit.of(cells);
    }

    @Override
    public Export export(String extension) {
        Pattern snapshot = stage().snapshot();
        DownloadFormat download = DownloadFormat.of(extension, stage(), snapshot);
        Runnable receipt = board.receipt();
        return new Export(download.extension(), download.note(), out -> {
            snapshot.write(out, download.format());
            receipt.run();
        });
    }

    @Override
    public void close() {
        board.close();
    }
}
