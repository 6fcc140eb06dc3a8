package dev.lockstep.life.engine.hashlife.cpu;

/**
 * One thread's scratch arrays for a batch of records that it is about to look up. Each record that is not all zeros
 * gets a <em>probe</em>, which is its search through the index.
 */
final class LookupBatch {
    /** The maximum number of subproblems that are computed together. Each leads to nine of the level below. */
    static final int MAX_SUBPROBLEMS = 192;

    static final int SIZE = 9 * MAX_SUBPROBLEMS;

    /** The branches to look up. */
    final int[] quarters = new int[4 * SIZE];

    /** The leaves to look up. */
    final int[] rows;

    /** For each probe, the position of its record in the batch. */
    final int[] positions = new int[SIZE];

    /** For each probe, the slot that it has reached. */
    final int[] slots = new int[SIZE];

    final int[] tags = new int[SIZE];

    /** For each probe, the number of the stored record that is probably the one that it seeks, or 0. */
    final int[] candidates = new int[SIZE];

    /** The probes that need more work. */
    final int[] pending = new int[SIZE];

    final RecordTable.Cursor branches;
    final RecordTable.Cursor leaves;

    LookupBatch(NodeStore store) {
        rows = new int[MAX_SUBPROBLEMS * store.leaves().ints];
        branches = store.branches().newCursor();
        leaves = store.leaves().newCursor();
    }

    void put(int index, int nw, int ne, int sw, int se) {
        quarters[4 * index] = nw;
        quarters[4 * index + 1] = ne;
        quarters[4 * index + 2] = sw;
        quarters[4 * index + 3] = se;
    }
}
