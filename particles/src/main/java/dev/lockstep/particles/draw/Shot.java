package dev.lockstep.particles.draw;

import dev.lockstep.particles.state.Columns;
import java.util.Arrays;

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

    /** The lights span at most this ratio of weights. Fainter pixels still show, in the dimmest. */
    private static final double CONTRAST = 300;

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
        double faintest = Math.max(WEIGHT / 8.0, glare / CONTRAST);
        int[] weights = new int[LIGHTS - 1];
        Arrays.setAll(weights, i -> (int) (faintest * StrictMath.pow(glare / faintest, (i + 1.0) / weights.length)));
        return weights;
    }
}
