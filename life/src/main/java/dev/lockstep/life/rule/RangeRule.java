package dev.lockstep.life.rule;

import dev.lockstep.life.RuleException;
import dev.lockstep.life.rule.RangeCount.Outcomes;
import java.util.List;

/**
 * A Larger than Life or HROT rule as it is written, which becomes a {@link Transition} once its grid is known.
 *
 * @param name its canonical spelling
 * @param countsMiddle whether it has M1
 * @param phases the sums for birth and survival in each phase, as they are written
 */
record RangeRule(String name, RangeNeighbourhood neighbourhood, boolean countsMiddle, List<Outcomes> phases) {
    int states() {
        return neighbourhood.stateWeights().size();
    }

    boolean hasB0() {
        return phases.stream().anyMatch(phase -> phase.birth().test(0));
    }

    /** The rule that is this one in even generations, and another in odd ones. */
    RangeRule alternatingWith(RangeRule odd) {
        if (states() != odd.states()) {
            throw new RuleException("rules that alternate must have the same number of states");
        }
        if (!neighbourhood.equals(odd.neighbourhood) || countsMiddle != odd.countsMiddle) {
            throw new RuleException(
                    "rules that alternate must have the same range and neighbourhood, and both or neither count the middle cell");
        }
        if (hasB0() || odd.hasB0()) {
            throw new RuleException("rules that alternate cannot have B0");
        }
        return phases.equals(odd.phases)
                ? this
                : new RangeRule(
                        name + "|" + odd.name,
                        neighbourhood,
                        countsMiddle,
                        List.of(phases.getFirst(), odd.phases.getFirst()));
    }

    /** The rule on a grid. As in Golly, a side that is shorter than twice the reach is made that long. */
    RuleSpec on(Topology asked, boolean namesTopology) {
        int minSide = 2 * neighbourhood.weights().range();
        var grid = new Topology(
                asked.kind(),
                asked.width() == 0 ? 0 : Math.max(asked.width(), minSide),
                asked.height() == 0 ? 0 : Math.max(asked.height(), minSide),
                asked.shiftX(),
                asked.shiftY());
        return new RuleSpec(name, asCircuitIfPossible(rangeCount(grid)), grid, namesTopology);
    }

    private RangeCount rangeCount(Topology grid) {
        Weights written = neighbourhood.weights();
        int middle = countsMiddle && !neighbourhood.givesMiddleWeight() ? 1 : 0;
        // Golly counts the parity of a triangle from the grid's top-left cell, and a transition counts it from (0, 0).
        int down = neighbourhood.triangular() && (grid.left() + grid.top()) % 2 != 0 ? -1 : 1;
        var weights =
                new Weights(written.range(), (dx, dy) -> written.at(dx, down * dy) + (dx == 0 && dy == 0 ? middle : 0));
        int[] stateWeights = neighbourhood.stateWeights().stream()
                .mapToInt(Integer::intValue)
                .toArray();
        List<Outcomes> stored = hasB0() ? withoutB0(phases.getFirst()) : phases;
        int emptySum = stateWeights[0] * (weights.positiveTotal() + weights.negativeTotal());
        if (stored.stream().anyMatch(phase -> phase.birth().test(emptySum))) {
            throw new RuleException("state 0 has a weight, so that empty space adds up to " + emptySum
                    + ", and would come alive everywhere");
        }
        return new RangeCount(weights, neighbourhood.triangular(), stateWeights, stored);
    }

    /**
     * Returns the phases that keep the background empty, as Golly finds them. If a full neighbourhood survives, every
     * generation is stored complemented, and otherwise the odd ones are.
     *
     * <p>Golly takes a full neighbourhood to be one without M1, even if the rule has M1. It leaves the one larger sum of such
     * a rule as it is written, but for odd generations, where it has no outcome.
     */
    private List<Outcomes> withoutB0(Outcomes written) {
        if (states() > 2) {
            throw new RuleException("a rule with B0 can have only two states");
        }
        int full = neighbourhood.maxSum();
        var birth = written.birth();
        var survival = written.survival();
        if (survival.test(full)) {
            return List.of(new Outcomes(
                    Sums.upTo(full + 1, sum -> sum > full ? birth.test(sum) : !survival.test(full - sum)),
                    Sums.upTo(full + 1, sum -> sum > full ? survival.test(sum) : !birth.test(full - sum))));
        }
        return List.of(
                new Outcomes(
                        Sums.upTo(full + 1, sum -> birth.test(sum) == (sum > full)),
                        Sums.upTo(full + 1, sum -> survival.test(sum) == (sum > full))),
                new Outcomes(
                        Sums.upTo(full, sum -> survival.test(full - sum)),
                        Sums.upTo(full, sum -> birth.test(full - sum))));
    }

    /** A rule that sees only which cells of the 3×3 square are alive can run as a circuit, which is much faster. */
    private Transition asCircuitIfPossible(RangeCount rule) {
        boolean decayingStatesWeighAsEmpty =
                neighbourhood.stateWeights().stream().skip(2).allMatch(weight -> weight == rule.stateWeight(0));
        if (rule.range() > 1 || rule.dependsOnParity() || !decayingStatesWeighAsEmpty) {
            return rule;
        }
        var twoState = CircuitTransition.TwoState.underlying(rule);
        return states() == 2 ? twoState : new CircuitTransition.Generations(twoState.tables(), states());
    }
}
