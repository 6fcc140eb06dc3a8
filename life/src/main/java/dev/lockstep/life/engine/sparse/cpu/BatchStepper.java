package dev.lockstep.life.engine.sparse.cpu;

/** Takes batches of tiles through a pass, with a tile in each lane of a vector, and tells a {@link Waker} the outcomes. */
interface BatchStepper {
    /** The most tiles in a batch. */
    int lanes();

    /**
     * Steps the tiles in a range of an array, now or by the end of {@link #finish}.
     *
     * @param firstStripes for each tile, the first stripe that it steps
     * @param span how many stripes each tile steps
     */
    void step(int[] tiles, int[] firstStripes, int from, int count, int span);

    /** Steps the batches that still wait. */
    default void finish() {}
}
