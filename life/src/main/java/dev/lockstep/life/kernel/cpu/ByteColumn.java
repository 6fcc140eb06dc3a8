package dev.lockstep.life.kernel.cpu;

import static dev.lockstep.life.kernel.cpu.CellLookup.PITCH;

/**
 * One thread's copy of a column of words, with a byte for each cell, which a {@link CellLookup} steps.
 *
 * <p>A cell can change only if it or a neighbour changed in the generation before, so only the groups of eight that hold such a cell are looked up. Before
 * the first generation, every cell that is not empty counts as changed.
 */
final class ByteColumn {
    static final int MAX_ROWS = Windows.SIDE;

    private static final long LOW_BITS = 0x0101010101010101L;
    private static final long LOW_SEVEN_BITS = 0x7F7F7F7F7F7F7F7FL;

    /** Multiplying by this moves the lowest bit of each byte into the highest byte. */
    private static final long GATHER = 0x0102040810204080L;

    /** For each byte, its eight bits as the lowest bits of eight bytes. */
    private static final long[] SPREAD = new long[1 << Byte.SIZE];

    static {
        for (int bits = 1; bits < SPREAD.length; bits++) {
            SPREAD[bits] = SPREAD[bits >> 1] << Byte.SIZE | (bits & 1);
        }
    }

    private long[] cells = new long[MAX_ROWS * PITCH];

    /** The generation before. It differs from {@link #cells} only where they have {@link #changed}. */
    private long[] older = new long[MAX_ROWS * PITCH];

    /** A bit for each cell of each row. */
    private final long[] changed = new long[MAX_ROWS];

    /** The index of the eight cells that include column x. */
    private static int index(int row, int x) {
        return row * PITCH + 1 + (x >> 3);
    }

    /** Sets a row from the planes of a word. */
    void unpack(int row, long[] words, int from, int planes, int planePitch) {
        long occupied = 0;
        for (int plane = 0; plane < planes; plane++) {
            occupied |= words[from + plane * planePitch];
        }
        changed[row] = occupied;
        for (int x = 0; x < Long.SIZE; x += Byte.SIZE) {
            long eight = 0;
            for (int plane = 0; plane != planes && occupied != 0; plane++) {
                eight |= SPREAD[(int) (words[from + plane * planePitch] >>> x) & 0xFF] << plane;
            }
            set(index(row, x), eight);
        }
        set(index(row, -1), 0);
        set(index(row, Long.SIZE), 0);
    }

    private void set(int index, long eight) {
        cells[index] = eight;
        older[index] = eight;
    }

    /** Sets the cell on either side of an unpacked row, from the words beside its word. They last for one generation. */
    void unpackSides(int row, long[] words, int from, int planes, int planePitch) {
        long left = 0;
        long right = 0;
        for (int plane = 0; plane < planes; plane++) {
            left |= words[from + plane * planePitch - 1] >>> (Long.SIZE - 1) << plane;
            right |= (words[from + plane * planePitch + 1] & 1) << plane;
        }
        cells[index(row, -1)] = left << (Long.SIZE - Byte.SIZE);
        cells[index(row, Long.SIZE)] = right;
        changed[row] |= (left == 0 ? 0 : 1) | (right == 0 ? 0 : Long.MIN_VALUE);
    }

    /**
     * Steps some columns of the rows from {@code top} to before {@code bottom} by one generation. All other cells become
     * invalid. Returns a bit for each row that changed.
     */
    long step(CellLookup lookup, int top, int bottom, long columns) {
        long changedRows = 0;
        long above = changed[top - 1];
        for (int row = top; row < bottom; row++) {
            long near = above | changed[row] | changed[row + 1];
            above = changed[row];
            if (near != 0) {
                changed[row] = stepRow(lookup, index(row, 0), (near | near << 1 | near >>> 1) & columns) & columns;
                changedRows |= changed[row] == 0 ? 0 : 1L << row;
            }
        }
        long[] next = older;
        older = cells;
        cells = next;
        return changedRows;
    }

    /** Writes the next state of some cells of a row over their older one, and returns those that changed. */
    private long stepRow(CellLookup lookup, int start, long wanted) {
        long[] from = cells;
        long[] to = older;
        long differing = 0;
        for (long rest = nonZeroBytes(wanted); rest != 0; rest &= rest - 1) {
            int x = Long.numberOfTrailingZeros(rest);
            int at = start + (x >> 3);
            long next = lookup.next(from, at);
            to[at] = next;
            differing |= gather(nonZeroBytes(next ^ from[at])) << x;
        }
        return differing;
    }

    /** Replaces each byte that is not 0 with 1. */
    private static long nonZeroBytes(long bytes) {
        return (((bytes & LOW_SEVEN_BITS) + LOW_SEVEN_BITS) | bytes) >>> 7 & LOW_BITS;
    }

    /** Returns the lowest bits of eight bytes as one byte. */
    private static long gather(long bytes) {
        return ((bytes & LOW_BITS) * GATHER) >>> (Long.SIZE - Byte.SIZE);
    }

    /** Writes a row as the planes of a word. */
    void pack(int row, long[] words, int to, int planes, int planePitch) {
        for (int plane = 0; plane < planes; plane++) {
            long word = 0;
            for (int x = 0; x < Long.SIZE; x += Byte.SIZE) {
                word |= gather(cells[index(row, x)] >>> plane) << x;
            }
            words[to + plane * planePitch] = word;
        }
    }
}
