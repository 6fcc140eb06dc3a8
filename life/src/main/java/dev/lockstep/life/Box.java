package dev.lockstep.life;

import java.math.BigInteger;

/** A rectangle of at least one cell, given by its top-left cell and its size. */
public record Box(BigInteger x, BigInteger y, BigInteger width, BigInteger height) {
    /**
     * The base-2 logarithm of a pattern's maximum width and height. The limit exists because patterns are trees that
     * are walked by recursion.
     */
    public static final int MAX_LEVEL = 1024;

    public Box {
        if (width.signum() <= 0 || height.signum() <= 0) {
            throw new IllegalArgumentException("a box cannot be " + width + "x" + height);
        }
    }

    /** Makes a box from coordinates that fit a {@code long}. */
    public static Box of(long x, long y, long width, long height) {
        return new Box(
                BigInteger.valueOf(x), BigInteger.valueOf(y), BigInteger.valueOf(width), BigInteger.valueOf(height));
    }
}
