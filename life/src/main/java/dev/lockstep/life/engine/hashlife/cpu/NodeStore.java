package dev.lockstep.life.engine.hashlife.cpu;

/** All the nodes of one universe, and the memory that they share. */
record NodeStore(ChunkAllocator allowance, BranchTable branches, LeafTable leaves) {
    /** Throws {@link StepAborted} if even empty tables do not fit. */
    static NodeStore of(long bytes, int planes) {
        var allowance = new ChunkAllocator(bytes);
        return new NodeStore(allowance, new BranchTable(allowance), new LeafTable(allowance, planes));
    }

    /** After a {@link StepAborted}, enlarges each index that is full. Returns whether that was the cause, and is cured. */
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
