package dev.lockstep.life.kernel.gpu;

import dev.lockstep.life.rule.RuleParser;

/** Tells the benchmark what a rule costs on a GPU, from which it works out the highest possible rate. */
public final class GateCount {
    private GateCount() {}

    /** The gates that the dense GPU engine evaluates for one generation of 32 cells under a rule. */
    public static double ofDenseEngine(String rule) {
        return GpuRule.forDenseEngine(RuleParser.parse(rule).transition()).exactGates();
    }
}
