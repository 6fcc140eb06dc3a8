package dev.lockstep.life.engine.cpu;

/** One generation of a column of words, one vector wide. {@link KernelGenerator} makes the implementations. */
interface ColumnKernel {
    /**
     * Reads {@code rows + 2} rows, with the word on either side, and writes the next state of all but the first and the
     * last. A row is read before the row above it is written, so the output may overlap the input from above.
     *
     * @param from the index of the first row's first word
     * @param to where the second row's next state goes
     * @param pitch the distance from one plane to the next; the last is followed by the next row's first
     */
    void step(long[] words, int from, int to, int rows, int pitch);
}
