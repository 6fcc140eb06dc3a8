package dev.lockstep.life.render;

import dev.lockstep.io.image.ColourRamp;
import dev.lockstep.life.Colouring;
import dev.lockstep.life.raster.PaletteIndexes;
import dev.lockstep.life.rule.CircuitTransition;
import dev.lockstep.life.rule.Transition;

/** Gives a colour to each of the {@link PaletteIndexes}. One palette serves every zoom level. */
public final class CellPalette {
    private static final int EMPTY_COLOUR = 0x0B0E14;
    private static final int OUTSIDE_COLOUR = 0x1B202B;

    /** This starts well above the background colour, so that a lone glider shows in a pixel of any size. */
    private static final ColourRamp DENSITY = ColourRamp.of(0x34568F, 0x3F7FC4, 0x5FB4E6, 0xA5E0F5, 0xD8F1FB, 0xF2F7FB);

    private static final ColourRamp AGES = ColourRamp.of(0x3DF07A, 0xA4EE4A, 0xF5DC3C, 0xFB9A30, 0xE8382F);
    private static final ColourRamp DYING = ColourRamp.of(0xFFC247, 0xF2683C, 0xB5367A, 0x4B2A85);

    /** The brightness of the pixel with the lowest density, in the age colouring. */
    private static final double MIN_BRIGHTNESS = 0.37;

    /**
     * The tones for densities of about 55% and 35%. Brightness is full from the first, and the hue pales towards white
     * from the second.
     */
    private static final double FULL_TONE = 12;

    private static final double PALING_TONE = 9;
    private static final double MAX_PALLOR = 0.8;

    /**
     * The colours of a History rule's states 1 to 6: on, once on, marked on, marked off, on at the start, and boundary.
     */
    private static final int[] HISTORY = {0x4BF08A, 0x1D3470, 0xE6FFE9, 0xE8453C, 0xF5DC3C, 0x7B8494};

    private CellPalette() {}

    /** Returns 256 colours, each as 0xRRGGBB. */
    public static int[] of(Colouring colouring, Transition transition) {
        int[] colours = new int[256];
        if (colouring == Colouring.AGE) {
            addAges(colours);
        } else {
            for (int shade = 1; shade <= PaletteIndexes.FULL; shade++) {
                colours[shade] = DENSITY.at((shade - 1.0) / (PaletteIndexes.FULL - 1));
            }
            addStates(colours, transition);
        }
        colours[PaletteIndexes.EMPTY] = EMPTY_COLOUR;
        colours[PaletteIndexes.OUTSIDE] = OUTSIDE_COLOUR;
        return colours;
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
            colours[PaletteIndexes.FIRST_TONE + i] = ColourRamp.mix(EMPTY_COLOUR, hue, light);
        }
    }

    private static void addStates(int[] colours, Transition transition) {
        int states = transition.states();
        for (int state = states - 1; state > 0; state--) {
            int colour = state == 1 ? DENSITY.at(1) : DYING.at((state - 2.0) / Math.max(1, states - 3));
            colours[PaletteIndexes.ofState(state, states)] =
                    transition instanceof CircuitTransition.History ? HISTORY[state - 1] : colour;
        }
    }
}
