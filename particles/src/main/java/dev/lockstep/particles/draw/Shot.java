package dev.lockstep.particles.draw;

import dev.lockstep.particles.state.Columns;

/**
 * All that decides a frame, beside the particles.
 *
 * <p>Particles that collide are solid, lit balls, of which the nearest shows. Others are sparks, whose light adds up: a
 * pixel has their mean hue, and a brightness that goes with the logarithm of their weight.
 *
 * @param radius in the scene's units
 * @param widest the largest radius in pixels
 * @param glare the weight of sparks at which a pixel is brightest
 */
public record Shot(Lens lens, Tint tint, boolean solid, float radius, float widest, double glare) {
    /** A particle's index is {@code FIRST_INDEX + hue * LIGHTS + light}. */
    public static final int FIRST_INDEX = 16;

    public static final int HUES = 20;
    public static final int LIGHTS = 12;

    /** The weight that a spark adds at its middle. */
    public static final int WEIGHT = 16;

    /** A pixel of sparks holds their weight above this bit, and the sum of weight times hue below it. */
    static final int WEIGHT_SHIFT = 34;

    /** A particle with a smaller radius in pixels is one pixel, since a disc could miss the middles of all. */
    static final float SMALLEST_DISC = 0.8f;

    /**
     * Where a particle's hue comes from: (value − low) · scale, cut to the range of hues.
     *
     * @param column holds the value, or is {@link Columns#ABSENT} for the speed
     * @param whole holds what the value is a share of, in place of the scale where it is finite, or is absent
     */
    public record Tint(int column, int whole, float low, float scale) {}

    /** The least weight for each light above 0. */
    int[] thresholds() {
        double faintest = WEIGHT / 8.0;
        int[] weights = new int[LIGHTS - 1];
        for (int i = 0; i < weights.length; i++) {
            // One spark alone is a third of the way up, however many more it takes to reach the top.
            double share = (i + 1.0) / weights.length;
            weights[i] = (int)
                    (share <= 1.0 / 3
                            ? faintest * StrictMath.pow(WEIGHT / faintest, 3 * share)
                            : WEIGHT * StrictMath.pow(glare / WEIGHT, 1.5 * share - 0.5));
        }
        return weights;
    }
}
