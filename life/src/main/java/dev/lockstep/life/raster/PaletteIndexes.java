package dev.lockstep.life.raster;

/** What the 256 palette indexes mean. {@code canvas.cu} does the same arithmetic. */
public final class PaletteIndexes {
    /** No cell. */
    public static final int GROUND = 0;

    /** Densities run from 1, for any cell at all, to this, for a full pixel. */
    public static final int FULL = 127;

    /** States follow the densities, and share indexes if there are more than {@link #STATES}. */
    public static final int FIRST_STATE = FULL + 1;

    public static final int STATES = 127;

    /** In the age colouring, the index of a single cell is its age, from 1 up to this. */
    public static final int OLDEST = 63;

    /** Then come the pixels of many cells: {@link #HOLDS} ages for each of {@link #TONES} densities. */
    public static final int FIRST_TONE = OLDEST + 1;

    public static final int TONES = 16;
    public static final int HOLDS = 11;

    /** A pixel that has no cell of the grid in it. */
    public static final int OUTSIDE = 255;

    private PaletteIndexes() {}

    /** The density of a pixel with so many cells. It goes with the square root, so that thin ash has shades too. */
    static int shade(double cells, int level) {
        return cells == 0
                ? GROUND
                : 1
                        + (int) Math.sqrt(Math.scalb(cells, -2 * Math.min(level, CornerCounts.SCALED_LEVEL))
                                * ((FULL - 1) * (FULL - 1)));
    }

    /** The index of a state, under a rule that has so many. */
    public static int ofState(int state, int states) {
        return state == 0 ? GROUND : FIRST_STATE + (state - 1) * STATES / Math.max(STATES, states - 1);
    }

    /** The index of a pixel of many cells, given its last one, its density now, and 1 if time has passed. */
    static int held(int before, int shade, int tick) {
        if (shade == GROUND) {
            return GROUND;
        }
        int fresh = FIRST_TONE + shade * TONES / (FULL + 1) * HOLDS;
        return before >= fresh && before < fresh + HOLDS ? Math.min(before + tick, fresh + HOLDS - 1) : fresh;
    }
}
