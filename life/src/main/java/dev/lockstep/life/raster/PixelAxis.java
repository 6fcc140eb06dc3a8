package dev.lockstep.life.raster;

import java.math.BigInteger;

/**
 * Maps an engine's columns, or its rows, to pixels. The mapping uses only longs, however far away or zoomed out the
 * view is. The engine's coordinates must be between −2^61 and 2^61. {@code canvas.cuh} has the same for the GPU.
 *
 * @param first the pixel that the mapping counts from
 * @param offset what is added to a cell's coordinate before it is shifted
 * @param shift the view's level, up to a limit of 62
 * @param pixels how many pixels the canvas has along this axis
 */
public record PixelAxis(long first, long offset, int shift, int pixels) {
    private static final int MAX_SHIFT = 62;
    private static final BigInteger MAX_OFFSET = BigInteger.ONE.shiftLeft(MAX_SHIFT);

    /**
     * Returns the mapping for a view that starts at the pixel {@code start}, and an engine whose coordinate 0 is the
     * cell {@code origin}.
     */
    public static PixelAxis of(BigInteger origin, BigInteger start, int level, int pixels) {
        // If pixels are wider than the engine's range of coordinates, only the nearest pixel edge can lie in that
        // range.
        BigInteger edge = level < MAX_SHIFT
                ? origin.shiftRight(level)
                : origin.shiftRight(level - 1).add(BigInteger.ONE).shiftRight(1);
        return new PixelAxis(
                clamp(edge.subtract(start), MAX_OFFSET),
                clamp(origin.subtract(edge.shiftLeft(level)), MAX_OFFSET.shiftRight(1)),
                Math.min(level, MAX_SHIFT),
                pixels);
    }

    private static long clamp(BigInteger value, BigInteger limit) {
        return value.min(limit).max(limit.negate()).longValue();
    }

    public long pixel(long cell) {
        return first + ((cell + offset) >> shift);
    }

    /** Returns whether any of {@code count} cells, from this one on, is in view. */
    public boolean meets(long cell, int count) {
        return pixel(cell + count - 1) >= 0 && pixel(cell) < pixels;
    }

    /** Returns the first of the cells from 0 to {@code length} that lies in this pixel or a later one. */
    public int cell(long pixel, int length) {
        if (pixel <= pixel(0)) {
            return 0;
        }
        return pixel > pixel(length - 1L) ? length : (int) (((pixel - first) << shift) - offset);
    }

    /**
     * Returns where to start reading words of 2^wordLevel cells from a line of {@code length} cells. The first word
     * then holds the first cell in view, and every word either is a whole number of pixels or lies within one pixel.
     */
    public long alignedStart(int length, int wordLevel) {
        int from = cell(0, length);
        return from - ((from + offset) & ((1L << Math.min(shift, wordLevel)) - 1));
    }

    /** Returns how many cells, from this one on, lie in the same pixel. */
    public long run(long cell) {
        long side = 1L << shift;
        return side - ((cell + offset) & (side - 1));
    }
}
