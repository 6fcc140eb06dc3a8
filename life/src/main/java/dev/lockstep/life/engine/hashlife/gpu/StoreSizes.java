package dev.lockstep.life.engine.hashlife.gpu;

import dev.lockstep.life.Box;

/**
 * The capacities of the two node tables, and all the sizes that follow from them.
 *
 * @param branches how many records the table of branches has
 * @param leaves how many records the table of leaves has
 */
record StoreSizes(int branches, int leaves, int planes) {
    static final int BRANCH_RECORD_BYTES = 32;

    /** Searches stay short while at most half of an index is full. */
    static final int SLOTS_PER_RECORD = 2;

    private static final int MIN_BRANCHES = 1 << 13;
    private static final int MIN_LEAVES = 1 << 10;

    /** A node's number has 30 bits. */
    private static final int MAX_RECORDS = 1 << 30;

    private static final int FIRST_BRANCHES = 1 << 20;
    private static final int FIRST_LEAVES = 1 << 16;

    /** The first few steps make about this many branches for each node of a pattern. */
    private static final int FIRST_BRANCHES_PER_NODE = 64;

    /** They make about this many leaves for each node. */
    private static final int FIRST_LEAVES_PER_NODE = 4;

    private static final int GROWTH = 4;

    /** The largest share of the limit that one table may take. */
    private static final double MAX_SHARE = 0.72;

    /** Each record also has its share of the index, a place in the free list, and a mark or a place in the queue. */
    private static final int OVERHEAD_BYTES = SLOTS_PER_RECORD * Long.BYTES + 2 * Integer.BYTES;

    /** The constant of the same name in {@code schedule.cuh}. */
    private static final int WORDS_PER_SUBPROBLEM = 22;

    /** The work area has room for this many levels with a whole chunk each. More levels get smaller chunks. */
    private static final int LEVELS_OF_WHOLE_CHUNKS = 8;

    private static final int MAX_CHUNK = 1 << 18;

    /**
     * A step notices only at the next barrier that it has passed a free list's limit. By then it can have taken this many
     * more records for each subproblem of a chunk, spares included: 9 for the spares that were being replaced as it
     * passed the limit, then 14 for the squares and memos of one more split, and 9 for the spares that this leaves.
     */
    private static final int BRANCHES_PAST_LIMIT = 32;

    /** Likewise for each window: a spare, the result and another spare. A fourth rounds that up. */
    private static final int LEAVES_PAST_LIMIT = 4;

    /** A table keeps one part in this many in reserve for that. */
    private static final int RESERVE_PARTS = 8;

    static StoreSizes smallest(int planes) {
        return new StoreSizes(MIN_BRANCHES, MIN_LEAVES, planes);
    }

    /**
     * The sizes to start with for a pattern of some distinct nodes. Each table gets at most an eighth of the limit, as it is
     * not yet known which will need more.
     */
    static StoreSizes first(long nodes, int planes, long limit) {
        StoreSizes smallest = smallest(planes);
        double branches = Math.min(
                Math.max(FIRST_BRANCHES, FIRST_BRANCHES_PER_NODE * nodes), limit / 8 / smallest.bytesPerBranch());
        double leaves =
                Math.min(Math.max(FIRST_LEAVES, FIRST_LEAVES_PER_NODE * nodes), limit / 8 / smallest.bytesPerLeaf());
        return new StoreSizes(capacity(branches, MIN_BRANCHES), capacity(leaves, MIN_LEAVES), planes);
    }

    /** Rounds down to a multiple of 256, so that an index is made of whole sectors. */
    private static int capacity(double records, int min) {
        return (int) Math.clamp(records, min, MAX_RECORDS) & -256;
    }

    int leafRecordBytes() {
        return planes * Integer.SIZE * Integer.BYTES;
    }

    private long bytesPerBranch() {
        return BRANCH_RECORD_BYTES + OVERHEAD_BYTES;
    }

    private long bytesPerLeaf() {
        return (long) leafRecordBytes() + OVERHEAD_BYTES;
    }

    /** The maximum number of subproblems above the windows that one stage takes. */
    int maxChunk() {
        return Math.min(MAX_CHUNK, branches / (RESERVE_PARTS * BRANCHES_PAST_LIMIT));
    }

    /** The maximum number of leaves that one stage makes. */
    int maxWindows() {
        return Math.min(WORDS_PER_SUBPROBLEM * MAX_CHUNK, leaves / (RESERVE_PARTS * LEAVES_PAST_LIMIT));
    }

    int branchReserve() {
        return BRANCHES_PAST_LIMIT * maxChunk();
    }

    int leafReserve() {
        return LEAVES_PAST_LIMIT * maxWindows();
    }

    /** Even the deepest tree has room for a chunk of one subproblem on each level. */
    int workWords() {
        return WORDS_PER_SUBPROBLEM * (LEVELS_OF_WHOLE_CHUNKS * maxChunk() + Box.MAX_LEVEL);
    }

    /** The memory of the table of branches, with the work area, which grows with it. */
    long branchBytes() {
        return branches * bytesPerBranch() + (long) workWords() * Integer.BYTES;
    }

    long leafBytes() {
        return leaves * bytesPerLeaf();
    }

    long bytes() {
        return branchBytes() + leafBytes();
    }

    /**
     * Returns the sizes with a larger table of branches, or these sizes if the limit leaves too little to be worth it.
     *
     * @param usedLeaves how many leaves are in use
     * @param limit the maximum bytes of both tables
     * @param free the maximum bytes of the new table, which must fit beside the old one
     */
    StoreSizes withMoreBranches(int usedLeaves, long limit, long free) {
        double factor = growth(branchBytes(), usedLeaves * bytesPerLeaf(), limit, Math.min(free, limit - leafBytes()));
        return new StoreSizes(enlarged(branches, factor), leaves, planes);
    }

    /** Like {@link #withMoreBranches}, for the table of leaves. */
    StoreSizes withMoreLeaves(int usedBranches, long limit, long free) {
        double factor =
                growth(leafBytes(), usedBranches * bytesPerBranch(), limit, Math.min(free, limit - branchBytes()));
        return new StoreSizes(branches, enlarged(leaves, factor), planes);
    }

    /**
     * A table may take the same share of the limit as it has of the memory in use, so that both tables end up full at about
     * the same time. It goes straight to that size once it is near, because a table cannot grow by a little: the old and
     * the new one must both fit. A table never shrinks, so it leaves a part of the limit to the other, which a pattern may
     * come to need later.
     */
    private static double growth(long own, long usedByOther, long limit, long room) {
        double last = Math.min((double) limit / (own + usedByOther), Math.min(MAX_SHARE * limit, (double) room) / own);
        return last <= 2 * GROWTH ? last : GROWTH;
    }

    private static int enlarged(int records, double factor) {
        int more = capacity(records * factor, records);
        return more >= records + records / 4 ? more : records;
    }
}
