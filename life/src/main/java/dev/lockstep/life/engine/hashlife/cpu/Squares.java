package dev.lockstep.life.engine.hashlife.cpu;

/**
 * Cuts batches of nodes into smaller squares and puts them together again, for one thread. Each method replaces the
 * first entries of an array, which must have room for {@link LookupBatch#SIZE} or for all that the method writes.
 */
final class Squares {
    private final BranchTable branches;
    private final LookupBatch batch;

    Squares(BranchTable branches, LookupBatch batch) {
        this.branches = branches;
        this.batch = batch;
    }

    /** Replaces each node with its four quarters. */
    void corners(int[] nodes, int size) {
        for (int i = size - 1; i >= 0; i--) {
            int[] chunk = branches.chunk(nodes[i]);
            int at = branches.offset(nodes[i]);
            nodes[4 * i] = chunk[at];
            nodes[4 * i + 1] = chunk[at + 1];
            nodes[4 * i + 2] = chunk[at + 2];
            nodes[4 * i + 3] = chunk[at + 3];
        }
    }

    /**
     * Replaces each node with its nine overlapping squares of half the side. The four corner squares of all the nodes
     * come first, and then the five squares between the corners of each: north, west, middle, east and south.
     */
    void nine(int[] nodes, int size) {
        corners(nodes, size);
        branches.prefetchAll(nodes, 4 * size);
        for (int i = 0; i < size; i++) {
            between(nodes, i);
        }
        branches.intern(batch, 5 * size, nodes, 4 * size);
    }

    /** Puts the five squares between the corners of node i into the batch. */
    void between(int[] corners, int i) {
        int[] nw = branches.chunk(corners[4 * i]);
        int[] ne = branches.chunk(corners[4 * i + 1]);
        int[] sw = branches.chunk(corners[4 * i + 2]);
        int[] se = branches.chunk(corners[4 * i + 3]);
        int a = branches.offset(corners[4 * i]);
        int b = branches.offset(corners[4 * i + 1]);
        int c = branches.offset(corners[4 * i + 2]);
        int d = branches.offset(corners[4 * i + 3]);
        batch.put(5 * i, nw[a + 1], ne[b], nw[a + 3], ne[b + 2]);
        batch.put(5 * i + 1, nw[a + 2], nw[a + 3], sw[c], sw[c + 1]);
        batch.put(5 * i + 2, nw[a + 3], ne[b + 2], sw[c + 1], se[d]);
        batch.put(5 * i + 3, ne[b + 2], ne[b + 3], se[d], se[d + 1]);
        batch.put(5 * i + 4, sw[c + 1], se[d], sw[c + 3], se[d + 2]);
    }

    /** Replaces the results of the {@link #nine} squares of each node with the four overlapping squares that they form. */
    void four(int[] results, int size) {
        putFours(results, size);
        branches.intern(batch, 4 * size, results, 0);
    }

    /** Puts the squares of {@link #four} into the batch, without looking them up. */
    void putFours(int[] results, int size) {
        for (int i = 0; i < size; i++) {
            int at = 4 * size + 5 * i;
            int north = results[at];
            int west = results[at + 1];
            int middle = results[at + 2];
            int east = results[at + 3];
            int south = results[at + 4];
            batch.put(4 * i, results[4 * i], north, west, middle);
            batch.put(4 * i + 1, north, results[4 * i + 1], middle, east);
            batch.put(4 * i + 2, west, middle, results[4 * i + 2], south);
            batch.put(4 * i + 3, middle, east, south, results[4 * i + 3]);
        }
    }

    /** Replaces each of {@code size} runs of four nodes with the node whose quarters they are. */
    void join(int[] quarters, int size) {
        System.arraycopy(quarters, 0, batch.quarters, 0, 4 * size);
        branches.intern(batch, size, quarters, 0);
    }

    /** Replaces each node with its middle square. */
    void middles(int[] nodes, int size) {
        for (int i = 0; i < 4 * size; i++) {
            batch.quarters[i] = branches.get(branches.get(nodes[i >> 2], i & 3), ~i & 3);
        }
        branches.intern(batch, size, nodes, 0);
    }

    /** Replaces each node that is not empty with its memo of the given id. */
    void memos(int[] nodes, int size, int id) {
        for (int i = 0; i < size; i++) {
            putMemo(i, nodes[i], 0, id);
        }
        branches.intern(batch, size, nodes, 0);
    }

    /** Returns the memo of the given id for each pair of nodes, or 0 where both are empty. */
    int[] memos(int[] first, int[] second, int size, int id) {
        for (int i = 0; i < size; i++) {
            putMemo(i, first[i], second[i], id);
        }
        int[] memos = new int[size];
        branches.intern(batch, size, memos, 0);
        return memos;
    }

    private void putMemo(int i, int first, int second, int id) {
        int any = first | second;
        int unlessEmpty = (any | -any) >> 31;
        batch.put(i, first, second, id & unlessEmpty, BranchTable.MEMO & unlessEmpty);
    }

    /** Returns one field of each of some records. */
    int[] fields(int[] records, int field) {
        int[] values = new int[records.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = branches.get(records[i], field);
        }
        return values;
    }
}
