package dev.lockstep.viewer.life.history;

import static java.util.Objects.requireNonNull;

import dev.lockstep.life.Box;
import dev.lockstep.life.Colouring;
import dev.lockstep.life.Edit;
import dev.lockstep.life.Engine;
import dev.lockstep.life.InteractiveUniverse;
import dev.lockstep.life.Pattern;
import dev.lockstep.life.Rule;
import dev.lockstep.life.UniverseOptions;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.viewer.life.history.UndoHistory.Entry;
import dev.lockstep.viewer.life.history.Version.Change;
import dev.lockstep.viewer.protocol.RequestException;
import java.math.BigInteger;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A universe and its selection, in which every change of the cells can be undone and redone. A new universe is opened before the
 * old one is closed, so a failure changes nothing.
 *
 * <p>Some methods take an {@code action}. Consecutive calls with equal actions are undone together.
 */
public final class UndoableUniverse implements AutoCloseable {
    /** On the way back to a generation, snapshots may be left this far before it, so that the next steps back are quick. */
    private static final int[] WAYPOINTS = {1 << 12, 1 << 8, 1 << 4};

    private static final int SMALL_EDIT_BITS = 16;

    private final UndoHistory history;
    private final Snapshots snapshots = new Snapshots();
    private InteractiveUniverse universe;

    /** About how long it would take to compute the current version from the nearest snapshot. */
    private long replayNanos;

    public UndoableUniverse(PatternSource start, Engine engine, UniverseOptions options) {
        universe = start.opener().apply(options.withEngine(engine));
        universe.setColouring(defaultColouring(universe.rule()));
        history = new UndoHistory(
                new Entry(Version.opened(start, new Object(), universe.generation()), engine, null, new Object()));
    }

    private static Colouring defaultColouring(Rule rule) {
        return rule.hasStateColours() ? Colouring.STATE : Colouring.AGE;
    }

    /** The universe may be read and drawn, but is changed only through this class. */
    public InteractiveUniverse universe() {
        return universe;
    }

    public Version version() {
        return history.current().version();
    }

    /** Returns the engine that the user asked for, which may be {@link Engine#AUTO}. */
    public Engine engine() {
        return history.current().engine();
    }

    public @Nullable Box selection() {
        return history.current().selection();
    }

    /** Selecting is no step of undo by itself, but undoing an edit brings back the selection that it was made with. */
    public void select(@Nullable Box selection) {
        history.replace(
                new Entry(version(), engine(), selection, history.current().action()));
    }

    public void advance(BigInteger generations, Monitor monitor, Object action) {
        boolean continued = history.continues(action);
        if (!continued) {
            keepSnapshot();
        }
        Version before = version();
        long start = System.nanoTime();
        try {
            universe.advance(generations, monitor);
        } finally {
            replayNanos += System.nanoTime() - start;
            if (!universe.generation().equals(before.generation())) {
                Version from = continued && !before.hasSnapshot() ? requireNonNull(before.parent()) : before;
                history.add(new Entry(from.advancedTo(universe.generation()), engine(), selection(), action));
            }
        }
    }

    /** Goes back to an earlier generation, as it was before any edit that was made later. */
    public void rewind(BigInteger generation, Monitor monitor, Object action) {
        Version target = version().atOrBefore(generation);
        if (target.generation().compareTo(generation) > 0) {
            throw new RequestException("these cells begin at generation " + target.generation());
        }
        for (int distance : WAYPOINTS) {
            target = target.advancedTo(
                    generation.subtract(BigInteger.valueOf(distance)).max(target.generation()));
        }
        goTo(new Entry(target.advancedTo(generation), engine(), selection(), action), monitor);
    }

    /** Goes back to the last edit, or to what was opened if there has been none. */
    public void reset(Monitor monitor) {
        Version start = version().start();
        if (!start.equals(version())) {
            goTo(new Entry(start, engine(), selection(), new Object()), monitor);
        }
    }

    private void goTo(Entry entry, Monitor monitor) {
        load(entry, monitor);
        history.add(entry);
    }

    public void open(PatternSource start, Engine wanted, Object contentId) {
        keepSnapshot();
        replace(start.opener().apply(universe.options().withEngine(wanted)), 0);
        history.add(new Entry(Version.opened(start, contentId, universe.generation()), wanted, null, new Object()));
    }

    /** Keeps the cells, and changes the rule, grid or engine. Cells that lie off the new grid are moved onto it if they fit. */
    public void change(Rule rule, Engine wanted) {
        if (!rule.equals(universe.rule()) || !looksAlike(rule, universe.rule())) {
            Pattern cells = universe.snapshot();
            Version converted =
                    version().converted(cells.fittedTo(rule), version().drawing() != null && losesNothing(cells, rule));
            boolean sameGrid = rule.grid().equals(universe.rule().grid());
            goTo(new Entry(converted, wanted, sameGrid ? selection() : null, new Object()), Monitor.NONE);
        } else if (wanted != engine()) {
            goTo(new Entry(version(), wanted, selection(), new Object()), Monitor.NONE);
        }
    }

    /** Returns whether the cells come back as they were, when they are converted to a rule and back. */
    private static boolean losesNothing(Pattern cells, Rule rule) {
        Rule own = cells.rule().withGrid("");
        return cells.withRule(rule.withGrid("")).withRule(own).equals(cells.withRule(own));
    }

    /** Equal rules may still come from files that differ in their colours or names. */
    private static boolean looksAlike(Rule one, Rule other) {
        return IntStream.range(0, one.states())
                .allMatch(state -> one.stateColour(state) == other.stateColour(state)
                        && one.stateName(state).equals(other.stateName(state)));
    }

    public void moveTo(Device device) {
        universe.move(universe.options().withDevice(device));
    }

    /** Makes an edit, after which the selection is the given one. */
    public void edit(Edit edit, @Nullable Box selection, Object action) {
        var change = new Change(edit, apply(edit));
        if (changesNothing(change)) {
            select(selection);
            return;
        }
        Version next = history.continues(action)
                ? version().extended(change)
                : version().edited(change);
        history.add(new Entry(next, engine(), selection, action));
    }

    /** Only a small edit is compared with what it replaced. */
    private boolean changesNothing(Change change) {
        BigInteger size = change.undo().size();
        Pattern empty = Pattern.empty(universe.rule().withGrid(""));
        return size.signum() == 0
                || (size.bitLength() <= SMALL_EDIT_BITS
                        && empty.with(change.edit()).equals(empty.with(change.undo())));
    }

    private Edit apply(Edit edit) {
        long start = System.nanoTime();
        Edit undo = universe.edit(edit);
        replayNanos += System.nanoTime() - start;
        return undo;
    }

    public void undo(Monitor monitor) {
        load(history.neighbour(-1).orElseThrow(() -> new RequestException("there is nothing to undo")), monitor);
        history.move(-1);
    }

    public void redo(Monitor monitor) {
        load(history.neighbour(1).orElseThrow(() -> new RequestException("there is nothing to redo")), monitor);
        history.move(1);
    }

    public boolean canUndo() {
        return history.neighbour(-1).isPresent();
    }

    public boolean canRedo() {
        return history.neighbour(1).isPresent();
    }

    /** Returns the drawings that would be lost with the history. The latest comes first. */
    public List<Version> unsavedDrawings() {
        return history.unsavedDrawings();
    }

    /** Makes the universe hold an entry's cells, by one edit if that is enough. */
    private void load(Entry entry, Monitor monitor) {
        Version from = version();
        Version to = entry.version();
        Change last = from.change();
        Change next = to.change();
        UniverseOptions options = universe.options().withEngine(entry.engine());
        if (to.equals(from)) {
            if (entry.engine() != engine()) {
                universe.move(options);
            }
        } else if (entry.engine() == engine() && to.equals(from.parent()) && last != null) {
            apply(last.undo());
        } else if (entry.engine() == engine() && from.equals(to.parent()) && next != null) {
            apply(next.edit());
        } else {
            keepSnapshot();
            var since = new AtomicLong();
            InteractiveUniverse opened = to.open(options, monitor, (passed, holder) -> {
                if (snapshots.offer(passed, holder, System.nanoTime() - since.get())) {
                    since.set(System.nanoTime());
                }
            });
            replace(opened, System.nanoTime() - since.get());
        }
    }

    private void keepSnapshot() {
        if (snapshots.offer(version(), universe, replayNanos)) {
            replayNanos = 0;
        }
    }

    /** The user's colouring is kept unless the number of states changes, or only one of the rules has colours. */
    private void replace(InteractiveUniverse next, long itsReplayNanos) {
        boolean alike = next.rule().states() == universe.rule().states()
                && next.rule().hasStateColours() == universe.rule().hasStateColours();
        next.setColouring(alike ? universe.colouring() : defaultColouring(next.rule()));
        universe.close();
        universe = next;
        replayNanos = itsReplayNanos;
    }

    @Override
    public void close() {
        universe.close();
    }
}
