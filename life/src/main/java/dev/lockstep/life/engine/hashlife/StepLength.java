package dev.lockstep.life.engine.hashlife;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;

/**
 * Chooses how many generations HashLife takes in its next step.
 *
 * <p>Each step is twice as long as the one before. That costs about as much as a single step of their sum, and gives whole
 * generations on the way, at which to report progress or stop. If the unfinished subproblems of a step fill the memory,
 * the step is halved instead.
 */
public final class StepLength {
    private static final int FIRST_BITS = 4;

    /** After a step has been halved, this many steps in a row must need no collection before it is doubled again. */
    private static final int STEPS_BEFORE_DOUBLING = 2;

    /** This many collections without reaching a longer step show that memory is what limits the speed. */
    private static final int COLLECTIONS_AT_THE_LIMIT = 512;

    /** Once memory limits the speed, a run that needs more than 2^this further steps would never end. */
    private static final int MAX_STEP_COUNT_BITS = 32;

    private int bits = FIRST_BITS;
    private int longestBits;
    private long collections;
    private int stepsUntilDoubling;

    /** The length of the next step of a run that has this many generations left. */
    public BigInteger next(BigInteger left) {
        return left.min(ONE.shiftLeft(bits));
    }

    /** Whether memory keeps the steps so short that this many more generations would never end. */
    public boolean wouldNeverEnd(BigInteger left) {
        return collections >= COLLECTIONS_AT_THE_LIMIT && left.bitLength() > bits + MAX_STEP_COUNT_BITS;
    }

    public void recordCollection() {
        collections++;
    }

    /** Doubles the length, if the step that has just ended allows it. */
    public void lengthenAfter(BigInteger generations, boolean collected) {
        if (stepsUntilDoubling > 0) {
            stepsUntilDoubling = collected ? STEPS_BEFORE_DOUBLING : stepsUntilDoubling - 1;
        } else if (generations.bitLength() > bits) {
            bits++;
            if (bits > longestBits) {
                longestBits = bits;
                collections = collections < COLLECTIONS_AT_THE_LIMIT ? 0 : collections;
            }
        }
    }

    /** Makes the next step shorter than one that did not fit. Returns false if that was a single generation. */
    public boolean shortenBelow(BigInteger generations) {
        if (generations.equals(ONE)) {
            return false;
        }
        bits = generations.subtract(ONE).bitLength() - 1;
        stepsUntilDoubling = STEPS_BEFORE_DOUBLING;
        return true;
    }
}
