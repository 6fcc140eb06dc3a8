package dev.lockstep.life.render;

import dev.lockstep.io.image.ColourRamp;
import dev.lockstep.life.Colouring;
import dev.lockstep.life.raster.LiveStates;
import dev.lockstep.life.raster.PaletteIndexes;
import dev.lockstep.life.rule.RuleSpec;

/** Gives a colour to each of the {@link PaletteIndexes}.  */
public final class CellPalette {

    private static final int OUTSIDE_COLOUR = 0x1B202B;

    /** A trail is much nearer to the background than the lowest density is, on a dark and on a light background. */
    private static final int TRAIL_COLOUR = 0x16224E;

    private static final int LIGHT_TRAIL_COLOUR = 0xD3DEF0;

    /** This starts well above the background colour, so that a lone glider shows in a pixel of any size. */
    private static final ColourRamp DENSITY =
            ColourRamp.of(0x34568F, 0x3F7FC4, 0x5FB4E6, 0xA5E0F5, 0xD8F1FB, StateColours.LIVE);

    private static final ColourRamp AGES = ColourRamp.of(0x3DF07A, 0xA4EE4A, 0xF5DC3C, 0xFB9A30, 0xE8382F);
    /** The shades of density on a light background, which a rule file may ask for. */
    private static final ColourRamp DARKENING = ColourRamp.of(0x7FA3D4, 0x34568F, 0x101A30);

    /** The brightness of the pixel with the lowest density, in the age colouring. */
    private static final double MIN_BRIGHTNESS = 0.37;

    /**
     * The tones for densities of about 55% and 35%. Brightness is full from the first, and the hue pales towards white
     * from the second.
     */
    private static final double FULL_TONE = 12;

    private static final double PALING_TONE = 9;
    private static final double MAX_PALLOR = 0.8;

    private CellPalette() {}

    /** Returns 256 colours, each as 0xRRGGBB, for a frame at a zoom level. */
    public static int[] of(Colouring colouring, RuleSpec rule, int level) {
        int[] colours = new int[256];
        if (colouring == Colouring.AGE) {
            addAges(colours);
        } else {
            ColourRamp density = hasLightBackground(colouring, rule) ? DARKENING : DENSITY;
            for (int shade = 1; shade <= PaletteIndexes.FULL; shade++) {
                colours[shade] = density.at((shade - 1.0) / (PaletteIndexes.FULL - 1));
            }
        }
        colours[PaletteIndexes.OUTSIDE] = OUTSIDE_COLOUR;
        if (colouring != Colouring.AGE) {
            int indexed = colouring == Colouring.STATE && level == 0
                    ? indexedStates(rule)
                    : rule.transition().states();
            for (int state = rule.transition().states() - 1; state > 0; state--) {
                colours[PaletteIndexes.ofState(state, indexed)] = StateColours.of(rule, state);
            }
        }
        if (showsTrails(colouring, rule, level)) {
            colours[PaletteIndexes.TRAIL] = hasLightBackground(colouring, rule) ? LIGHT_TRAIL_COLOUR : TRAIL_COLOUR;
        }
        colours[PaletteIndexes.EMPTY] = colouring == Colouring.STATE ? StateColours.of(rule, 0) : StateColours.EMPTY;
        return colours;
    }

    /** Returns whether cells that are not alive get the one colour of {@link PaletteIndexes#TRAIL}. */
    public static boolean showsTrails(Colouring colouring, RuleSpec rule, int level) {
        return (colouring != Colouring.STATE || level > 0)
                && LiveStates.of(rule.transition()).hasTrails();
    }

    /** Returns whether the rule's file makes empty space light, so that denser pixels are drawn darker. */
    public static boolean hasLightBackground(Colouring colouring, RuleSpec rule) {
        int empty = StateColours.of(rule, 0);
        return colouring == Colouring.STATE && 3 * (empty >> 16) + 6 * (empty >> 8 & 0xFF) + (empty & 0xFF) > 10 * 0x80;
    }

    /**
     * Returns the number of states for {@link PaletteIndexes#ofState}. Neighbouring states may share an index if their colours
     * come from a ramp, but not if a file gave them.
     */
    static int indexedStates(RuleSpec rule) {
        int states = rule.transition().states();
        return states - 1 > PaletteIndexes.STATES
                        && !rule.definition().colours().isEmpty()
                ? PaletteIndexes.UNSHARED
                : states;
    }

    /** Returns the index of pixels outside the grid. They look empty if the states need all the other indexes. */
    public static int outsideIndex(Colouring colouring, RuleSpec rule, int level) {
        boolean taken = colouring == Colouring.STATE
                && level == 0
                && indexedStates(rule) == PaletteIndexes.UNSHARED
                && rule.transition().states() > PaletteIndexes.OUTSIDE;
        return taken ? PaletteIndexes.EMPTY : PaletteIndexes.OUTSIDE;
    }

    private static void addAges(int[] colours) {
        for (int age = 1; age <= PaletteIndexes.MAX_AGE; age++) {
            colours[age] = AGES.at(StrictMath.log(age) / StrictMath.log(PaletteIndexes.MAX_AGE));
        }
        for (int i = 0; i < PaletteIndexes.TONES * PaletteIndexes.AGES_PER_TONE; i++) {
            int tone = i / PaletteIndexes.AGES_PER_TONE;
            double age = i % PaletteIndexes.AGES_PER_TONE / (PaletteIndexes.AGES_PER_TONE - 1.0);
            double light = Math.min(1, MIN_BRIGHTNESS + (1 - MIN_BRIGHTNESS) * tone / FULL_TONE);
            double pallor = MAX_PALLOR * Math.max(0, tone - PALING_TONE) / (PaletteIndexes.TONES - 1 - PALING_TONE);
            int hue = ColourRamp.mix(AGES.at(age), 0xFFFFFF, pallor);
            colours[PaletteIndexes.FIRST_TONE + i] = ColourRamp.mix(StateColours.EMPTY, hue, light);
        }
    }
}
