package dev.lockstep.life.analysis;

import dev.lockstep.life.rule.NeighbourhoodTable;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Finds by bisection the generation from which a pattern equals its ash run backwards. Each probe may have to run the
 * pattern again from the start, so it makes few of them.
 */
final class LifespanSearch {
    /**
     * For up to this many generations, stepping the last known cells is quicker than running the pattern from the
     * start.
     */
    private static final int MAX_LIST_STEPS = 256;

    private final Ash ash;
    private final SumRule rule;
    private final LongFunction<CellSet> history;
    private @Nullable CellSet known;
    private long knownAt;

    LifespanSearch(Ash ash, SumRule rule, LongFunction<CellSet> history) {
        this.ash = ash;
        this.rule = rule;
        this.history = history;
    }

    /**
     * Returns a generation after {@code after} at which pattern and ash match, and just before which they do not. They
     * must match at {@code last}.
     */
    long firstMatch(long after, long last) {
        long low = after;
        long high = last;
        // The answer is nearly always close to the end.
        for (long back = MAX_LIST_STEPS; high - low > 1; back = Math.min(2 * back, last)) {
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
        if (cells == null || generation < knownAt || generation - knownAt > MAX_LIST_STEPS) {
            cells = history.apply(generation);
        } else {
            for (long t = knownAt; t < generation; t++) {
                cells = rule.step(cells);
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
