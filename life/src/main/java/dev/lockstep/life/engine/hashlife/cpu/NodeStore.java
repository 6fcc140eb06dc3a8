package dev.lockstep.life.engine.hashlife.cpu;

/** All the nodes of one universe, and the allocator that their two tables share. */
record NodeStore(ChunkAllocator allocator, BranchTable branches, LeafTable leaves) {
    /** Makes empty tables within a memory limit. Throws {@link StepAborted} if even those do not fit. */
    static NodeStore of(long bytes, int planes) {
        var allocator = new ChunkAllocator(bytes);
        return new NodeStore(allocator, new BranchTable(allocator), new LeafTable(allocator, planes));
    }

    /**
     * Enlarges each index that is full, after a {@link StepAborted}. Returns true if there was such an index and all of
     * them could be enlarged.
     */
    boolean growIndexes() {
        boolean grown = false;
        for (RecordTable table : new RecordTable[] {branches, leaves}) {
            if (table.indexIsFull()) {
                if (!table.growIndex()) {
                    return false;
                }
                grown = true;
            }
        }
        return grown;
    }
}
