package dev.lockstep.viewer.life;

import dev.lockstep.life.Edit;
import dev.lockstep.life.Engine;
import java.util.ArrayDeque;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** What undo goes back through. The oldest entries are dropped, which bounds its memory, but no unsaved drawing is. */
final class UndoHistory {
    private static final int MAX_ENTRIES = 500;
    private static final int MAX_CHECKPOINTS = 20;
    private static final int MAX_DRAWINGS = 10;

    sealed interface Entry {
        /** Which edit was the last before this entry was made. */
        long revision();
    }

    /** Puts back the cells under a stroke or a paste. */
    record Patch(Edit undo, long revision) implements Entry {}

    /**
     * Puts back everything, so it needs none of the entries after it.
     *
     * @param drawing whether it is the only copy of some unsaved edits
     */
    record Checkpoint(PatternSource state, ResetPoint origin, Engine engine, long revision, boolean drawing)
            implements Entry {}

    private final ArrayDeque<Entry> entries = new ArrayDeque<>();

    void add(Entry entry) {
        entries.addLast(entry);
        while (entries.size() > MAX_ENTRIES
                || entries.stream().filter(Checkpoint.class::isInstance).count() > MAX_CHECKPOINTS) {
            Iterator<Entry> oldest = entries.iterator();
            while (isDrawing(oldest.next())) {
                // There are fewer drawings than checkpoints, so another entry follows.
            }
            oldest.remove();
        }
    }

    /** Adds the next part of a stroke, which is undone with its earlier parts. */
    void extend(Patch part) {
        if (last() instanceof Patch earlier) {
            entries.removeLast();
            add(new Patch(part.undo.then(earlier.undo), earlier.revision));
        } else {
            add(part);
        }
    }

    @Nullable
    Entry last() {
        return entries.peekLast();
    }

    void dropLast() {
        entries.removeLast();
    }

    void keepOnlyDrawings() {
        entries.removeIf(entry -> !isDrawing(entry));
    }

    boolean holdsDrawings() {
        return entries.stream().anyMatch(UndoHistory::isDrawing);
    }

    boolean hasRoomForDrawing() {
        return entries.stream().filter(UndoHistory::isDrawing).count() < MAX_DRAWINGS;
    }

    private static boolean isDrawing(Entry entry) {
        return entry instanceof Checkpoint checkpoint && checkpoint.drawing();
    }
}
