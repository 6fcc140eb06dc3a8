package dev.lockstep.life.census;

import dev.lockstep.life.RuleException;
import dev.lockstep.life.analysis.RunFactory;
import dev.lockstep.life.analysis.StabilityDetector;
import dev.lockstep.life.kernel.cpu.WindowKernels;
import dev.lockstep.life.rule.CircuitTransition;
import dev.lockstep.life.rule.NeighbourhoodTable;
import dev.lockstep.life.rule.RuleFamily;
import dev.lockstep.life.rule.RuleSpec;
import dev.lockstep.life.rule.Symmetry;
import dev.lockstep.runtime.Monitor;

/**
 * What all threads of a census share: the rule, the spaceships met so far, and the CPU's kernels.
 *
 * @param transition a rule with two states and one table
 */
public record CensusContext(CircuitTransition transition, KnownSpaceships ships, WindowKernels kernels) {
    /**
     * The limits at which a soup is unresolved. The radius stops replicators early, and a switch engine is always
     * recognised before it gets that far. The GPU defers a soup before it reaches a limit or is tested for growth, so
     * the GPU and the CPU never give different outcomes.
     */
    public static final StabilityDetector.Limits LIMITS =
            new StabilityDetector.Limits(100_000, 1 << 20, 2048, 1 << 14, 1);

    /**
     * Makes the context for a rule.
     *
     * @throws RuleException if no census can be taken under this kind of rule
     */
    public static CensusContext of(RuleSpec rule) {
        if (rule.transition().states() != 2) {
            throw refusal(rule, "it has " + rule.transition().states() + " states, and objects are named only for two");
        }
        if (!(rule.transition() instanceof CircuitTransition transition)) {
            throw refusal(rule, "it is not a rule of the 3×3 square, and objects are named only for those");
        }
        NeighbourhoodTable table = transition.tables().getFirst();
        if (!rule.topology().isPlane()) {
            throw refusal(rule, "soups run on the unbounded plane, so leave out " + rule.topology());
        }
        if (transition.phases() != 1) {
            throw refusal(
                    rule,
                    RuleFamily.alternates(rule)
                            ? "two rules alternate, and an object's name does not say in which generation it starts"
                            : "with B0 and without S8, empty space flashes");
        }
        if (!table.has(Symmetry.CLOCKWISE) || !table.has(Symmetry.MIRROR_X)) {
            throw refusal(
                    rule,
                    "it is not isotropic on the square grid, so a turned or mirrored object would be another object");
        }
        if (table.lives(NeighbourhoodTable.bit(1, 1))) {
            throw refusal(rule, "it explodes, since with B1c every pattern spreads at the speed of light");
        }
        return new CensusContext(transition, new KnownSpaceships(table), new WindowKernels(transition));
    }

    public static RuleException refusal(RuleSpec rule, String reason) {
        return new RuleException("no census can be taken of " + rule + ": " + reason);
    }

    public NeighbourhoodTable table() {
        return transition.tables().getFirst();
    }

    /** A factory for runs on the general engines, each on one thread. */
    public RunFactory runFactory(Monitor monitor) {
        return RunFactory.onOneThread(transition, monitor);
    }
}
