package dev.lockstep.life.format;

/** The limits on which readers and writers must agree. docs/formats.md lists them. */
public final class FormatLimits {
    /** The longest run of empty cells or rows in RLE, and so the longest side. Golly counts in 32 bits. */
    public static final long MAX_SIDE = 2_000_000_000L;

    /** The longest run of live cells. A writer splits a longer one. */
    public static final long MAX_LIVE_RUN = 10_000_000;

    /** The most live cells in RLE. As a soup they take 100 GB, and a shared tree can have more than any disk has bytes. */
    public static final long MAX_RLE_CELLS = 50_000_000_000L;

    /** How much of the Java heap a reader may fill. */
    public static final long MAX_HEAP_BYTES = Runtime.getRuntime().maxMemory() / 10 * 8;

    /** What a reader takes for one plane of a leaf, with its headers and its share of the nodes above. */
    public static final int TILE_BYTES = 620;

    /** The largest coordinate, either way, in the formats that list cells or blocks. */
    public static final long MAX_COORDINATE = 1_000_000_000_000_000_000L;

    private FormatLimits() {}
}
