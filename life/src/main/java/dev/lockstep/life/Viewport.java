package dev.lockstep.life;

import java.math.BigInteger;

/**
 * The part of a universe that a frame shows, and its zoom.
 *
 * <p>A pixel shows a square of 2^level × 2^level cells, so level 0 has one cell in each pixel. Pixel (x, y) starts at
 * cell (x · 2^level, y · 2^level). Because pixels are aligned in this way, panning moves them without changing their
 * colours.
 *
 * @param x the column of the top-left pixel, counted in pixels of this level
 * @param y the row of the top-left pixel, counted likewise
 * @param level the zoom, from 0 to {@link #MAX_LEVEL}
 * @param width the width in pixels, from 1 to {@link #MAX_SIDE}
 * @param height the height in pixels, from 1 to {@link #MAX_SIDE}, with at most {@link #MAX_PIXELS} in the whole view
 */
public record Viewport(BigInteger x, BigInteger y, int level, int width, int height) {
    /** The maximum level, which is high enough for any pattern. */
    public static final int MAX_LEVEL = Box.MAX_LEVEL + 1;
    /** The maximum width and height, in pixels. */
    public static final int MAX_SIDE = 16_384;
    /** The maximum number of pixels in a view. */
    public static final int MAX_PIXELS = 1 << 25;

    /**
     * Checks the level and the size.
     *
     * @throws IllegalArgumentException if either is out of range
     */
    public Viewport {
        if (level < 0 || level > MAX_LEVEL) {
            throw new IllegalArgumentException("a view's level must be from 0 to " + MAX_LEVEL + ", not " + level);
        }
        if (Math.min(width, height) < 1 || Math.max(width, height) > MAX_SIDE || width * height > MAX_PIXELS) {
            throw new IllegalArgumentException("a view has sides of 1 to " + MAX_SIDE + " pixels, and at most "
                    + MAX_PIXELS + " in all: not " + width + "x" + height);
        }
    }

    /** Makes a view whose position fits a {@code long}. */
    public static Viewport of(long x, long y, int level, int width, int height) {
        return new Viewport(BigInteger.valueOf(x), BigInteger.valueOf(y), level, width, height);
    }

    /**
     * Returns the view of this size, in pixels, that is centred on a box and has the lowest level that shows all of it.
     */
    public static Viewport fitting(Box box, int width, int height) {
        int level = Math.max(0, box.width().max(box.height()).bitLength() - Integer.SIZE);
        while (level < MAX_LEVEL
                && !(fits(box.x(), box.width(), level, width) && fits(box.y(), box.height(), level, height))) {
            level++;
        }
        return centredOn(box, level, width, height);
    }

    /** Returns the view of this level and size that is centred on a box. */
    public static Viewport centredOn(Box box, int level, int width, int height) {
        return new Viewport(
                start(box.x(), box.width(), level, width),
                start(box.y(), box.height(), level, height),
                level,
                width,
                height);
    }

    private static boolean fits(BigInteger from, BigInteger cells, int level, int pixels) {
        // No pixel holds cells from both sides of 0, so a box may need two pixels however high the level is.
        return covered(from, cells, level).compareTo(BigInteger.valueOf(Math.max(2, pixels))) <= 0;
    }

    private static BigInteger start(BigInteger from, BigInteger cells, int level, int pixels) {
        BigInteger spare = BigInteger.valueOf(pixels).subtract(covered(from, cells, level));
        return from.shiftRight(level).subtract(spare.shiftRight(1));
    }

    /** Returns how many pixels a run of cells touches. */
    private static BigInteger covered(BigInteger from, BigInteger cells, int level) {
        BigInteger last = from.add(cells).subtract(BigInteger.ONE);
        return last.shiftRight(level).subtract(from.shiftRight(level)).add(BigInteger.ONE);
    }

    /** Returns the number of pixels, which is also the number of bytes in a frame. */
    public int pixels() {
        return width * height;
    }

    /** Returns the box of cells that the view shows. */
    public Box cells() {
        return new Box(
                x.shiftLeft(level),
                y.shiftLeft(level),
                BigInteger.valueOf(width).shiftLeft(level),
                BigInteger.valueOf(height).shiftLeft(level));
    }
}
