package dev.lockstep.viewer.life;

import dev.lockstep.life.Box;
import dev.lockstep.life.Colouring;
import dev.lockstep.life.Engine;
import dev.lockstep.life.InteractiveUniverse;
import dev.lockstep.life.Pattern;
import dev.lockstep.life.Rule;
import dev.lockstep.life.RuleException;
import dev.lockstep.life.UniverseOptions;
import dev.lockstep.life.Viewport;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.viewer.life.edit.Boxes;
import dev.lockstep.viewer.life.edit.Editor;
import dev.lockstep.viewer.life.history.PatternSource;
import dev.lockstep.viewer.life.history.UndoableUniverse;
import dev.lockstep.viewer.life.history.Version;
import dev.lockstep.viewer.playback.Export;
import dev.lockstep.viewer.playback.Measurement;
import dev.lockstep.viewer.playback.Query;
import dev.lockstep.viewer.playback.Session;
import dev.lockstep.viewer.protocol.Message;
import dev.lockstep.viewer.protocol.RequestException;
import dev.lockstep.viewer.protocol.ViewRequest;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A Life session. It turns the page's commands into calls on an {@link UndoableUniverse} and its {@link Editor}. */
public final class LifeSession implements Session {
    /** A pattern with fewer cells than this starts at {@link #SMALL_PATTERN_SPEED}, so that the eye can follow it. */
    private static final BigInteger SMALL_POPULATION = BigInteger.valueOf(1000);

    private static final int SMALL_PATTERN_SPEED = -2;

    /**
     * Most engines count a frame's generations in a long. HashLife can run 2^1020 generations in all, so it may go much
     * faster.
     */
    private static final int MAX_SPEED = 40;

    private static final int MAX_HASHLIFE_SPEED = 900;

    private static final int MAX_DOWNLOADS = 16;

    private final UndoableUniverse undoable;
    private final Editor editor;

    /** The versions that are on their way to a page, by their receipts. */
    private final LinkedHashMap<String, Version> downloads = new LinkedHashMap<>();

    private final KnownRules rules;

    public LifeSession(PatternSource start, Engine engine, UniverseOptions options, KnownRules rules) {
        this.rules = rules;
        undoable = new UndoableUniverse(start, engine, options);
        editor = new Editor(undoable);
    }

    private InteractiveUniverse universe() {
        return undoable.universe();
    }

    public Rule rule() {
        return universe().rule();
    }

    public void open(PatternSource start, Engine engine) {
        undoable.open(start, engine, new Object());
    }

    /**
     * Opens a pattern on the engine that the user chose, or on the automatic one if that engine cannot run the
     * pattern's grid.
     */
    public void open(PatternSource start) {
        try {
            open(start, undoable.engine());
        } catch (RuleException unsuited) {
            open(start, Engine.AUTO);
        }
    }

    /** Keeps the cells and the grid, and runs them under another rule. */
    public void changeRule(Rule next) {
        undoable.change(next.withGrid(rule().toString().substring(rule().name().length())), undoable.engine());
    }

    /** Begins to paste a pattern. A stamp can be put down many times. */
    public void paste(Pattern pattern, String name, boolean isStamp) {
        editor.paste(pattern, name, isStamp);
    }

    @Override
    public String kind() {
        return "life";
    }

    @Override
    public Object contentId() {
        return undoable.version().contentId();
    }

    @Override
    public BigInteger time() {
        return universe().generation();
    }

    @Override
    public void advance(BigInteger steps, Monitor monitor, Object action) {
        undoable.advance(steps, monitor, action);
    }

    @Override
    public void rewind(BigInteger time, Monitor monitor, Object action) {
        undoable.rewind(time, monitor, action);
    }

    @Override
    public boolean prefersLongBatches() {
        return universe().rule().grid().isEmpty()
                && (undoable.engine() == Engine.AUTO || undoable.engine() == Engine.HASHLIFE);
    }

    @Override
    public int defaultSpeed() {
        return isSoup() || universe().population().compareTo(SMALL_POPULATION) >= 0 ? 0 : SMALL_PATTERN_SPEED;
    }

    @Override
    public int maxSpeed() {
        return prefersLongBatches() ? MAX_HASHLIFE_SPEED : MAX_SPEED;
    }

    @Override
    public int[] draw(ViewRequest view, byte[] pixels) {
        universe().draw(viewportOf(view), pixels);
        return universe().palette();
    }

    static Viewport viewportOf(ViewRequest view) {
        Message request = view.request();
        int level = request.integer("level", 0, Viewport.MAX_LEVEL);
        return new Viewport(request.bigInteger("x"), request.bigInteger("y"), level, view.width(), view.height());
    }

    @Override
    public Message describe() {
        return LifeStatus.of(undoable, soupForm()).putAll(editor.describe());
    }

    @Override
    public boolean hasUnsavedWork() {
        return !undoable.unsavedDrawings().isEmpty();
    }

    private boolean isSoup() {
        return undoable.version().source().soup() != null;
    }

    private SoupForm soupForm() {
        return SoupForm.of(universe().rule(), undoable.version().source().soup(), undoable.engine());
    }

    /**
     * The updates in a step are the area of the grid, or on the unbounded plane that of the bounding box, even if the
     * engine skips most of those cells.
     */
    @Override
    public Measurement measure() {
        Optional<Box> box = universe().box();
        double area = universe()
                .rule()
                .grid()
                .or(() -> box)
                .map(cells -> cells.width().doubleValue() * cells.height().doubleValue())
                .orElse(0.0);
        return new Measurement(universe().population(), area, Boxes.describe(box.orElse(null)));
    }

    @Override
    public Device device() {
        return universe().device();
    }

    @Override
    public void moveTo(Device device) {
        undoable.moveTo(device);
    }

    @Override
    public void reseed() {
        undoable.open(soupForm().reseeded().start(), undoable.engine(), isSoup() ? contentId() : new Object());
    }

    @Override
    public void reset(Monitor monitor) {
        undoable.reset(monitor);
    }

    @Override
    public boolean execute(Message command, Monitor monitor) {
        switch (command.type()) {
            case "undo" -> {
                undoable.undo(monitor);
                return true;
            }
            case "redo" -> {
                undoable.redo(monitor);
                return true;
            }
            case "saved" -> {
                Version downloaded = downloads.remove(command.text("receipt"));
                if (downloaded != null) {
                    downloaded.markSaved();
                }
            }
            case "changeRule" -> {
                SoupForm form = SoupForm.read(command, rules, rule());
                undoable.change(form.rule(), form.engine());
            }
            case "colours" -> universe().setColouring(command.choice("colouring", Colouring.class));
            default -> {
                return editor.execute(command, monitor);
            }
        }
        return false;
    }

    /** Identifying and plotting take the selection if there is one. A plot of the whole pattern begins at its start. */
    @Override
    public Query query(Message request) {
        boolean whole = undoable.selection() == null;
        UniverseOptions options = universe().options().withEngine(Engine.AUTO);
        return switch (request.type()) {
            case "preview" -> LifeQueries.preview(editor.pastedCells(), request);
            case "comments" -> LifeQueries.comments(undoable.version().source().comments());
            case "identify" -> LifeQueries.identify(whole ? universe().snapshot() : editor.selectedCells(), options);
            case "plot" -> {
                Version start = undoable.version().start();
                Pattern selected = whole ? null : editor.selectedCells();
                yield LifeQueries.plot(
                        monitor -> selected == null
                                ? start.open(options, monitor)
                                : InteractiveUniverse.of(selected, options),
                        request.count("generations"));
            }
            default -> throw new RequestException("Life has no query '" + request.type() + "'");
        };
    }

    @Override
    public Export export(Export.Part part, String extension, Monitor monitor) {
        return switch (part) {
            case ALL -> export(universe().snapshot(), extension, undoable.version());
            case SELECTION -> export(editor.selectedCells(), extension, null);
            case CLIPBOARD -> export(editor.copiedCells(), extension, null);
            case UNSAVED -> {
                Version drawing = undoable.unsavedDrawings().stream()
                        .findFirst()
                        .orElseThrow(() -> new RequestException("every drawing has been saved"));
                if (drawing.equals(undoable.version())) {
                    yield export(Export.Part.ALL, extension, monitor);
                }
                try (var earlier = drawing.open(universe().options().withEngine(Engine.AUTO), monitor)) {
                    yield export(earlier.snapshot(), extension, drawing);
                }
            }
        };
    }

    /** Prepares a download. If the cells are all those of a version, that counts as saved once the page has the file. */
    private Export export(Pattern cells, String extension, @Nullable Version whole) {
        DownloadFormat download = DownloadFormat.of(extension, cells, universe().engine());
        String receipt = whole == null ? "" : UUID.randomUUID().toString();
        if (whole != null) {
            downloads.put(receipt, whole);
        }
        if (downloads.size() > MAX_DOWNLOADS) {
            downloads.pollFirstEntry();
        }
        return new Export(download.extension(), download.note(), receipt, out -> cells.write(out, download.format()));
    }

    @Override
    public void close() {
        undoable.close();
    }
}
