package dev.lockstep.life.engine.hashlife.cpu;

import dev.lockstep.life.engine.hashlife.StepPlan.Extent;

/** What is to be computed for a subproblem. */
sealed interface Operation {
    /** Advances a node. This is plain HashLife. */
    record Step(Extent extent) implements Operation {}

    /** Advances two nodes that lie on top of each other, as {@link PairRecursion} describes. */
    record PairStep(Extent extent) implements Operation {}

    /** Finds the {@link Lanes} of a node, if all its cells move at this velocity. */
    record FindLanes(Velocity velocity) implements Operation {}

    /** Lays two nodes on top of each other, to make one. */
    record Merge() implements Operation {}

    /** Orders the subproblems, so that computing one needs only the results of those with a lower rank. */
    default int rank(int level) {
        return 2 * level + (this instanceof PairStep ? 1 : 0);
    }
}
