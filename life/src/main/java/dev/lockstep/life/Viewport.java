package dev.lockstep.life;

import java.math.BigInteger;

/**
 * The part of a universe that a frame shows. A pixel is a square of 2^level × 2^level cells, and pixel (x, y) starts at
 * cell (x · 2^level, y · 2^level). So panning moves whole pixels, and never changes one.
 *
 * @param x the column of the top-left pixel, counted in pixels of this level
 * @param y its row
 * @param level from 0 to {@link #MAX_LEVEL}
 * @param width in pixels, from 1 to {@link #MAX_SIDE}
 * @param height likewise, with at most {@link #MAX_PIXELS} in all
 */
public record Viewport(BigInteger x, BigInteger y, int level, int width, int height) {
    public static final int MAX_LEVEL = Box.MAX_LEVEL + 1;
    public static final int MAX_SIDE = 16_384;
    public static final int MAX_PIXELS = 1 << 25;

    /** @throws IllegalArgumentException if the level or the size is out of range */
    public Viewport {
        if (level < 0 || level > MAX_LEVEL) {
            throw new IllegalArgumentException("a view's level must be from 0 to " + MAX_LEVEL + ", not " + level);
        }
        if (Math.min(width, height) < 1 || Math.max(width, height) > MAX_SIDE || width * height > MAX_PIXELS) {
            throw new IllegalArgumentException("a view has sides of 1 to " + MAX_SIDE + " pixels, and at most "
                    + MAX_PIXELS + " in all: not " + width + "x" + height);
        }
    }

    public static Viewport of(long x, long y, int level, int width, int height) {
        return new Viewport(BigInteger.valueOf(x), BigInteger.valueOf(y), level, width, height);
    }

    /** The view of this size and of the lowest level that shows all of a box, in its middle. */
    public static Viewport fitting(Box box, int width, int height) {
        int level = Math.max(0, box.width().max(box.height()).bitLength() - Integer.SIZE);
        while (level < MAX_LEVEL
                && !(fits(box.x(), box.width(), level, width) && fits(box.y(), box.height(), level, height))) {
            level++;
        }
        return centredOn(box, level, width, height);
    }

    /** The view that has a box in its middle. */
    public static Viewport centredOn(Box box, int level, int width, int height) {
        return new Viewport(
                start(box.x(), box.width(), level, width),
                start(box.y(), box.height(), level, height),
                level,
                width,
                height);
    }

    private static boolean fits(BigInteger from, BigInteger cells, int level, int pixels) {
        // No pixel holds cells from both sides of 0.
        return covered(from, cells, level).compareTo(BigInteger.valueOf(Math.max(2, pixels))) <= 0;
    }

    private static BigInteger start(BigInteger from, BigInteger cells, int level, int pixels) {
        BigInteger spare = BigInteger.valueOf(pixels).subtract(covered(from, cells, level));
        return from.shiftRight(level).subtract(spare.shiftRight(1));
    }

    /** How many pixels a run of cells touches. */
    private static BigInteger covered(BigInteger from, BigInteger cells, int level) {
        BigInteger last = from.add(cells).subtract(BigInteger.ONE);
        return last.shiftRight(level).subtract(from.shiftRight(level)).add(BigInteger.ONE);
    }

    /** The bytes in a frame. */
    public int pixels() {
        return width * height;
    }

    /** The cells that it shows. */
    public Box cells() {
        return new Box(
                x.shiftLeft(level),
                y.shiftLeft(level),
                BigInteger.valueOf(width).shiftLeft(level),
                BigInteger.valueOf(height).shiftLeft(level));
    }
}
