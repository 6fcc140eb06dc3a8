package dev.lockstep.life.engine.sparse.large;

import dev.lockstep.life.rule.Symmetry;
import dev.lockstep.runtime.Monitor;
import java.util.List;

/**
 * Holds the two copies of each tile's cells on a device, and steps parts of them. A copy is the rows of each plane in turn,
 * and bit i of word j of a row is the cell in column 64·j + i.
 */
interface LargeTileStore extends AutoCloseable {
    /**
     * A rectangle of a window whose cells all come from one tile.
     *
     * @param area where it lies, counted from the top-left cell of the tile that is being stepped
     * @param fromX where in its tile the area's top-left cell comes from, as is {@code fromY}
     * @param turn maps a step within the area to a step within its tile
     */
    record Patch(TileArea area, int slot, int fromX, int fromY, Symmetry turn) {}

    /**
     * A part of a tile that is to be stepped.
     *
     * @param area the part. Its left bound is at the start of a word, and its top is even.
     * @param patches the cells of the area and within the rule's range of it. Those that are in no patch are empty.
     */
    record Task(LargeTile tile, TileArea area, List<Patch> patches) {}

    /** The side of a tile, which is a multiple of 64. */
    int side();

    /** Checks that it has room for this many tiles, or throws {@link dev.lockstep.runtime.UnavailableException}. */
    void requireRoom(double tiles);

    /** Makes a slot ready, with both copies empty. Slots are added in order from 0. */
    void addSlot(int slot);

    /** Sets copy 0 of a tile. It may keep the array. */
    void write(int slot, long[] cells);

    /** Returns one copy of a tile. The caller must not change or keep the array. */
    long[] read(int slot, int copy);

    /** Compiles what a phase needs. */
    default void prepare(int phase) {}

    /**
     * Writes the next generation of the given copy to the other, and adds to each tile's {@link LargeTile#changed}. Returns
     * false if it was cancelled first. The same tasks can then be given again.
     *
     * @param odd whether x + y is odd for the top-left cell of a tile, in the pattern's coordinates
     */
    boolean step(List<Task> tasks, int copy, int phase, boolean odd, Monitor monitor);

    /** The memory that it uses on its device. */
    long bytes();

    @Override
    void close();

    /**
     * Chooses the side of a tile, so that it is several times the range, and a tile with its halo is a whole number of the
     * widest vectors.
     *
     * @param minWindow the least width of a tile with its halo, a multiple of 512
     */
    static int sideFor(int range, int minWindow) {
        int window = Math.max(minWindow, Math.ceilDiv(6 * range, 512) * 512);
        return window - 2 * Math.ceilDiv(range, Long.SIZE) * Long.SIZE;
    }
}
