package dev.lockstep.life.kernel.cpu;

import dev.lockstep.life.engine.dense.cpu.CacheBlock;

/** One generation of a column of words, one vector wide. {@link KernelGenerator} makes the implementations. */
public interface ColumnKernel {
    /** How the words of a row belong together. */
    enum Words {
        /**
         * They are one line of cells, in a {@link CacheBlock}. The word on either side is read too, so the next state goes one
         * row up and one vector to the left.
         */
        JOINED,
        /** Each is of another of the {@link Windows}, and is replaced by its next state. */
        APART
    }

    /**
     * Reads {@code rows + 2} rows, and writes the next state of all but the first and the last.
     *
     * @param from the index of the first row's first word
     */
    void step(long[] words, int from, int rows);
}
