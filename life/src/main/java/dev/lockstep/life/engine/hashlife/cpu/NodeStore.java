package dev.lockstep.life.engine.hashlife.cpu;

import dev.lockstep.runtime.host.Workers;

/** All the nodes of one universe, the allocator that their two tables share, and the threads that rebuild them. */
record NodeStore(ChunkAllocator allocator, BranchTable branches, LeafTable leaves, Workers workers) {
    /** Makes empty tables within a memory limit. Throws {@link StepAborted} if even those do not fit. */
    static NodeStore of(long bytes, int planes, Workers workers) {
        var allocator = new ChunkAllocator(bytes, workers.threads());
        return new NodeStore(allocator, new BranchTable(allocator), new LeafTable(allocator, planes), workers);
    }

    /**
     * Enlarges each index that is full, after a {@link StepAborted}. Returns true if there was such an index and all of
     * them could be enlarged.
     */
    boolean growIndexes() {
        boolean grown = false;
        for (RecordTable table : new RecordTable[] {branches, leaves}) {
            if (table.indexIsFull()) {
                if (!table.growIndex(workers)) {
                    return false;
                }
                grown = true;
            }
        }
        return grown;
    }
}
