package dev.lockstep.life.kernel.cpu;

/**
 * Finds the next states of eight cells in a rule's lookup table. A {@code long} holds eight cells of a row, with the leftmost
 * in its lowest byte. No byte may have more bits than the rule has planes.
 */
public interface CellLookup {
    /** The distance from one row to the next. A row has room for 64 cells, and for eight more on either side. */
    int PITCH = Long.BYTES + 2;

    /** Returns the next states of the cells at an index. The eight {@code long}s around it must be in the array too. */
    long next(long[] cells, int at);
}
