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
import dev.lockstep.viewer.protocol.RequestException;
import java.math.BigInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A universe with an undo history. Edits can always be undone. If the cells are cheap to copy, so can everything else
 * that changes them: opening a pattern, changing the rule, and the run that follows an edit. A new universe is opened
 * before the old one is closed, so a failure changes nothing.
 */
final class UndoableUniverse implements AutoCloseable {
    /** Copying a dense board of this area, or a pattern of this population, takes some tens of milliseconds. */
    private static final long MAX_CHEAP_AREA = 1L << 26;

    private static final long MAX_CHEAP_POPULATION = 1L << 22;

    private final UndoHistory history = new UndoHistory();
    private InteractiveUniverse universe;
    private ResetPoint resetPoint;

    /** The engine that the user asked for, which may be {@link Engine#AUTO}. */
    private Engine engine;

    /** Edits are numbered from 1. This is the number of the last edit that led to the current cells, or 0. */
    private long revision;

    private long edits;
    private volatile long savedRevision;
    private boolean editedSinceStep;

    UndoableUniverse(PatternSource start, Engine engine, UniverseOptions options) {
        this.engine = engine;
        universe = start.opener().apply(options.withEngine(engine));
        universe.setColouring(defaultColouring(universe.rule()));
        resetPoint = new ResetPoint(start, universe.generation(), 0, new Object());
    }

    /**
     * Colouring by age treats all states alike, so a pattern with more than two states would vanish in its own trail.
     */
    private static Colouring defaultColouring(Rule rule) {
        return rule.hasStateColours() ? Colouring.STATE : Colouring.AGE;
    }

    /** Keeps the user's colouring unless the number of states changes, or only one of the rules has colours. */
    private Colouring colouringFor(Rule next) {
        return next.states() == universe.rule().states()
                        && next.hasStateColours() == universe.rule().hasStateColours()
                ? universe.colouring()
                : defaultColouring(next);
    }

    InteractiveUniverse universe() {
        return universe;
    }

    ResetPoint resetPoint() {
        return resetPoint;
    }

    Engine engine() {
        return engine;
    }

    /** Advances the universe. As in Golly, edits made before the first step become part of the reset point. */
    void advance(BigInteger generations, Monitor monitor) {
        Checkpoint edited = editedSinceStep ? checkpoint(revision) : null;
        editedSinceStep = false;
        if (edited != null) {
            history.add(edited);
            if (universe.generation().equals(resetPoint.generation())) {
                resetPoint = new ResetPoint(edited.state(), resetPoint.generation(), revision, resetPoint.contentId());
            }
        }
        universe.advance(generations, monitor);
    }

    void open(PatternSource start, Engine wanted, Object contentId) {
        Checkpoint before = checkpoint(0);
        load(start, wanted, 0);
        resetPoint = new ResetPoint(start, universe.generation(), 0, contentId);
        remember(before);
    }

    void reset() {
        Checkpoint before = checkpoint(resetPoint.revision());
        load(resetPoint.start(), engine, resetPoint.revision());
        remember(before);
    }

    /**
     * Keeps the cells, and changes the rule, grid or engine. The result becomes the reset point, unless only the engine
     * changed.
     */
    void change(Rule rule, Engine wanted) {
        UniverseOptions options = universe.options().withEngine(wanted);
        if (rule.equals(universe.rule()) && looksAlike(rule, universe.rule())) {
            universe.move(options);
        } else {
            Checkpoint before = checkpoint(revision);
            Colouring colouring = colouringFor(rule);
            universe.move(rule, options);
            universe.setColouring(colouring);
            remember(before);
            if (isCheapToCopy()) {
                resetPoint = new ResetPoint(
                        resetPoint.start().at(universe.snapshot()),
                        universe.generation(),
                        revision,
                        resetPoint.contentId());
            }
        }
        engine = wanted;
    }

    /** Equal rules may still come from files that differ in their colours or names. */
    private static boolean looksAlike(Rule one, Rule other) {
        return IntStream.range(0, one.states())
                .allMatch(state -> one.stateColour(state) == other.stateColour(state)
                        && one.stateName(state).equals(other.stateName(state)));
    }

    void moveTo(Device device) {
        universe.move(universe.options().withDevice(device));
    }

    /**
     * Makes an edit, and records how to undo it.
     *
     * @param change applies the edit, and returns the edit that undoes it
     * @param continued whether it is a later part of a stroke
     */
    void edit(Function<InteractiveUniverse, Edit> change, boolean continued) {
        var patch = new Patch(change.apply(universe), revision);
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
                universe.edit(undo);
                revision = before;
            }
            case Checkpoint(PatternSource state, ResetPoint earlier, Engine wanted, long before, boolean _) -> {
                load(state, wanted, before);
                resetPoint = earlier;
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

    /** Whether the history holds unsaved edits to cells that have since been replaced. */
    boolean hasUnsavedEditsInHistory() {
        return history.holdsUnsaved();
    }

    /** Whether the current cells have unsaved edits that undo could bring back after the cells were replaced. */
    boolean canKeepEditsInHistory() {
        return hasUnsavedEdits() && history.hasRoomForUnsaved() && isCheapToCopy();
    }

    /**
     * Returns an action that marks the current revision as saved. Any thread may run it once the download has ended.
     */
    Runnable markSavedLater() {
        long saved = revision;
        return () -> savedRevision = saved;
    }

    private boolean isCheapToCopy() {
        boolean smallGrid = universe.rule()
                .grid()
                .filter(grid -> grid.width().longValue() * grid.height().longValue() <= MAX_CHEAP_AREA)
                .isPresent();
        return smallGrid
                || switch (universe.engine()) {
                    case HASHLIFE -> true;
                    case DENSE -> false;
                    default -> universe.population().compareTo(BigInteger.valueOf(MAX_CHEAP_POPULATION)) <= 0;
                };
    }

    /**
     * Copies the cells before they are replaced by those of the given revision. Returns null if a copy would be too
     * costly.
     */
    private @Nullable Checkpoint checkpoint(long nextRevision) {
        if (!isCheapToCopy()) {
            return null;
        }
        boolean unsaved = nextRevision != revision && canKeepEditsInHistory();
        return new Checkpoint(resetPoint.start().at(universe.snapshot()), resetPoint, engine, revision, unsaved);
    }

    /**
     * Records the state before a replacement. If there is no checkpoint, the earlier patches are dropped, because undo
     * would apply them to cells that they were not made for.
     */
    private void remember(@Nullable Checkpoint before) {
        if (before == null) {
            history.keepOnlyUnsaved();
        } else {
            history.add(before);
        }
        editedSinceStep = false;
    }

    private void load(PatternSource start, Engine wanted, long itsRevision) {
        InteractiveUniverse next = start.opener().apply(universe.options().withEngine(wanted));
        next.setColouring(colouringFor(next.rule()));
        universe.close();
        universe = next;
        engine = wanted;
        revision = itsRevision;
    }

    @Override
    public void close() {
        universe.close();
    }
}
