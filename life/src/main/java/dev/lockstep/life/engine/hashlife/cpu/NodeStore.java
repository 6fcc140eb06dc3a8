package dev.lockstep.life.engine.hashlife.cpu;

import dev.lockstep.runtime.host.Workers;

/** All the nodes of one universe, the allocator that their two tables share, and the threads that rebuild them. */
record NodeStore(ChunkAllocator allocator, BranchTable branches, LeafTable leaves, int planes, Workers workers) {
    /**
     * While memory is plentiful an index goes through these sizes, because each growth enters all the records again. They are
     * closest where a run is so short that the time to get fresh memory matters.
     */
    private static final int[] SLOTS = {1 << 17, 1 << 20, 1 << 21, 1 << 23, 1 << 26};

    /** A machine under a rule table adds records more slowly, so it waits longer for a larger index to repay its memory. */
    private static final int[] SLOTS_WITH_SMALL_LEAVES = {1 << 17, 1 << 20, 1 << 21, 1 << 23, 1 << 25};

    /** Makes empty tables within a memory limit. Throws {@link StepAborted} if even those do not fit. */
    static NodeStore of(long bytes, int leafLevel, int planes, Workers workers) {
        var allocator = new ChunkAllocator(bytes, workers.threads());
        return new NodeStore(
                allocator, new BranchTable(allocator), new LeafTable(allocator, leafLevel, planes), planes, workers);
    }

    /** Whether the leaves are {@link SmallLeaves}. */
    boolean hasSmallLeaves() {
        return leaves.level == SmallLeaves.LEVEL;
    }

    /**
     * Enlarges each index that is full, after a {@link StepAborted}. Returns true if there was such an index and all of
     * them could be enlarged.
     */
    boolean growIndexes() {
        boolean grown = false;
        for (RecordTable table : new RecordTable[] {branches, leaves}) {
            if (table.indexIsFull()) {
                if (!table.growIndex(workers, hasSmallLeaves() ? SLOTS_WITH_SMALL_LEAVES : SLOTS)) {
                    return false;
                }
                grown = true;
            }
        }
        return grown;
    }
}
