package dev.lockstep.viewer.life.history;

import dev.lockstep.life.Box;
import dev.lockstep.life.Engine;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The states through which undo and redo move. To bound its memory it drops the oldest, but never an unsaved drawing.
 */
final class UndoHistory {
    private static final int MAX_UNDOS = 500;

    /** Each pattern that was opened stays in memory while an entry descends from it. */
    private static final int MAX_SOURCES = 20;

    /**
     * One state.
     *
     * @param engine the engine that the user asked for, which may be {@link Engine#AUTO}
     * @param action identifies the action that led here. Later parts of the same action replace this entry.
     */
    record Entry(Version version, Engine engine, @Nullable Box selection, Object action) {}

    private final List<Entry> entries = new ArrayList<>();
    private int position;

    UndoHistory(Entry first) {
        entries.add(first);
    }

    Entry current() {
        return entries.get(position);
    }

    /** Returns the entry that undo (−1) or redo (1) would lead to. */
    Optional<Entry> neighbour(int direction) {
        int index = position + direction;
        return index >= 0 && index < entries.size() ? Optional.of(entries.get(index)) : Optional.empty();
    }

    void move(int direction) {
        position += direction;
    }

    /** Returns whether an action is a later part of the one that made the newest entry. */
    boolean continues(Object action) {
        return position == entries.size() - 1 && current().action.equals(action);
    }

    void replace(Entry entry) {
        entries.set(position, entry);
    }

    /** Records a state, after which nothing can be redone. */
    void add(Entry entry) {
        if (continues(entry.action)) {
            replace(entry);
            return;
        }
        entries.subList(position + 1, entries.size()).clear();
        entries.add(entry);
        position++;
        dropOldest();
    }

    private void dropOldest() {
        Set<Version> unsaved = new HashSet<>(unsavedDrawings());
        Set<PatternSource> sources = Collections.newSetFromMap(new IdentityHashMap<>());
        int kept = 0;
        for (int i = position; i >= 0; i--) {
            Version version = entries.get(i).version;
            if (!unsaved.remove(version)) {
                sources.add(version.source());
                if (kept++ > MAX_UNDOS || sources.size() > MAX_SOURCES) {
                    entries.remove(i);
                    position--;
                    mergeIntoNext(version, entries.get(i).version);
                }
            }
        }
    }

    private static void mergeIntoNext(Version dropped, Version next) {
        if (dropped.equals(next.parent())) {
            next.absorbParent();
        }
    }

    /** Returns the drawings that have been neither saved, drawn on further nor undone. The latest comes first. */
    List<Version> unsavedDrawings() {
        var covered = new HashSet<Drawing>();
        List<Entry> done = entries.subList(0, position + 1);
        for (Entry entry : done) {
            Drawing drawing = entry.version.drawing();
            Drawing earlier = drawing == null ? null : drawing.superseded();
            while (earlier != null && covered.add(earlier)) {
                earlier = earlier.superseded();
            }
        }
        return done.reversed().stream()
                .map(Entry::version)
                .filter(version -> {
                    Drawing drawing = version.drawing();
                    return drawing != null && !drawing.isSaved() && covered.add(drawing);
                })
                .toList();
    }
}
