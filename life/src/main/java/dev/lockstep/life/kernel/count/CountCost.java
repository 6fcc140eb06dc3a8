package dev.lockstep.life.kernel.count;

import dev.lockstep.life.rule.RangeCount;
import dev.lockstep.life.rule.Transition;
import java.util.Optional;

/**
 * Estimates what a cell update costs under a rule that counts over a range.
 *
 * @param bits the bits that are added for each cell with running sums
 * @param directBits the same if every neighbour is added on its own
 */
public record CountCost(int bits, long directBits) {
    /** Returns the costs of a rule that counts over a range, and nothing for any other. */
    public static Optional<CountCost> ifCount(Transition transition) {
        if (!(transition instanceof RangeCount rule)) {
            return Optional.empty();
        }
        var logic = new CellLogic(rule);
        long direct = 0;
        for (int dy = -rule.range(); dy <= rule.range(); dy++) {
            for (int dx = -rule.range(); dx <= rule.range(); dx++) {
                direct += Integer.bitCount(Math.abs(logic.weights().at(dx, dy)));
            }
        }
        int bits = SumPlanner.best(logic, SumPlanner.Costs.CPU).bitsAdded();
        return Optional.of(new CountCost(rule.dependsOnParity() ? 2 * bits : bits, direct * rule.planes()));
    }
}
