package dev.lockstep.life.raster;

import java.math.BigInteger;

/**
 * Which pixel each column, or each row, of an engine falls in, in machine words however far off or zoomed out the view
 * is. The engine's coordinates must be less than 2^61 either way. {@code canvas.cuh} has the same.
 *
 * @param pixels how many the canvas has along this axis
 */
public record PixelAxis(long first, long offset, int shift, int pixels) {
    private static final int WIDEST = 62;
    private static final BigInteger FAR = BigInteger.ONE.shiftLeft(WIDEST);

    /** The axis of a view that starts at a pixel, for an engine whose coordinate 0 is the cell {@code origin}. */
    public static PixelAxis of(BigInteger origin, BigInteger start, int level, int pixels) {
        // A pixel that is wider than the engine's range has one edge in it at most: the nearest.
        BigInteger edge = level < WIDEST
                ? origin.shiftRight(level)
                : origin.shiftRight(level - 1).add(BigInteger.ONE).shiftRight(1);
        return new PixelAxis(
                clamp(edge.subtract(start), FAR),
                clamp(origin.subtract(edge.shiftLeft(level)), FAR.shiftRight(1)),
                Math.min(level, WIDEST),
                pixels);
    }

    private static long clamp(BigInteger value, BigInteger limit) {
        return value.min(limit).max(limit.negate()).longValue();
    }

    public long pixel(long cell) {
        return first + ((cell + offset) >> shift);
    }

    /** Whether any of so many cells, from this one on, is in view. */
    public boolean meets(long cell, int count) {
        return pixel(cell + count - 1) >= 0 && pixel(cell) < pixels;
    }

    /** The first of the cells from 0 to {@code length} that lies in this pixel or a later one. */
    public int cell(long pixel, int length) {
        if (pixel <= pixel(0)) {
            return 0;
        }
        return pixel > pixel(length - 1L) ? length : (int) (((pixel - first) << shift) - offset);
    }

    /**
     * Where to start reading words of 2^wordLevel cells, so that the first holds the first cell in view of those from 0 to
     * {@code length}, and each is a whole number of pixels or lies within one.
     */
    public long alignedStart(int length, int wordLevel) {
        int from = cell(0, length);
        return from - ((from + offset) & ((1L << Math.min(shift, wordLevel)) - 1));
    }

    /** How many cells, from this one on, share its pixel. */
    public long run(long cell) {
        long side = 1L << shift;
        return side - ((cell + offset) & (side - 1));
    }
}
