package dev.lockstep.life.kernel.cpu;

/**
 * Steps a column of words, one vector wide, by one generation. This is all that a CPU engine knows of how a rule is
 * computed. {@link ColumnKernels} picks the implementation.
 */
public interface ColumnKernel {
    /** How the words lie in the array, and how those of a row belong together. */
    enum Words {
        /**
         * They are one line of cells of a dense board. The word on either side is read too, so the next state cannot go in
         * the same place. It goes one vector to the left, and as many rows up as the rule's range.
         */
        JOINED,
        /** Each belongs to another of the {@link Windows}, and is replaced by its next state. */
        APART;

        /** The words from one bit plane of a row to the next. Kernels have it built in. */
        public int planePitch(int planes) {
            // For a board it is an odd number of cache lines, so that a column spreads over all of a cache's sets.
            return this == JOINED ? (planes <= 2 ? 13 : 7) * MAX_LANES : Windows.SIDE * Windows.PITCH;
        }

        /** The words from one row to the next. */
        int rowPitch(int planes) {
            return this == JOINED ? planes * planePitch(planes) : Windows.PITCH;
        }
    }

    /** The words in the widest vector, and in a cache line. */
    int MAX_LANES = 8;

    /** The largest range of a rule that a kernel can step: it reads only one word on either side. */
    int MAX_RANGE = Long.SIZE;

    /**
     * Writes the next state of so many rows. It reads as many more above and below as the rule's range.
     *
     * @param from the index of the first word that is read in the column itself
     */
    void step(long[] words, int from, int rows);
}
