package dev.lockstep.particles.draw;

import dev.lockstep.particles.state.ParticleColumns;
import java.util.Arrays;

/**
 * Everything that determines a frame, apart from the particles themselves.
 *
 * <p>Colliding particles are drawn as solid, lit balls, and the nearest one is visible. Other particles are drawn as
 * additive sprites: each adds a weight to the pixels that it covers. Such a pixel has the weighted mean hue of its
 * sprites, and a brightness that grows with the logarithm of their total weight.
 *
 * @param radius the radius of a particle in the scene's units
 * @param maxPixelRadius the maximum radius on the screen
 * @param saturationWeight the total weight of sprites at which a pixel is brightest
 */
public record DrawSettings(
        Projection projection,
        HueMapping hueMapping,
        boolean solid,
        float radius,
        float maxPixelRadius,
        double saturationWeight) {
    /**
     * The first palette index used for particles. A pixel's index is {@code FIRST_INDEX + hue * LIGHT_LEVELS + light}.
     */
    public static final int FIRST_INDEX = 16;

    public static final int HUES = 20;
    public static final int LIGHT_LEVELS = 12;

    /** The weight that a sprite adds at its centre. */
    public static final int WEIGHT = 16;

    /**
     * A sprite pixel's accumulator holds the total weight from this bit up, and the sum of weight times hue below it.
     */
    static final int WEIGHT_SHIFT = 34;

    /** The light levels cover at most this ratio of weights. Fainter pixels are still visible, at the dimmest level. */
    private static final double CONTRAST = 300;

    /**
     * A particle with a smaller radius in pixels is drawn as one pixel, because its disc could miss every pixel centre.
     */
    static final float MIN_DISC_RADIUS = 0.8f;

    /**
     * Maps a particle's value to its hue, as (value − low) · scale, clamped to the range of hues.
     *
     * @param column the column that holds the value, or {@link ParticleColumns#ABSENT} for the speed
     * @param divisorColumn a column by which the value is divided instead, wherever that is finite; it may be
     *     absent
     */
    public record HueMapping(int column, int divisorColumn, float low, float scale) {}

    /** Returns the minimum weight for each light level above 0. */
    int[] thresholds() {
        double faintest = Math.max(WEIGHT / 8.0, saturationWeight / CONTRAST);
        int[] weights = new int[LIGHT_LEVELS - 1];
        Arrays.setAll(weights, i ->
                (int) (faintest * StrictMath.pow(saturationWeight / faintest, (i + 1.0) / weights.length)));
        return weights;
    }
}
