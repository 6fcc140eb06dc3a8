package dev.lockstep.life.engine.hashlife.cpu;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;

/**
 * A step of any length, as each level of the tree takes part in it.
 *
 * <p>Time is measured as a <em>distance</em>: the generations times {@link #speed}, which is how far a change can travel in them.
 *
 * <p>A result is made in two halves. Where a level's share of the step is less than all that it could do, the first half
 * is whole or nothing, by one bit of the length, and the second half is the share of the level below.
 */
final class StepPlan {
    /** How far a question looks ahead. */
    enum Reach {
        /** As far as its level can: a distance of 2^(level−2). */
        WHOLE,
        /** The step's length, modulo that. */
        SHARE,
        NOTHING
    }

    /** Gives each kind of shorter step the number that its notes carry. */
    static final class Numbers {
        private record Step(BigInteger distance, int phase) {}

        private final Map<Step, Integer> known = new HashMap<>();
        private int last;

        private int of(BigInteger distance, int phase) {
            if (known.size() >= MAX_KNOWN_STEPS) {
                known.clear();
            }
            return known.computeIfAbsent(new Step(distance, phase), _ -> last = Math.incrementExact(last));
        }
    }

    /** The mark of a question whose answer is the node's own result. */
    static final int NO_NOTE = 0;

    private static final int MAX_KNOWN_STEPS = 1 << 14;

    private final BigInteger distance;
    private final int phase;
    private final int[] shareNotes;
    private final int wholeNote;
    private final int nothingNote;

    /**
     * Plans a step of a root, whose level can cover more than this distance.
     *
     * @param phase the index of the first table. Every half but the last is even, so all halves start with it.
     * @param usualPhase the phase whose results the nodes themselves keep
     */
    StepPlan(BigInteger distance, int rootLevel, int phase, int usualPhase, Numbers numbers) {
        this.distance = distance;
        this.phase = phase;
        wholeNote = phase == usualPhase ? NO_NOTE : numbers.of(BigInteger.ONE.negate(), phase);
        nothingNote = numbers.of(BigInteger.ZERO, 0);
        shareNotes = new int[rootLevel + 1];
        BigInteger share = distance;
        int note = numbers.of(share, phase);
        for (int level = rootLevel; level > LeafTable.LEVEL && share.signum() > 0; level--) {
            shareNotes[level] = note;
            if (share.testBit(level - 3)) {
                share = share.clearBit(level - 3);
                note = numbers.of(share, phase);
            }
        }
    }

    /** The cells that are set aside for each generation: the rule's range, rounded up to a power of two as the tree's sides are. */
    static int speed(int range) {
        return Integer.highestOneBit(2 * range - 1);
    }

    int phase() {
        return phase;
    }

    Reach firstHalf(Reach reach, int level) {
        return reach == Reach.WHOLE || distance.testBit(level - 3) ? Reach.WHOLE : Reach.NOTHING;
    }

    Reach secondHalf(Reach reach, int level) {
        return reach == Reach.SHARE && shareNotes[level - 1] == NO_NOTE ? Reach.NOTHING : reach;
    }

    int note(Reach reach, int level) {
        return switch (reach) {
            case WHOLE -> wholeNote;
            case SHARE -> shareNotes[level];
            case NOTHING -> nothingNote;
        };
    }

    /** The distance by which a window of four leaves is stepped. */
    int windowDistance(Reach reach) {
        return switch (reach) {
            case WHOLE -> LeafTable.SIDE / 2;
            case SHARE -> distance.intValue() & (LeafTable.SIDE / 2 - 1);
            case NOTHING -> 0;
        };
    }
}
