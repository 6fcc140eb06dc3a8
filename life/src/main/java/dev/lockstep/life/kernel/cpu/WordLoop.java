package dev.lockstep.life.kernel.cpu;

/** A loop that runs the same {@link LoopCode} on each of a number of words in turn, a vector at a time. */
interface WordLoop {
    /**
     * Runs the loop.
     *
     * @param places two numbers for each place: the index of its first word, and the bits by which a shifted load skips into
     *     that word, from 1 to 63
     * @param count the number of words, which is a positive multiple of {@link ColumnKernel#MAX_LANES}
     */
    void run(long[] words, int[] places, int count);
}
