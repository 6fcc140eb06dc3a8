package dev.lockstep.viewer.life;

import dev.lockstep.life.Engine;
import dev.lockstep.life.view.Edit;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** What undo goes back through. The oldest entries are dropped, which bounds its memory. */
final class History {
    private static final int MAX_ENTRIES = 500;
    private static final int MAX_CHECKPOINTS = 20;

    sealed interface Entry {
        /** Which edit was the last before this entry was made. */
        long revision();
    }

    /** Puts back the cells under a stroke or a paste. */
    record Patch(Edit undo, long revision) implements Entry {}

    /** Puts back everything. */
    record Checkpoint(Start state, Origin origin, Engine engine, long revision) implements Entry {}

    private final ArrayDeque<Entry> entries = new ArrayDeque<>();

    void add(Entry entry) {
        entries.addLast(entry);
        while (entries.size() > MAX_ENTRIES
                || entries.stream().filter(Checkpoint.class::isInstance).count() > MAX_CHECKPOINTS) {
            entries.removeFirst();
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

    void clear() {
        entries.clear();
    }
}
