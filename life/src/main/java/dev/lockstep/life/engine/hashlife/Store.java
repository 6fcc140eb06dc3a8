package dev.lockstep.life.engine.hashlife;

/** All the nodes of one universe, and the memory that they share. */
record Store(Allowance allowance, Branches branches, Leaves leaves) {
    /** Throws {@link Halt} if even empty tables do not fit. */
    static Store of(long bytes, int planes) {
        var allowance = new Allowance(bytes);
        return new Store(allowance, new Branches(allowance), new Leaves(allowance, planes));
    }

    /** After a {@link Halt}, enlarges each index that is full. Returns whether that was the cause, and is cured. */
    boolean growIndexes() {
        boolean grown = false;
        for (Table table : new Table[] {branches, leaves}) {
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
