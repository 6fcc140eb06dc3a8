package dev.lockstep.viewer.life.history;

import static java.util.Objects.requireNonNull;

import dev.lockstep.life.Edit;
import dev.lockstep.life.InteractiveUniverse;
import dev.lockstep.life.Pattern;
import dev.lockstep.life.UniverseOptions;
import dev.lockstep.runtime.Monitor;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One state of the cells, stored as the way to make it: by opening a source, by editing an earlier version, or by running an
 * earlier version to a generation. That takes little memory however large the board is. A snapshot is only a short cut, and may
 * be dropped. Any thread may {@linkplain #open open} a version.
 */
public final class Version {
    /** An edit, and the edit that takes it back. */
    record Change(Edit edit, Edit undo) {
        Change then(Change next) {
            return new Change(edit.then(next.edit), next.undo.then(undo));
        }
    }

    /** How a version is made from an earlier one: by an edit, or else by running. */
    private record Step(Version parent, @Nullable Change change) {}

    private final PatternSource source;
    private final Object contentId;
    private final BigInteger generation;

    /** Is null for a version that is opened from its source. */
    private volatile @Nullable Step step;

    /** Is present if the version is the user's own work, and was not reached by running. */
    private final @Nullable Drawing drawing;

    private volatile @Nullable Pattern snapshot;

    private Version(
            PatternSource source,
            Object contentId,
            BigInteger generation,
            @Nullable Version parent,
            @Nullable Change change,
            @Nullable Drawing drawing) {
        this.source = source;
        this.contentId = contentId;
        this.generation = generation;
        step = parent == null ? null : new Step(parent, change);
        this.drawing = drawing;
    }

    static Version opened(PatternSource source, Object contentId, BigInteger generation) {
        return new Version(source, contentId, generation, null, null, null);
    }

    Version edited(Change next) {
        return new Version(source, contentId, generation, this, next, new Drawing(drawing));
    }

    /** Returns this edited version with a later part of its stroke added. */
    Version extended(Change part) {
        return requireNonNull(parent()).edited(requireNonNull(change()).then(part));
    }

    /** If this version and its parent are both edits, makes them one, so that the parent can be freed. */
    void absorbParent() {
        Step own = step;
        Step earlier = own == null ? null : own.parent.step;
        if (own != null && own.change != null && earlier != null && earlier.change != null) {
            step = new Step(earlier.parent, earlier.change.then(own.change));
        }
    }

    Version advancedTo(BigInteger later) {
        return later.equals(generation) ? this : new Version(source, contentId, later, this, null, null);
    }

    /**
     * Returns the version for these cells under another rule or grid. It has no earlier generations.
     *
     * @param whole whether nothing was lost, so that saving it also saves this version's drawing
     */
    Version converted(Pattern cells, boolean whole) {
        return new Version(
                source.at(cells),
                contentId,
                generation,
                null,
                null,
                drawing != null && whole ? drawing.converted() : null);
    }

    public PatternSource source() {
        return source;
    }

    /** An identity that stays the same for as long as the page should keep its camera. */
    public Object contentId() {
        return contentId;
    }

    public BigInteger generation() {
        return generation;
    }

    @Nullable
    Version parent() {
        Step known = step;
        return known == null ? null : known.parent;
    }

    @Nullable
    Change change() {
        Step known = step;
        return known == null ? null : known.change;
    }

    @Nullable
    Drawing drawing() {
        return drawing;
    }

    /** Records that exactly these cells have been downloaded. */
    public void markSaved() {
        if (drawing != null) {
            drawing.markSaved();
        }
    }

    boolean hasSnapshot() {
        return snapshot != null;
    }

    void setSnapshot(@Nullable Pattern cells) {
        snapshot = cells;
    }

    /** Returns the version from which the current run began: the last edit, or else what was opened. */
    public Version start() {
        Version version = this;
        for (Step last = step; last != null && last.change == null; last = version.step) {
            version = last.parent;
        }
        return version;
    }

    /** Returns the last version on the way to this one that is no later than a generation, or else the first of all. */
    Version atOrBefore(BigInteger limit) {
        Version version = this;
        for (Step last = step; last != null && version.generation.compareTo(limit) > 0; last = version.step) {
            version = last.parent;
        }
        return version;
    }

    /**
     * Computes the cells in a new universe, which the caller must close.
     *
     * @throws CancellationException if the monitor cancels
     */
    public InteractiveUniverse open(UniverseOptions options, Monitor monitor) {
        return open(options, monitor, (_, _) -> {});
    }

    /** Opens the version, and shows the visitor each version that is reached on the way. */
    InteractiveUniverse open(
            UniverseOptions options, Monitor monitor, BiConsumer<Version, InteractiveUniverse> visitor) {
        if (monitor.cancelled()) {
            throw new CancellationException();
        }
        // The steps are read once, because the playback thread may merge some of them meanwhile.
        var path = new ArrayDeque<Map.Entry<Version, Step>>();
        Version base = this;
        Pattern cells = snapshot;
        for (Step last = step; cells == null && last != null; last = base.step) {
            path.addFirst(Map.entry(base, last));
            base = last.parent;
            cells = base.snapshot;
        }
        InteractiveUniverse universe =
                (cells == null ? source : source.at(cells)).opener().apply(options);
        try {
            visitor.accept(base, universe);
            for (Map.Entry<Version, Step> stage : path) {
                Version next = stage.getKey();
                Change change = stage.getValue().change;
                if (change != null) {
                    universe.edit(change.edit);
                } else {
                    universe.advance(next.generation.subtract(universe.generation()), monitor);
                }
                if (monitor.cancelled()) {
                    throw new CancellationException();
                }
                visitor.accept(next, universe);
            }
            return universe;
        } catch (RuntimeException | Error e) {
            universe.close();
            throw e;
        }
    }
}
