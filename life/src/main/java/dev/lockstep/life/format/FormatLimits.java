package dev.lockstep.life.format;

/** The limits on which readers and writers must agree. docs/formats.md lists them. */
public final class FormatLimits {
    /** The maximum run of empty cells or rows in RLE, and so the maximum side. Golly counts runs in 32 bits. */
    public static final long MAX_SIDE = 2_000_000_000L;

    /** The maximum run of live cells. A writer splits a longer run. */
    public static final long MAX_LIVE_RUN = 10_000_000;

    /**
     * The maximum number of live cells in RLE. A soup of that many takes 100 GB, and without a limit a shared tree
     * could fill any disk.
     */
    public static final long MAX_RLE_CELLS = 50_000_000_000L;

    /** How much of the Java heap a reader may fill. */
    public static final long MAX_HEAP_BYTES = Runtime.getRuntime().maxMemory() / 10 * 8;

    /** The memory that a reader takes for one plane of a leaf, with object headers and its share of the nodes above. */
    public static final int LEAF_PLANE_BYTES = 620;

    /** The maximum distance from the origin along either axis, in the formats that list cells or blocks. */
    public static final long MAX_COORDINATE = 1_000_000_000_000_000_000L;

    private FormatLimits() {}
}
