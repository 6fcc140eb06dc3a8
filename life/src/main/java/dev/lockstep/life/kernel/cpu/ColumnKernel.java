package dev.lockstep.life.kernel.cpu;

/**
 * Steps a column of words, one vector wide, by one generation. This is all that a CPU engine knows of how a rule is
 * computed. {@link ColumnKernels} picks the implementation.
 */
public interface ColumnKernel {
    /** How the words lie in the array, and whether those side by side belong to the same row of cells. */
    enum WordLayout {
        /**
         * Words side by side are one row of a dense board. A word is still needed as its neighbour's input, so its next
         * state cannot replace it. That is written one vector to the left, and as many rows up as the rule's range.
         */
        BOARD,
        /** Words side by side belong to different {@link Windows}, and each is replaced by its next state. */
        WINDOWS;

        /** The distance in words from one bit plane of a row to the next. It is compiled into the kernels. */
        public int planePitch(int planes) {
            // For a board it is an odd number of cache lines, so that a column spreads over all of a cache's sets.
            return this == BOARD ? (planes <= 2 ? 13 : 7) * MAX_LANES : Windows.SIDE * Windows.PITCH;
        }

        /** The distance in words from one row to the next. */
        int rowPitch(int planes) {
            return this == BOARD ? planes * planePitch(planes) : Windows.PITCH;
        }
    }

    /** The number of words in the widest vector, and in a cache line. */
    int MAX_LANES = 8;

    /**
     * Writes the next state of {@code rows} rows. It also reads as many rows above and below them as the rule's range.
     *
     * @param from the index of the column's first word in the top row that is read
     */
    void step(long[] words, int from, int rows);
}
