package dev.lockstep.life.cells;

/**
 * The arithmetic of <em>blocks</em>, which are the 8×8 squares of a {@link Leaf}. One plane of a block is a word, in
 * which bit 8·y + x is the cell at (x, y). A leaf's 64 blocks are numbered in the same order.
 */
public final class Blocks {
    public static final int LEVEL = 3;
    public static final int SIDE = 1 << LEVEL;

    /** The number of blocks in one plane of a leaf. */
    public static final int COUNT = SIDE * SIDE;

    private static final long LOW_SEVEN_BITS = 0x7F7F7F7F7F7F7F7FL;

    /** Multiplying by this moves the lowest bit of each byte into the top byte. */
    private static final long GATHER = 0x0102040810204080L;

    /** The digest of each value of each row of a block. */
    private static final long[] ROW_DIGESTS = new long[SIDE << SIDE];

    /** The digest's factor for each block's position in its leaf. */
    private static final long[] FACTORS = new long[COUNT];

    static {
        for (int y = 0; y < SIDE; y++) {
            int row = y << SIDE;
            for (int x = 0; x < SIDE; x++) {
                FACTORS[SIDE * y + x] = Digest.factor((long) SIDE * x, (long) SIDE * y);
                long cell = Digest.factor(x, y);
                for (int lower = 0; lower < 1 << x; lower++) {
                    ROW_DIGESTS[row + (1 << x) + lower] = Digest.add(ROW_DIGESTS[row + lower], cell);
                }
            }
        }
    }

    private Blocks() {}

    /** Returns the bits of a block, or the blocks of a leaf, that lie in a square with its corner at (x, y). */
    public static long square(int x, int y, int side) {
        long columns = 0x0101010101010101L * ((1L << side) - 1);
        return columns >>> (SIDE * (SIDE - side)) << (SIDE * y + x);
    }

    static long row(long block, int y) {
        return block >>> (SIDE * y) & 0xFF;
    }

    /** Cuts a block out of a leaf's rows. */
    static long fromRows(long[] rows, int plane, int index) {
        int top = plane * Leaf.SIDE + (index & -SIDE);
        long block = 0;
        for (int y = 0; y < SIDE; y++) {
            block |= row(rows[top + y], index & (SIDE - 1)) << (SIDE * y);
        }
        return block;
    }

    static void addToRows(long block, long[] rows, int plane, int index) {
        int top = plane * Leaf.SIDE + (index & -SIDE);
        for (int y = 0; y < SIDE; y++) {
            rows[top + y] |= row(block, y) << (SIDE * (index & (SIDE - 1)));
        }
    }

    /** Returns a bit for each block of a plane that is not 0. */
    static long occupied(long[] blocks, int plane) {
        long occupied = 0;
        for (int index = 0; index < COUNT; index++) {
            long block = blocks[plane * COUNT + index];
            occupied |= (block | -block) >>> (Long.SIZE - 1) << index;
        }
        return occupied;
    }

    /** Does what {@link #occupied} does, for a leaf that is given as rows. */
    static long occupiedInRows(long[] rows, int plane) {
        long occupied = 0;
        for (int top = 0; top < Leaf.SIDE; top += SIDE) {
            long columns = 0;
            for (int y = 0; y < SIDE; y++) {
                columns |= rows[plane * Leaf.SIDE + top + y];
            }
            occupied |= nonZeroBytes(columns) << top;
        }
        return occupied;
    }

    /** Returns a bit for each byte of a word that is not 0. */
    private static long nonZeroBytes(long word) {
        long topBits = (((word & LOW_SEVEN_BITS) + LOW_SEVEN_BITS) | word) & ~LOW_SEVEN_BITS;
        return ((topBits >>> (SIDE - 1)) * GATHER) >>> (Long.SIZE - SIDE);
    }

    /** Summarises a leaf from its occupied blocks, which are given plane after plane. */
    static PartialSummary summary(long[] stored, long occupied) {
        int count = Long.bitCount(occupied);
        long digest = 0;
        long columns = 0;
        long rows = 0;
        int population = 0;
        int rank = 0;
        for (long rest = occupied; rest != 0; rest &= rest - 1) {
            int index = Long.numberOfTrailingZeros(rest);
            long cells = 0;
            long sum = 0;
            for (int at = stored.length - count + rank++; at >= 0; at -= count) {
                cells |= stored[at];
                sum = Digest.add(Digest.add(sum, sum), digest(stored[at]));
            }
            digest = Digest.add(digest, Digest.multiply(sum, FACTORS[index]));
            population += Long.bitCount(cells);
            rows |= nonZeroBytes(cells) << (index & -SIDE);
            cells |= cells >>> 32;
            cells |= cells >>> 16;
            columns |= row(cells | cells >>> SIDE, 0) << (SIDE * (index & (SIDE - 1)));
        }
        return PartialSummary.of(population, digest, columns, rows);
    }

    private static long digest(long block) {
        long sum = 0;
        for (int y = 0; y < SIDE; y++) {
            // Eight terms below 2^61 cannot overflow an unsigned long.
            sum += ROW_DIGESTS[y << SIDE | (int) row(block, y)];
        }
        return Digest.add(sum & Digest.PRIME, sum >>> 61);
    }
}
