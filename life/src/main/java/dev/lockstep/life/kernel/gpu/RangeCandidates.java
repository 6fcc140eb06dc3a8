package dev.lockstep.life.kernel.gpu;

import dev.lockstep.life.kernel.count.CellLogic;
import dev.lockstep.life.kernel.count.SumPlan;
import dev.lockstep.life.kernel.count.SumPlanner;
import dev.lockstep.life.rule.RangeCount;
import java.util.LinkedHashMap;

/**
 * The plans between which a GPU chooses for a rule.
 *
 * @param best the cheapest plan, which may store fields
 */
record RangeCandidates(CellLogic logic, SumPlan inOneField, SumPlan best) {
    /** Where the other choice is a sum in slow loops, storing a field costs less by comparison. */
    private static final SumPlanner.Costs COSTS_BESIDE_LOOPS = new SumPlanner.Costs(10, 5);

    private static final int MAX_CACHED = 4;

    /** Planning a long range takes a tenth of a second, and an engine tries many sizes of board. */
    private static final LinkedHashMap<RangeCount, RangeCandidates> RECENT = new LinkedHashMap<>();

    static synchronized RangeCandidates of(RangeCount rule) {
        RangeCandidates candidates = RECENT.computeIfAbsent(rule, _ -> {
            var logic = new CellLogic(rule);
            SumPlan inOneField = SumPlanner.inOneField(logic);
            var costs = RangeText.hasLoops(inOneField.last()) ? COSTS_BESIDE_LOOPS : SumPlanner.Costs.GPU;
            SumPlan best = SumPlanner.best(logic, costs);
            // The last field has only a thread for each column, which would leave a GPU idle during a long sum.
            return new RangeCandidates(
                    logic, inOneField, RangeText.hasLoops(best.last()) ? SumPlanner.storingEdges(logic, best) : best);
        });
        if (RECENT.size() > MAX_CACHED) {
            RECENT.pollFirstEntry();
        }
        return candidates;
    }
}
