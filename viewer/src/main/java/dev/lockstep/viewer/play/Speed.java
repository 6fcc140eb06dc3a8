package dev.lockstep.viewer.play;

import java.math.BigInteger;

/** Speed n is 60 × 2^n steps a second: 2^n to a frame, or below 0, one in 2^-n frames. */
record Speed(int level) {
    static final int SLOWEST = -6;

    /** A little under a sixtieth of a second, so that a 60 Hz display is not left waiting. */
    static final long FRAME_NANOS = 16_500_000;

    BigInteger stride() {
        return BigInteger.ONE.shiftLeft(Math.max(0, level));
    }

    long nanosBetweenStrides() {
        return FRAME_NANOS << Math.max(0, -level);
    }
}
