package dev.lockstep.life;

/**
 * A rectangle of random cells in state 1. It is centred on (0, 0) in the same way as a grid of its size. Whether a cell
 * is alive depends only on the seed, the density and the cell's offset from the top-left corner.
 *
 * @param density each cell's chance of being alive, from 0 to 1. It is rounded to a multiple of 2^-32.
 */
public record Soup(int width, int height, double density, long seed) {
    public static final double DEFAULT_DENSITY = 0.3125;

    /** The maximum side of a soup, and of a bounded grid. */
    public static final int MAX_SIDE = 2_000_000_000;

    public Soup {
        if (Math.min(width, height) < 1 || Math.max(width, height) > MAX_SIDE) {
            throw new IllegalArgumentException(
                    "a soup's sides must be from 1 to " + MAX_SIDE + ", not " + width + "x" + height);
        }
        if (!(density >= 0 && density <= 1)) {
            throw new IllegalArgumentException("a soup's density must be from 0 to 1, not " + density);
        }
    }
}
