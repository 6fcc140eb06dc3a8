package dev.lockstep.life.render;

import dev.lockstep.io.image.Ramp;
import dev.lockstep.life.Colouring;
import dev.lockstep.life.raster.PaletteIndexes;
import dev.lockstep.life.rule.CircuitTransition;
import dev.lockstep.life.rule.Transition;

/** The colours of a frame's indexes. One palette serves every level. */
public final class Palette {
    private static final int GROUND_COLOUR = 0x0B0E14;
    private static final int OUTSIDE_COLOUR = 0x1B202B;

    /** It starts well above the ground, so that a lone glider shows in a pixel of any size. */
    private static final Ramp DENSITY = Ramp.of(0x34568F, 0x3F7FC4, 0x5FB4E6, 0xA5E0F5, 0xD8F1FB, 0xF2F7FB);

    private static final Ramp AGES = Ramp.of(0x3DF07A, 0xA4EE4A, 0xF5DC3C, 0xFB9A30, 0xE8382F);
    private static final Ramp DYING = Ramp.of(0xFFC247, 0xF2683C, 0xB5367A, 0x4B2A85);

    /** How much of its hue the thinnest pixel has. */
    private static final double DIMMEST = 0.37;

    /** The tones of about 55% and 35%. The hue is full at the first, and from the second it pales towards white. */
    private static final double FULL_TONE = 12;

    private static final double PALING_TONE = 9;
    private static final double PALEST = 0.8;

    /** On, once on, marked on, marked off, on at the start, and boundary. */
    private static final int[] HISTORY = {0x4BF08A, 0x1D3470, 0xE6FFE9, 0xE8453C, 0xF5DC3C, 0x7B8494};

    private Palette() {}

    /** 256 colours, each as 0xRRGGBB. */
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
        colours[PaletteIndexes.GROUND] = GROUND_COLOUR;
        colours[PaletteIndexes.OUTSIDE] = OUTSIDE_COLOUR;
        return colours;
    }

    private static void addAges(int[] colours) {
        for (int age = 1; age <= PaletteIndexes.OLDEST; age++) {
            colours[age] = AGES.at(StrictMath.log(age) / StrictMath.log(PaletteIndexes.OLDEST));
        }
        for (int i = 0; i < PaletteIndexes.TONES * PaletteIndexes.HOLDS; i++) {
            int tone = i / PaletteIndexes.HOLDS;
            double held = i % PaletteIndexes.HOLDS / (PaletteIndexes.HOLDS - 1.0);
            double light = Math.min(1, DIMMEST + (1 - DIMMEST) * tone / FULL_TONE);
            double pallor = PALEST * Math.max(0, tone - PALING_TONE) / (PaletteIndexes.TONES - 1 - PALING_TONE);
            int hue = Ramp.mix(AGES.at(held), 0xFFFFFF, pallor);
            colours[PaletteIndexes.FIRST_TONE + i] = Ramp.mix(GROUND_COLOUR, hue, light);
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
