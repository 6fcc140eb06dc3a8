package dev.lockstep.random.warp;

import static dev.lockstep.random.warp.WarpParameters.LANES;

import java.math.BigInteger;
import java.util.Arrays;

/**
 * The whole state of one warp generator stream, with the scalar form of its step. A row is the 32 outputs of one step.
 */
public final class WarpState {
    static final int FIRST_MULTIPLIER = 0x9E3779B1;
    static final int SECOND_MULTIPLIER = 0x85EBCA6B;
    static final int OUTPUT_ROTATION = 15;

    /**
     * The rows in one call of the vector code. Short calls stay in the L1 cache, and let a long fill switch to compiled
     * code as soon as the JIT has some.
     */
    private static final int ROWS_IN_CALL = 128;

    final Recurrence words;
    final int[] counters;
    final int[] increments;

    /** Restores a state from an array in the layout of {@link #state}. */
    public WarpState(WarpParameters set, int[] state) {
        int linear = set.depth() * LANES;
        this.words = new Recurrence(set, Arrays.copyOf(state, linear));
        this.counters = Arrays.copyOfRange(state, linear, linear + LANES);
        this.increments = Arrays.copyOfRange(state, linear + LANES, linear + 2 * LANES);
    }

    /** Returns the state as rows of 32: the words, oldest first, then the counters, and then the increments. */
    public int[] state() {
        int linear = words.ring.length;
        int[] state = Arrays.copyOf(words.rows(), linear + 2 * LANES);
        System.arraycopy(counters, 0, state, linear, LANES);
        System.arraycopy(increments, 0, state, linear + LANES, LANES);
        return state;
    }

    public void skip(BigInteger rows) {
        words.skip(rows);
        for (int lane = 0; lane < LANES; lane++) {
            counters[lane] += increments[lane] * rows.intValue();
        }
    }

    /** Writes the next rows, with vector instructions if they are available and worth their warm-up time. */
    public void fill(int[] out, int offset, int rows) {
        if (!VectorSupport.shouldUse(rows)) {
            fillScalar(out, offset, rows);
            return;
        }
        for (int done = 0; done < rows; done += ROWS_IN_CALL) {
            VectorSteps.fill(this, out, offset + done * LANES, Math.min(ROWS_IN_CALL, rows - done));
        }
    }

    /** Like {@link #fill}, but always with scalar code. This is the reference for the other forms. */
    public void fillScalar(int[] out, int offset, int rows) {
        for (int row = 0; row < rows; row++) {
            for (int lane = 0; lane < LANES; lane++) {
                counters[lane] += increments[lane];
                int mixed = Integer.rotateLeft(words.newest(lane) * FIRST_MULTIPLIER + counters[lane], OUTPUT_ROTATION);
                out[offset + row * LANES + lane] = mixed * SECOND_MULTIPLIER + words.received(lane);
            }
            words.step();
        }
    }
}
