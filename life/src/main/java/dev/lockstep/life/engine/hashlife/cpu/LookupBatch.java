package dev.lockstep.life.engine.hashlife.cpu;

/** One thread's room for the records that it is about to look up. */
final class LookupBatch {
    /** The most questions that are answered together. Each leads to nine of the level below. */
    static final int QUESTIONS = 48;

    static final int SIZE = 9 * QUESTIONS;

    final int[] quarters = new int[4 * SIZE];
    final long[] hashes = new long[SIZE];
    final int[] candidates = new int[SIZE];
    final int[] rows;
    final RecordTable.Cursor branches;
    final RecordTable.Cursor leaves;

    LookupBatch(NodeStore store) {
        rows = new int[QUESTIONS * store.leaves().ints];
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
