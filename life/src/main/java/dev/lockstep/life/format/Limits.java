package dev.lockstep.life.format;

/** The limits on which readers and writers must agree. docs/formats.md lists them. */
public final class Limits {
    /** The longest run of empty cells or rows in RLE, and so the longest side. Golly counts in 32 bits. */
    public static final long MAX_SIDE = 2_000_000_000L;

    /** The longest run of live cells. Each 64 of them take a leaf, so these few characters already cost 90 MB. */
    public static final long MAX_LIVE_RUN = 10_000_000;

    /** The largest coordinate, either way, in the formats that list cells or blocks. */
    public static final long MAX_COORDINATE = 1_000_000_000_000_000_000L;

    /** The highest macrocell level. Trees are walked by recursion. */
    public static final int MAX_LEVEL = 1024;

    private Limits() {}
}
