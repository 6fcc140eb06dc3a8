package dev.lockstep.life.engine.hashlife;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;

/**
 * Says how far each level of the tree must advance, so that one walk of the tree takes a step of any length.
 *
 * <p>Time is measured as a <em>distance</em>: the generations times {@link #speed}, which is how far a change can
 * travel in them. A node of level L can advance by a distance of at most 2^(L−2).
 *
 * <p>A result is computed in two halves, one after the other, each from results of the level below. When a level has to
 * advance by less than its maximum, one bit of the distance decides whether the first half is a full step or no step,
 * and the second half covers the lower bits in the same way.
 */
public final class StepPlan {
    /** The usual level of the leaves, which are squares of 32×32 cells. Four leaves make a window, which is stepped directly. */
    public static final int LEAF_LEVEL = 5;

    /** How far a subproblem advances its node. */
    public enum Extent {
        /** As far as its level allows: a distance of 2^(level−2). */
        FULL,
        /** The step's distance, modulo that of a full step. */
        PARTIAL,
        /** Not at all: the result is the node's present middle. */
        ZERO
    }

    /**
     * Assigns an id to each combination of distance and phase, which identifies its memos.
     */
    public static final class MemoIds {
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

    /** The id of a subproblem that needs no memo, because its result is kept in the node's own record. */
    public static final int NO_MEMO = 0;

    private static final int MAX_KNOWN_STEPS = 1 << 14;

    private final BigInteger distance;
    private final int fullWindowDistance;
    private final int phase;
    private final int[] partialMemos;
    private final int fullMemo;
    private final int zeroMemo;

    /**
     * Plans a step of a root, whose level must be able to cover more than this distance.
     *
     * @param phase the phase of the first generation. Every half but the last has an even length, so all halves start
     *     in it.
     * @param usualPhase the phase whose results are kept in the nodes' own records
     */
    public StepPlan(BigInteger distance, int rootLevel, int leafLevel, int phase, int usualPhase, MemoIds memoIds) {
        this.distance = distance;
        fullWindowDistance = 1 << (leafLevel - 1);
        this.phase = phase;
        fullMemo = phase == usualPhase ? NO_MEMO : memoIds.of(BigInteger.ONE.negate(), phase);
        zeroMemo = memoIds.of(BigInteger.ZERO, 0);
        partialMemos = new int[rootLevel + 1];
        BigInteger remainder = distance;
        int memo = memoIds.of(remainder, phase);
        for (int level = rootLevel; level > leafLevel && remainder.signum() > 0; level--) {
            partialMemos[level] = memo;
            if (level > leafLevel + 1 && remainder.testBit(level - 3)) {
                remainder = remainder.clearBit(level - 3);
                memo = memoIds.of(remainder, phase);
            }
        }
    }

    /**
     * The distance that one generation counts as. It is the rule's range, rounded up to a power of two to match the
     * sides of nodes.
     */
    public static int speed(int range) {
        return Integer.highestOneBit(2 * range - 1);
    }

    public int phase() {
        return phase;
    }

    public Extent firstHalf(Extent extent, int level) {
        return extent == Extent.FULL || distance.testBit(level - 3) ? Extent.FULL : Extent.ZERO;
    }

    public Extent secondHalf(Extent extent, int level) {
        return extent == Extent.PARTIAL && partialMemos[level - 1] == NO_MEMO ? Extent.ZERO : extent;
    }

    public int memo(Extent extent, int level) {
        return switch (extent) {
            case FULL -> fullMemo;
            case PARTIAL -> partialMemos[level];
            case ZERO -> zeroMemo;
        };
    }

    /** The distance by which a window of four leaves is stepped. */
    public int windowDistance(Extent extent) {
        return switch (extent) {
            case FULL -> fullWindowDistance;
            case PARTIAL -> distance.intValue() & (fullWindowDistance - 1);
            case ZERO -> 0;
        };
    }
}
