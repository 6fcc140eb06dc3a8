package dev.lockstep.life.analysis;

import dev.lockstep.life.rule.NeighbourhoodTable;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Finds where a pattern's history joins its ash, with few runs of that history. */
final class LifespanSearch {
    /** Up to so many generations, stepping a known shape on is quicker than running the history again. */
    private static final int SHORT_WAY = 256;

    private final Ash ash;
    private final NeighbourhoodTable table;
    private final LongFunction<CellSet> history;
    private @Nullable CellSet known;
    private long knownAt;

    LifespanSearch(Ash ash, NeighbourhoodTable table, LongFunction<CellSet> history) {
        this.ash = ash;
        this.table = table;
        this.history = history;
    }

    /** A generation after {@code after} at which the two match, and before which they do not. They do at the last. */
    long firstMatch(long after, long last) {
        long low = after;
        long high = last;
        // The answer is nearly always close to the end.
        for (long back = SHORT_WAY; high - low > 1; back = Math.min(2 * back, last)) {
            long middle = Math.max(high - back, low + (high - low) / 2);
            if (matches(middle)) {
                high = middle;
            } else {
                low = middle;
            }
        }
        return high;
    }

    private boolean matches(long generation) {
        CellSet cells = known;
        if (cells == null || generation < knownAt || generation - knownAt > SHORT_WAY) {
            cells = history.apply(generation);
        } else {
            for (long t = knownAt; t < generation; t++) {
                cells = cells.step(table);
            }
        }
        if (cells.equals(ash.at(generation))) {
            return true;
        }
        known = cells;
        knownAt = generation;
        return false;
    }
}
