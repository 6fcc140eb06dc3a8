package dev.lockstep.viewer.life;

import dev.lockstep.life.Colouring;
import dev.lockstep.life.Edit;
import dev.lockstep.life.Engine;
import dev.lockstep.life.InteractiveUniverse;
import dev.lockstep.life.Rule;
import dev.lockstep.life.UniverseOptions;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.viewer.life.UndoHistory.Checkpoint;
import dev.lockstep.viewer.life.UndoHistory.Patch;
import dev.lockstep.viewer.wire.RequestException;
import java.math.BigInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A stage with a past. Edits can always be undone. Where a copy of the cells is cheap, so can all else that changes them:
 * opening something, a change of rule, and the run that follows an edit. A new stage is opened before the old one is
 * closed, so a failure changes nothing.
 */
final class UndoableUniverse implements AutoCloseable {
    /** A copy of so many cells of a dense board, or of so many live ones, takes some tens of milliseconds. */
    private static final long CHEAP_AREA = 1L << 26;

    private static final long CHEAP_POPULATION = 1L << 22;

    private final UndoHistory history = new UndoHistory();
    private InteractiveUniverse stage;
    private ResetPoint origin;

    /** The engine that was asked for. */
    private Engine engine;

    /** Edits are numbered from 1. This is the last that the cells descend from, or 0. */
    private long revision;

    private long edits;
    private volatile long savedRevision;
    private boolean editedSinceStep;

    UndoableUniverse(PatternSource start, Engine engine, UniverseOptions options) {
        this.engine = engine;
        stage = start.opener().apply(options.withEngine(engine));
        stage.setColouring(naturalColouring(stage.rule()));
        origin = new ResetPoint(start, stage.generation(), 0, new Object());
    }

    /** Ages treat all states alike, so a pattern of more than two would be lost in its own trail. */
    private static Colouring naturalColouring(Rule rule) {
        return rule.states() > 2 ? Colouring.STATE : Colouring.AGE;
    }

    /** The colouring that was chosen lasts as long as the number of states does. */
    private Colouring colouringFor(Rule next) {
        return next.states() == stage.rule().states() ? stage.colouring() : naturalColouring(next);
    }

    InteractiveUniverse stage() {
        return stage;
    }

    ResetPoint origin() {
        return origin;
    }

    Engine engine() {
        return engine;
    }

    /** Edits made before the first step become part of the start, as in Golly. */
    void advance(BigInteger generations, Monitor monitor) {
        Checkpoint drawn = editedSinceStep ? checkpoint(revision) : null;
        editedSinceStep = false;
        if (drawn != null) {
            history.add(drawn);
            if (stage.generation().equals(origin.generation())) {
                origin = new ResetPoint(drawn.state(), origin.generation(), revision, origin.subject());
            }
        }
        stage.advance(generations, monitor);
    }

    void open(PatternSource start, Engine wanted, Object subject) {
        Checkpoint before = checkpoint(0);
        load(start, wanted, 0);
        origin = new ResetPoint(start, stage.generation(), 0, subject);
        remember(before);
    }

    void reset() {
        Checkpoint before = checkpoint(origin.revision());
        load(origin.start(), engine, origin.revision());
        remember(before);
    }

    /** Keeps the cells under another rule, grid or engine. Reset then comes back here, unless only the engine changed. */
    void change(Rule rule, Engine wanted) {
        UniverseOptions options = stage.options().withEngine(wanted);
        if (rule.equals(stage.rule())) {
            stage.move(options);
        } else {
            Checkpoint before = checkpoint(revision);
            Colouring colouring = colouringFor(rule);
            stage.move(rule, options);
            stage.setColouring(colouring);
            remember(before);
            if (isCheapToCopy()) {
                origin = new ResetPoint(
                        origin.start().at(stage.snapshot()), stage.generation(), revision, origin.subject());
            }
        }
        engine = wanted;
    }

    void moveTo(Device device) {
        stage.move(stage.options().withDevice(device));
    }

    /**
     * Makes an edit.
     *
     * @param deed makes it, and returns what undoes it
     * @param continued whether it is a later part of a stroke
     */
    void edit(Function<InteractiveUniverse, Edit> deed, boolean continued) {
        var patch = new Patch(deed.apply(stage), revision);
        if (continued) {
            history.extend(patch);
        } else {
            history.add(patch);
        }
        revision = ++edits;
        editedSinceStep = true;
    }

    void undo() {
        switch (history.last()) {
            case null -> throw new RequestException("there is nothing to undo");
            case Patch(Edit undo, long before) -> {
                stage.edit(undo);
                revision = before;
            }
            case Checkpoint(PatternSource state, ResetPoint then, Engine wanted, long before, boolean _) -> {
                load(state, wanted, before);
                origin = then;
            }
        }
        history.dropLast();
        editedSinceStep = history.last() instanceof Patch;
    }

    boolean canUndo() {
        return history.last() != null;
    }

    boolean hasUnsavedEdits() {
        return revision != 0 && revision != savedRevision;
    }

    /** Whether there are unsaved edits that only undo can bring back. */
    boolean hasShelvedEdits() {
        return history.holdsDrawings();
    }

    /** Whether there are unsaved edits that undo would bring back if the cells were replaced. */
    boolean canShelveEdits() {
        return hasUnsavedEdits() && history.hasRoomForDrawing() && isCheapToCopy();
    }

    /** What any thread is to run once the present cells have been saved. */
    Runnable receipt() {
        long saved = revision;
        return () -> savedRevision = saved;
    }

    private boolean isCheapToCopy() {
        boolean smallGrid = stage.rule()
                .grid()
                .filter(grid -> grid.width().longValue() * grid.height().longValue() <= CHEAP_AREA)
                .isPresent();
        return smallGrid
                || switch (stage.engine()) {
                    case HASHLIFE -> true;
                    case DENSE -> false;
                    default -> stage.population().compareTo(BigInteger.valueOf(CHEAP_POPULATION)) <= 0;
                };
    }

    /** A copy of the cells, if that is cheap, before they give way to cells of some revision. */
    private @Nullable Checkpoint checkpoint(long nextRevision) {
        if (!isCheapToCopy()) {
            return null;
        }
        boolean drawing = nextRevision != revision && canShelveEdits();
        return new Checkpoint(origin.start().at(stage.snapshot()), origin, engine, revision, drawing);
    }

    /** With no checkpoint, the earlier patches would be applied to cells that they were not made for. */
    private void remember(@Nullable Checkpoint before) {
        if (before == null) {
            history.keepOnlyDrawings();
        } else {
            history.add(before);
        }
        editedSinceStep = false;
    }

    private void load(PatternSource start, Engine wanted, long itsRevision) {
        InteractiveUniverse next = start.opener().apply(stage.options().withEngine(wanted));
        next.setColouring(colouringFor(next.rule()));
        stage.close();
        stage = next;
        engine = wanted;
        revision = itsRevision;
    }

    @Override
    public void close() {
        stage.close();
    }
}
