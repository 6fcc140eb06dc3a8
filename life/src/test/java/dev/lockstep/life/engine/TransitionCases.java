package dev.lockstep.life.engine;

import dev.lockstep.life.rule.TestRules;
import dev.lockstep.life.rule.Transition;
import java.util.List;
import java.util.function.Function;

/** Compares an engine with the reference under transitions of every case and of several ranges. */
public final class TransitionCases {
    /** 8 is the longest range that every engine runs. */
    private static final List<Transition> RULES = List.of(
            TestRules.parity(2, 2, true),
            TestRules.parity(3, 3, false),
            TestRules.parity(8, 2, true),
            TestRules.randomDiagram(4, 1, 1),
            TestRules.randomDiagram(29, 1, 2));

    private TransitionCases() {}

    /** Starts from a square of random cells, which is cut to the grid. */
    public static void compareOn(String grid, int side, Function<Job, Stepper> open, int... steps) {
        for (Transition rule : RULES) {
            Job job = Jobs.under(rule, Jobs.patch("//" + rule.states() + ":" + grid, side, grid.hashCode()));
            FastStepperContract.compare(job, "rule " + RULES.indexOf(rule) + " on " + grid, open, steps);
        }
    }
}
