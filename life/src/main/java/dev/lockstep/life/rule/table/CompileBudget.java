package dev.lockstep.life.rule.table;

/**
 * Limits the memory and the time that compiling a rule may take. Both are counted and not measured, so every machine accepts
 * the same rules.
 */
final class CompileBudget {
    /** The most steps, each of which is about the work of making one run of edges. They take several seconds. */
    static final long MAX_STEPS = 400_000_000;

    /** The most {@code int}s that the finished diagram may have, and that the graphs under construction may hold at once. */
    private static final long MAX_WORDS = 1 << 26;

    /**
     * The {@code int}s that a node takes besides its runs while its layer is built.  It also keeps a layer to fewer nodes than a run can number.
     */
    private static final int NODE_WORDS = 8;

    /** The steps that it takes to find out whether a node is new. */
    private static final int NODE_STEPS = 4;

    /** Thrown when a limit is passed. */
    static final class ExceededException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        ExceededException(String message) {
            super(message);
        }
    }

    private long stepsLeft;
    private long words;

    CompileBudget(long steps) {
        stepsLeft = steps;
    }

    /** Checks the size that a graph will have with an edge for each state. */
    static LayeredGraph requireRoomForEdges(LayeredGraph graph) {
        requireRoom(graph.nodes() * graph.states());
        return graph;
    }

    private static void requireRoom(long words) {
        if (words > MAX_WORDS) {
            throw new ExceededException(
                    "its decision diagram would pass the limit of " + ((MAX_WORDS * Integer.BYTES) >> 20) + " MiB");
        }
    }

    void spend(long steps) {
        stepsLeft -= steps;
        if (stepsLeft < 0) {
            throw new ExceededException(
                    "compiling it would take more than " + MAX_STEPS / 1_000_000 + " million steps");
        }
    }

    /** Counts memory that is in use. */
    void reserve(long moreWords) {
        words += moreWords;
        requireRoom(words);
    }

    /** Counts the time and the memory of some new runs and nodes. */
    void addToGraph(int runs, int nodes) {
        spend(runs + (long) NODE_STEPS * nodes);
        reserve(runs + (long) NODE_WORDS * nodes);
    }

    /** Returns the memory that is counted now, for a later {@link #releaseTo}. */
    long mark() {
        return words;
    }

    /** Forgets what was reserved since a mark, except for a graph that is kept. */
    LayeredGraph releaseTo(long mark, LayeredGraph kept) {
        words = mark + kept.runs() + 2 * kept.nodes();
        return kept;
    }
}
