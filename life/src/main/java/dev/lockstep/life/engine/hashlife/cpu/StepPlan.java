package dev.lockstep.life.engine.hashlife.cpu;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;

/**
 * A step of any length, as each level of the tree takes part in it.
 *
 * <p>A result is made in two halves. Where a level's share of the step is less than all that it could do, the first half
 * is whole or nothing, by one bit of the length, and the second half is the share of the level below.
 */
final class StepPlan {
    /** How far a question looks ahead. */
    enum Reach {
        /** As far as its level can: 2^(level−2) generations. */
        WHOLE,
        /** The step's length, modulo that. */
        SHARE,
        NOTHING
    }

    /** Gives each kind of shorter step the number that its notes carry. */
    static final class Numbers {
        private record Step(BigInteger generations, int phase) {}

        private final Map<Step, Integer> known = new HashMap<>();
        private int last;

        private int of(BigInteger generations, int phase) {
            if (known.size() >= MAX_KNOWN_STEPS) {
                known.clear();
            }
            return known.computeIfAbsent(new Step(generations, phase), _ -> last = Math.incrementExact(last));
        }
    }

    /** The mark of a question whose answer is the node's own result. */
    static final int NO_NOTE = 0;

    private static final int MAX_KNOWN_STEPS = 1 << 14;

    private final BigInteger generations;
    private final int phase;
    private final int[] shareNotes;
    private final int wholeNote;
    private final int nothingNote;

    /**
     * Plans a step of a root, whose level can do more generations than these.
     *
     * @param phase the index of the first table. Every half but the last is even, so all halves start with it.
     * @param usualPhase the phase whose results the nodes themselves keep
     */
    StepPlan(BigInteger generations, int rootLevel, int phase, int usualPhase, Numbers numbers) {
        this.generations = generations;
        this.phase = phase;
        wholeNote = phase == usualPhase ? NO_NOTE : numbers.of(BigInteger.ONE.negate(), phase);
        nothingNote = numbers.of(BigInteger.ZERO, 0);
        shareNotes = new int[rootLevel + 1];
        BigInteger share = generations;
        int note = numbers.of(share, phase);
        for (int level = rootLevel; level > LeafTable.LEVEL && share.signum() > 0; level--) {
            shareNotes[level] = note;
            if (share.testBit(level - 3)) {
                share = share.clearBit(level - 3);
                note = numbers.of(share, phase);
            }
        }
    }

    int phase() {
        return phase;
    }

    Reach firstHalf(Reach reach, int level) {
        return reach == Reach.WHOLE || generations.testBit(level - 3) ? Reach.WHOLE : Reach.NOTHING;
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

    /** How many generations a window of four leaves is stepped. */
    int windowGenerations(Reach reach) {
        return switch (reach) {
            case WHOLE -> LeafTable.SIDE / 2;
            case SHARE -> generations.intValue() & (LeafTable.SIDE / 2 - 1);
            case NOTHING -> 0;
        };
    }
}
