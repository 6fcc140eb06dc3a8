package dev.lockstep.life.engine.hashlife.cpu;

import dev.lockstep.life.engine.hashlife.StepPlan;

/** The base case of the recursion, for one thread. It computes the results of the branches just above the leaves. */
sealed interface BaseCase permits LeafStepper, SmallLeafStepper {
    /**
     * Replaces each of the first {@code size} nodes with its result, which is a leaf, after a {@linkplain StepPlan
     * distance} of at most half a leaf's side.
     */
    void step(int[] nodes, int size, int distance, int phase);
}
