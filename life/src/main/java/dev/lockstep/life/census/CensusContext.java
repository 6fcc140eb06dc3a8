package dev.lockstep.life.census;

import dev.lockstep.life.RuleException;
import dev.lockstep.life.analysis.AshProver;
import dev.lockstep.life.analysis.CellSet;
import dev.lockstep.life.analysis.ObjectSeparator;
import dev.lockstep.life.analysis.RunFactory;
import dev.lockstep.life.analysis.SumRule;
import dev.lockstep.life.census.board.BoardRun;
import dev.lockstep.life.census.board.KnownSpaceships;
import dev.lockstep.life.kernel.cpu.InstructionSet;
import dev.lockstep.life.kernel.cpu.PagedWindowKernels;
import dev.lockstep.life.rule.RuleFamily;
import dev.lockstep.life.rule.RuleSpec;
import dev.lockstep.runtime.Monitor;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What all threads of a census share: the rule, the CPU's kernels, and what has been learnt so far.
 *
 * @param growthNames the names of growing objects that have been met, by their cells
 */
public record CensusContext(
        RuleSpec spec,
        SumRule rule,
        KnownSpaceships ships,
        PagedWindowKernels kernels,
        Map<CellSet, Optional<String>> growthNames) {
    /**
     * Makes the context for a rule.
     *
     * @throws RuleException if no census can be taken under this kind of rule
     */
    public static CensusContext of(RuleSpec spec, InstructionSet instructions) {
        if (!spec.topology().isPlane()) {
            throw refusal(spec, "soups run on the unbounded plane, so leave out " + spec.topology());
        }
        if (spec.transition().phases() != 1) {
            throw refusal(
                    spec,
                    RuleFamily.alternates(spec)
                            ? "two rules alternate, and an object's name does not say in which generation it starts"
                            : "with B0 and without S8, empty space flashes");
        }
        SumRule rule = SumRule.of(spec.transition())
                .filter(_ -> !spec.isFromFile())
                .orElseThrow(() -> refusal(
                        spec,
                        "objects are named only under Life-like, Generations and higher-range rules of range up to "
                                + SumRule.MAX_RANGE + ", on squares or hexagons"));
        if (!rule.isIsotropic()) {
            throw refusal(spec, "it is not isotropic, so a turned or mirrored object would be another object");
        }
        if (rule.spreadsAtLightSpeed()) {
            throw refusal(spec, "it explodes, since every pattern spreads at the speed of light");
        }
        return new CensusContext(
                spec,
                rule,
                new KnownSpaceships(rule),
                new PagedWindowKernels(spec.transition(), instructions),
                new ConcurrentHashMap<>());
    }

    public static RuleException refusal(RuleSpec rule, String reason) {
        return new RuleException("no census can be taken of " + rule + ": " + reason);
    }

    public BoardRun newBoard() {
        return new BoardRun(rule, kernels, ships);
    }

    public AshProver newProver() {
        return new AshProver(ObjectSeparator.forCensus(rule));
    }

    /** A factory for runs on the general engines, each on one thread. */
    public RunFactory runFactory(Monitor monitor) {
        return RunFactory.onOneThread(spec.transition(), monitor);
    }
}
