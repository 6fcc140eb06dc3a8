package dev.lockstep.life.kernel.gpu;

import dev.lockstep.life.kernel.count.BitAdder;
import dev.lockstep.life.kernel.count.BitCircuit;
import dev.lockstep.life.kernel.count.CellLogic;
import dev.lockstep.life.kernel.count.SumField.Term;
import dev.lockstep.life.kernel.count.SumPlan;
import dev.lockstep.life.kernel.count.SumPlanner;
import dev.lockstep.life.rule.RangeCount;

/**
 * Writes the header of a {@link GpuRule} for a rule that counts over a short range. A window in registers has no rows above
 * it to keep a running sum of, so this adds up every neighbour.
 */
final class RangeWindowSource {
    /** The instructions that load one plane of a neighbour, shift it into place and add it. */
    private static final int GATES_PER_BIT = 5;

    private final RangeCount rule;
    private final CellLogic logic;
    private final SumPlan plan;

    RangeWindowSource(RangeCount rule) {
        if (rule.dependsOnParity()) {
            throw new IllegalArgumentException("a window does not know where its cells are");
        }
        this.rule = rule;
        logic = new CellLogic(rule);
        plan = SumPlanner.direct(logic);
    }

    int gates() {
        return GATES_PER_BIT * (plan.bitsAdded() + plan.last().planes()) * rule.planes();
    }

    /** The header in which {@code EvenRule} steps the given phase. */
    String header(int phase) {
        int weightPlanes = plan.fields().get(SumPlan.CELLS).planes();
        int sumPlanes = plan.last().planes();
        var circuit = new BitCircuit<String>();
        var adder = new BitAdder(circuit, sumPlanes);
        var loads = new StringBuilder();
        int count = 0;
        for (Term term : plan.last().terms()) {
            String name = "w" + count++;
            loads.append("const Weight " + name + " = weightAt(words, " + term.dx() + ", " + term.dy() + ");\n");
            adder.add(GateText.inputs(circuit, name + ".planes", weightPlanes), false, term.weight());
        }
        return "constexpr int WEIGHT_PLANES = " + weightPlanes + ", SUM_PLANES = " + sumPlanes + ";\n"
                + CellLogicText.weightOf(logic, rule.planes())
                + CellLogicText.next("nextInEvenPhase", logic, phase, rule.planes(), sumPlanes)
                + CellLogicText.next("nextInOddPhase", logic, (phase + 1) % rule.phases(), rule.planes(), sumPlanes)
                + KernelSources.text(RangeWindowSource.class, "range-window.cuh")
                + "template <class Words>\nDEVICE void sumAround(const Words& words, Word* sum) {\n"
                + loads
                + GateText.of(circuit, adder.sum(), plane -> "sum[" + plane + "]")
                + "}\n";
    }
}
