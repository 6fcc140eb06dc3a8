package dev.lockstep.life.engine.hashlife.gpu;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.MemorySegment;

/** A copy of the {@code Status} of {@code store.cuh}, which explains the fields. */
record StoreStatus(
        int takenBranches,
        int takenLeaves,
        int freeBranchCount,
        int freeLeafCount,
        int markedBranches,
        int markedLeaves,
        int root,
        int level,
        int workWords,
        int solved) {
    static final int BYTES = 10 * Integer.BYTES;

    // The byte offsets of the counters that the host clears before a sweep.
    static final int TAKEN_BRANCHES = 0;
    static final int TAKEN_LEAVES = Integer.BYTES;
    static final int FREE_BRANCHES = 2 * Integer.BYTES;
    static final int FREE_LEAVES = 3 * Integer.BYTES;

    /** The {@link #root} of a step that is not finished. */
    static final int UNKNOWN = -1;

    static StoreStatus of(MemorySegment bytes) {
        int[] words = bytes.toArray(JAVA_INT);
        return new StoreStatus(
                words[0], words[1], words[2], words[3], words[4], words[5], words[6], words[7], words[8], words[9]);
    }

    int branchesLeft() {
        return freeBranchCount - takenBranches;
    }

    int leavesLeft() {
        return freeLeafCount - takenLeaves;
    }
}
