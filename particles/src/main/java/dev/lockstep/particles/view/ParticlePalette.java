package dev.lockstep.particles.view;

import dev.lockstep.io.image.ColourRamp;
import dev.lockstep.particles.ParticleColouring;
import dev.lockstep.particles.draw.DrawSettings;

/** Maps the palette indexes of a frame to colours. */
public final class ParticlePalette {
    /** The palette index of an empty pixel. */
    public static final int BACKGROUND = 0;

    /** The first index used for particles. Lower indexes are the background and the collider lines. */
    public static final int FIRST_PARTICLE = DrawSettings.FIRST_INDEX;

    private static final int BACKGROUND_COLOUR = 0x0B0E14;
    private static final int LINE_COLOUR = 0x56647F;

    private static final ColourRamp AGES = ColourRamp.of(0xD6FBFF, 0x4FD8F5, 0x2F8CF0, 0x6A5BE8, 0xC04BC8);
    private static final ColourRamp SPEEDS = ColourRamp.of(0x3F6BF0, 0x27B9DB, 0x5FE08A, 0xF5DC3C, 0xFB6A30);
    private static final ColourRamp HEAT = ColourRamp.of(0x8A1F4D, 0xE8382F, 0xFB8C28, 0xFFD65A, 0xFFF6DC, 0xBFE0FF);

    /**
     * The shading ramp: how much of its hue the dimmest pixel has, the light level at which the hue is pure, and how
     * white the brightest pixel is.
     */
    private static final double DIMMEST = 0.27;

    private static final double PURE = 0.72;
    private static final double MAX_WHITENESS = 0.55;

    private ParticlePalette() {}

    /** Returns the 256 colours, each as 0xRRGGBB. */
    public static int[] of(ParticleColouring colouring) {
        ColourRamp hues = switch (colouring) {
            case AGE -> AGES;
            case SPEED -> SPEEDS;
            case TEMPERATURE -> HEAT;
        };
        int[] colours = new int[256];
        for (int i = 0; i < FIRST_PARTICLE; i++) {
            colours[i] = ColourRamp.mix(BACKGROUND_COLOUR, LINE_COLOUR, i / (FIRST_PARTICLE - 1.0));
        }
        for (int i = 0; i < DrawSettings.HUES * DrawSettings.LIGHT_LEVELS; i++) {
            int step = i / DrawSettings.LIGHT_LEVELS;
            int hue = hues.at(step / (DrawSettings.HUES - 1.0));
            double light = i % DrawSettings.LIGHT_LEVELS / (DrawSettings.LIGHT_LEVELS - 1.0);
            colours[FIRST_PARTICLE + i] = light <= PURE
                    ? ColourRamp.mix(BACKGROUND_COLOUR, hue, DIMMEST + (1 - DIMMEST) * light / PURE)
                    : ColourRamp.mix(hue, 0xFFFFFF, MAX_WHITENESS * (light - PURE) / (1 - PURE));
        }
        return colours;
    }
}
