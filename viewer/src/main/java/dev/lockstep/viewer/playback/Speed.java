package dev.lockstep.viewer.playback;

import java.math.BigInteger;

/**
 * A playback speed. Level n is 60 × 2^n steps a second. That is 2^n steps in each frame, or for a negative level, one
 * step every 2^-n frames.
 */
record Speed(int level) {
    static final int MIN_LEVEL = -6;

    /** A little under a sixtieth of a second, so that a 60 Hz display is not left waiting. */
    static final long FRAME_NANOS = 16_500_000;

    BigInteger stepsPerBatch() {
        return BigInteger.ONE.shiftLeft(Math.max(0, level));
    }

    long nanosBetweenBatches() {
        return FRAME_NANOS << Math.max(0, -level);
    }
}
