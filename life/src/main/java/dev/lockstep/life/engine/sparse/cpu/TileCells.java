package dev.lockstep.life.engine.sparse.cpu;

/**
 * The cells of all tiles. Each tile has two <em>copies</em>, numbered {@code 2 * tile} and {@code 2 * tile + 1}: a pass
 * reads one and writes the other.
 *
 * <p>A copy gets memory of its own only when it is written. Until then it shares the memory of the empty tile, or of its
 * tile's other copy. Threads may work on different copies at once.
 */
sealed interface TileCells permits HeapTileCells, NativeTileCells {
    /** Makes room for the tiles below a number. The new ones are empty. */
    void grow(int tiles);

    /** Returns the cells of a copy, either in the given buffer or in an array that must not be changed. */
    long[] read(int copy, long[] buffer);

    /** Like {@link #read}, but the cells may be changed, and must then be passed to {@link #write}. */
    long[] edit(int copy, long[] buffer);

    void write(int copy, long[] cells);

    /** Lets the two copies of a tile, which must be equal, share their memory. */
    void share(int tile);

    /** Frees the memory of a tile whose copies are empty. */
    void clear(int tile);

    /** The number of copies that have memory of their own. */
    long allocatedCopies();
}
