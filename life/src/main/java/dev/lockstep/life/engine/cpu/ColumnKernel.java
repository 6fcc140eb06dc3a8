package dev.lockstep.life.engine.cpu;

/** One generation of a column of words, one vector wide. {@link KernelGenerator} makes the implementations. */
interface ColumnKernel {
    /**
     * Reads {@code rows + 2} rows, with the word on either side, and writes the next state of all but the first and the
     * last, one row up and one vector to the left. Rows lie as a {@link Tile} has them.
     *
     * @param from the index of the first row's first word
     */
    void step(long[] words, int from, int rows);
}
