package dev.lockstep.viewer.life;

import dev.lockstep.life.Edit;
import dev.lockstep.life.Engine;
import java.util.ArrayDeque;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * The stack of changes that can be undone. To bound its memory it drops the oldest entries, but never a checkpoint that
 * holds unsaved edits.
 */
final class UndoHistory {
    private static final int MAX_ENTRIES = 500;
    private static final int MAX_CHECKPOINTS = 20;
    private static final int MAX_UNSAVED_CHECKPOINTS = 10;

    /** One step of undo. */
    sealed interface Entry {
        /** The number of the last edit before this entry was made. */
        long revision();
    }

    /** Restores the cells under one stroke or paste. */
    record Patch(Edit undo, long revision) implements Entry {}

    /**
     * Restores the whole state, so it does not depend on any later entry.
     *
     * @param unsaved whether it is the only copy of some unsaved edits
     */
    record Checkpoint(PatternSource state, ResetPoint resetPoint, Engine engine, long revision, boolean unsaved)
            implements Entry {}

    private final ArrayDeque<Entry> entries = new ArrayDeque<>();

    void add(Entry entry) {
        entries.addLast(entry);
        while (entries.size() > MAX_ENTRIES
                || entries.stream().filter(Checkpoint.class::isInstance).count() > MAX_CHECKPOINTS) {
            Iterator<Entry> oldest = entries.iterator();
            while (isUnsaved(oldest.next())) {
                // Fewer checkpoints may hold unsaved edits than may exist in all, so another entry follows.
            }
            oldest.remove();
        }
    }

    /**
     * Adds a later part of a stroke. It is merged with the earlier parts, so that one undo takes back the whole stroke.
     */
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

    void keepOnlyUnsaved() {
        entries.removeIf(entry -> !isUnsaved(entry));
    }

    boolean holdsUnsaved() {
        return entries.stream().anyMatch(UndoHistory::isUnsaved);
    }

    boolean hasRoomForUnsaved() {
        return entries.stream().filter(UndoHistory::isUnsaved).count() < MAX_UNSAVED_CHECKPOINTS;
    }

    private static boolean isUnsaved(Entry entry) {
        return entry instanceof Checkpoint checkpoint && checkpoint.unsaved();
    }
}
