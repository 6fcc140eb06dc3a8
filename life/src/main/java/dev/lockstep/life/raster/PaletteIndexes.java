package dev.lockstep.life.raster;

/** Defines what the 256 palette indexes mean. {@code canvas.cu} repeats this arithmetic for the GPU. */
public final class PaletteIndexes {
    /** A pixel with no cell in it. */
    public static final int EMPTY = 0;

    /** A pixel's <em>shade</em> of density runs from 1, for any live cell at all, up to this, for a full pixel. */
    public static final int FULL = 127;

    /** The indexes of states follow the shades. States share indexes if there are more than {@link #STATES}. */
    public static final int FIRST_STATE = FULL + 1;

    public static final int STATES = 127;

    /** In place of a number of states, this asks that each state be its own index. The shades are then not available. */
    public static final int UNSHARED = 257;

    /** In the age colouring, the index of a single cell is its age, from 1 up to this. */
    public static final int MAX_AGE = 63;

    /**
     * In the age colouring, the indexes of zoomed-out pixels start here. Their density is rounded to one of {@link
     * #TONES} <em>tones</em>, and each tone has {@link #AGES_PER_TONE} indexes, which count the frames for which the pixel has
     * kept it.
     */
    public static final int FIRST_TONE = MAX_AGE + 1;

    public static final int TONES = 16;
    public static final int AGES_PER_TONE = 11;

    /**
     * A pixel that holds cells, of which none is {@linkplain LiveStates alive}. The state colouring at level 0 has no such
     * pixels, and may give this index to a state.
     */
    public static final int TRAIL = 254;

    /** A pixel that lies wholly outside the grid. */
    public static final int OUTSIDE = 255;

    private PaletteIndexes() {}

    /**
     * Returns the shade of a pixel with this many live cells. It follows the square root of the density, so that sparse
     * areas differ in shade too.
     */
    static int shade(double cells, int level) {
        return cells == 0
                ? EMPTY
                : 1
                        + (int) Math.sqrt(Math.scalb(cells, -2 * Math.min(level, CornerCounts.SCALED_LEVEL))
                                * ((FULL - 1) * (FULL - 1)));
    }

    /** Returns the index of a state, under a rule with the given number of states. */
    public static int ofState(int state, int states) {
        return state == 0 || states == UNSHARED
                ? state
                : FIRST_STATE + (state - 1) * STATES / Math.max(STATES, states - 1);
    }

    /** Returns a live cell's index in the age colouring, from its previous index. A trail has no age. */
    static int ofAgedCell(int before, int ageIncrement) {
        return before == TRAIL ? 1 : Math.clamp(before + ageIncrement, 1, MAX_AGE);
    }

    /**
     * Returns a zoomed-out pixel's index in the age colouring, from its previous index and its current shade. The pixel
     * ages while its tone stays the same, and starts again when the tone changes.
     */
    static int ofAgedDensity(int before, int shade, int ageIncrement) {
        if (shade == EMPTY) {
            return EMPTY;
        }
        int youngest = FIRST_TONE + shade * TONES / (FULL + 1) * AGES_PER_TONE;
        return before >= youngest && before < youngest + AGES_PER_TONE
                ? Math.min(before + ageIncrement, youngest + AGES_PER_TONE - 1)
                : youngest;
    }
}
