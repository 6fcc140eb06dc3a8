package dev.lockstep.life.engine.sparse.cpu;

import dev.lockstep.life.kernel.cpu.Windows;

/** The shape of a tile. Its cells are the rows of each plane in turn, with column x in bit x. */
final class Tile {
    /** The width of the halo, which is how far a change may spread in one pass. It is also the height of a stripe. */
    static final int HALO = 8;

    static final int SIDE = Windows.SIDE - 2 * HALO;
    static final int STRIPES = SIDE / HALO;
    static final long ALL_COLUMNS = (1L << SIDE) - 1;

    /** A tile's neighbours are the 3×3 tiles centred on it, numbered row by row. This is its own number among them. */
    static final int SELF = 4;

    static final int NEIGHBOURS = 9;

    /** The column and row of a tile. */
    record Position(long column, long row) {}

    private Tile() {}
}
