package dev.lockstep.life.rule;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A transition that adds up the live cells in a neighbourhood of any range, as Larger than Life does.
 *
 * <p>Each neighbour adds its weight, times the weight of its state. Unless the rule says otherwise, state 1 weighs 1 and
 * the others nothing. An empty cell is born, and one in state 1 survives, if the sum allows that. A cell that does not
 * survive counts up through any further states before it is empty again, as in a Generations rule.
 */
public final class RangeCount implements Transition {
    /** The largest weight of a state, as in Golly. */
    public static final int MAX_STATE_WEIGHT = 15;

    /** The sums at which a cell is born and at which it survives, in one phase. A sum may be negative. */
    public record Outcomes(IntPredicate birth, IntPredicate survival) {}

    private final Weights weights;
    private final int[] stateWeights;
    private final List<Outcomes> outcomes;
    private final RangeCount onOddCells;

    /** A rule with one phase on the square grid, under which only state 1 counts. */
    public RangeCount(Weights weights, int states, Outcomes outcomes) {
        this(weights, false, onlyStateOne(states), List.of(outcomes));
    }

    /**
     * Checks and makes a rule.
     *
     * @param triangular whether the cells whose x + y is odd use the weights upside down
     * @param stateWeights a weight for each state. Cells past a dead edge weigh as much as state 0.
     * @param outcomes those of each {@linkplain #phases phase}
     * @throws IllegalArgumentException if a number is out of range, or empty space would come alive
     */
    public RangeCount(Weights weights, boolean triangular, int[] stateWeights, List<Outcomes> outcomes) {
        this(weights, stateWeights.clone(), List.copyOf(outcomes), triangular ? weights.upsideDown() : null);
        if (states() < 2 || states() > MAX_STATES) {
            throw new IllegalArgumentException("a rule has from 2 to " + MAX_STATES + " states, not " + states());
        }
        if (Arrays.stream(stateWeights).anyMatch(weight -> weight < 0 || weight > MAX_STATE_WEIGHT)) {
            throw new IllegalArgumentException("a state weighs from 0 to " + MAX_STATE_WEIGHT);
        }
        int sumOfEmptySpace = stateWeights[0] * (weights.positiveTotal() + weights.negativeTotal());
        if (outcomes.stream().anyMatch(phase -> phase.birth.test(sumOfEmptySpace))) {
            throw new IllegalArgumentException("empty space must stay empty");
        }
    }

    private RangeCount(Weights weights, int[] stateWeights, List<Outcomes> outcomes, @Nullable Weights oddWeights) {
        this.weights = weights;
        this.stateWeights = stateWeights;
        this.outcomes = outcomes;
        onOddCells = oddWeights == null || oddWeights.equals(weights)
                ? this
                : new RangeCount(oddWeights, stateWeights, outcomes, null);
    }

    /** The weights of the states of a rule that gives none. */
    public static int[] onlyStateOne(int states) {
        int[] stateWeights = new int[states];
        Arrays.setAll(stateWeights, state -> state == 1 ? 1 : 0);
        return stateWeights;
    }

    public Weights weights() {
        return weights;
    }

    public int stateWeight(int state) {
        return stateWeights[state];
    }

    public Outcomes outcomes(int phase) {
        return outcomes.get(phase);
    }

    @Override
    public RangeCount onOddCells() {
        return onOddCells;
    }

    @Override
    public boolean dependsOnParity() {
        return !onOddCells.equals(this);
    }

    @Override
    public int states() {
        return stateWeights.length;
    }

    @Override
    public int range() {
        return weights.range();
    }

    @Override
    public int phases() {
        return outcomes.size();
    }

    @Override
    public boolean isAlive(int state) {
        return state == 1;
    }

    @Override
    public boolean has(Symmetry symmetry) {
        return symmetry.equals(Symmetry.IDENTITY) || (!dependsOnParity() && weights.has(symmetry));
    }

    @Override
    public int next(int phase, int[][] cells, int x, int y) {
        int state = cells[y][x];
        if (state > 1) {
            return (state + 1) % states();
        }
        int sum = weights.sumAround(cells, x, y, stateWeights);
        if (state == 0) {
            return outcomes.get(phase).birth.test(sum) ? 1 : 0;
        }
        return outcomes.get(phase).survival.test(sum) ? 1 : 2 % states();
    }
}
