package dev.lockstep.life.kernel.count;

import static dev.lockstep.life.kernel.count.BitCircuit.FALSE;
import static dev.lockstep.life.kernel.count.BitCircuit.TRUE;
import static dev.lockstep.life.kernel.count.BitCircuit.not;

import dev.lockstep.life.rule.RangeCount;
import dev.lockstep.life.rule.Weights;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The parts of a rule that look at one cell alone: what its state adds to a sum, and what its own sum makes of it. */
public final class CellLogic {
    private final RangeCount rule;
    private final int maxStateWeight;

    /** What is added to the centre's weight in {@link #weights}. */
    private final int extraAtCentre;

    private final Weights weights;
    private final int minSum;
    private final int maxSum;

    public CellLogic(RangeCount rule) {
        this.rule = rule;
        maxStateWeight =
                IntStream.range(0, rule.states()).map(rule::stateWeight).reduce(1, Math::max);
        Weights own = rule.weights();
        extraAtCentre = own.at(0, -1) == own.at(0, 1) ? own.at(0, 1) - own.at(0, 0) : 0;
        weights = new Weights(own.range(), (dx, dy) -> own.at(dx, dy) + (dx == 0 && dy == 0 ? extraAtCentre : 0));
        minSum = maxStateWeight * weights.negativeTotal();
        maxSum = maxStateWeight * weights.positiveTotal();
    }

    /**
     * The weights to sum with. They are the rule's, except that a hole at the centre is filled, since a solid shape is
     * cheaper to sum. {@link #next} allows for that.
     */
    public Weights weights() {
        return weights;
    }

    int maxStateWeight() {
        return maxStateWeight;
    }

    /** The planes that tell all possible sums apart. A negative sum wraps round. */
    int sumPlanes() {
        return planesFor(maxSum - minSum);
    }

    /** The planes of a number from 0 to {@code max}. There is always at least one. */
    static int planesFor(long max) {
        return Long.SIZE - Long.numberOfLeadingZeros(max | 1);
    }

    /** Whether a cell's state is its weight, so that the cells can be summed as they are. */
    public boolean sumsStates() {
        return rule.states() == 2 && rule.stateWeight(0) == 0 && rule.stateWeight(1) == 1;
    }

    /** Returns the planes of the weight of a state. */
    public int[] weightOf(BitCircuit<?> circuit, int[] state) {
        int[] weight = new int[planesFor(maxStateWeight)];
        Arrays.setAll(
                weight,
                plane -> isIn(circuit, state, 0, rule.states() - 1, own -> (rule.stateWeight(own) >> plane & 1) != 0));
        return weight;
    }

    /** Returns the planes of a cell's next state, from those of its state and of its sum under {@link #weights}. */
    public int[] next(BitCircuit<?> circuit, int phase, int[] state, int[] sum) {
        RangeCount.Outcomes outcomes = rule.outcomes(phase);
        int extraIfEmpty = extraAtCentre * rule.stateWeight(0);
        int extraIfAlive = extraAtCentre * rule.stateWeight(1);
        int born = isIn(circuit, sum, minSum, maxSum, value -> outcomes.birth().test(value - extraIfEmpty));
        int survives =
                isIn(circuit, sum, minSum, maxSum, value -> outcomes.survival().test(value - extraIfAlive));
        int last = rule.states() - 1;
        int lives =
                circuit.and(isIn(circuit, state, 0, last, own -> own <= 1), circuit.choose(state[0], survives, born));
        if (last == 1) {
            return new int[] {lives};
        }
        int ages = circuit.and(not(lives), isIn(circuit, state, 0, last, own -> own != 0 && own != last));
        int[] next = new BitAdder(circuit, state.length)
                .add(state, false, 1)
                .add(new int[] {TRUE}, false, 1)
                .sum();
        Arrays.setAll(next, plane -> circuit.and(ages, next[plane]));
        next[0] = circuit.or(next[0], lives);
        return next;
    }

    /** Tests a number that is known to lie from {@code min} to {@code max}, and is given modulo a power of two. */
    private static int isIn(BitCircuit<?> circuit, int[] planes, int min, int max, IntPredicate set) {
        var inside = new BitSet();
        var outside = new BitSet();
        for (int value = min; value <= max; value++) {
            (set.test(value) ? inside : outside).set(value & ((1 << planes.length) - 1));
        }
        return decide(circuit, planes, planes.length, 0, inside, outside);
    }

    /** Makes a decision tree for the 2^digits values from {@code first} on, the highest digit first. */
    private static int decide(
            BitCircuit<?> circuit, int[] planes, int digits, int first, BitSet inside, BitSet outside) {
        if (!hasAny(inside, first, 1 << digits)) {
            return FALSE;
        }
        if (!hasAny(outside, first, 1 << digits)) {
            return TRUE;
        }
        int half = 1 << (digits - 1);
        int low = decide(circuit, planes, digits - 1, first, inside, outside);
        // If no value of the upper half can occur, the digit need not be read.
        return hasAny(inside, first + half, half) || hasAny(outside, first + half, half)
                ? circuit.choose(
                        planes[digits - 1], decide(circuit, planes, digits - 1, first + half, inside, outside), low)
                : low;
    }

    private static boolean hasAny(BitSet set, int first, int count) {
        int next = set.nextSetBit(first);
        return next >= 0 && next < first + count;
    }
}
