package dev.lockstep.life.kernel.gpu;

import dev.lockstep.life.circuit.Circuit;
import dev.lockstep.life.rule.RuleParser;

/** Tells the benchmark what a rule costs on a GPU, from which it works out the highest possible rate. */
public final class GateCount {
    private GateCount() {}

    /** The gates that the dense GPU engine evaluates for one generation of 32 cells under a rule. */
    public static int ofDenseEngine(String rule) {
        return GpuRule.of(RuleParser.parse(rule).transition(), Circuit.Lines.COLUMNS)
                .gates();
    }
}
