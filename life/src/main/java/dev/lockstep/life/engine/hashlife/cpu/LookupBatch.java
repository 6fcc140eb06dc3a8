package dev.lockstep.life.engine.hashlife.cpu;

/** One thread's scratch arrays for a batch of records that it is about to look up. */
final class LookupBatch {
    /** The maximum number of subproblems that are computed together. Each leads to nine of the level below. */
    static final int MAX_SUBPROBLEMS = 48;

    static final int SIZE = 9 * MAX_SUBPROBLEMS;

    final int[] quarters = new int[4 * SIZE];
    final long[] hashes = new long[SIZE];
    final int[] candidates = new int[SIZE];
    final int[] rows;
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
