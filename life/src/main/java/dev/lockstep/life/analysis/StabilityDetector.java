package dev.lockstep.life.analysis;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Decides when a running pattern has settled or grows regularly.
 *
 * <p>It records the population once in each {@link RunningPattern#CHECK_INTERVAL}. When that has become regular, it
 * tries the costlier {@link AshProver} or {@link GrowthCheck}. These checks fall on fixed generations, so the outcome
 * does not depend on the engine that runs the pattern.
 */
public final class StabilityDetector {
    /**
     * The minimum number of intervals between two checks, and in the window of populations that they look at. Both grow
     * with the pattern's age.
     */
    private static final int MIN_INTERVALS = 32;

    private static final int MIN_HORIZON = 32;

    /** The longest time for which a proof traces a component. */
    public static final int MAX_HORIZON = 1 << 16;

    /**
     * From this generation on, a proof is also tried each time the generation doubles, even if the population shows no
     * period. Oscillators of several periods can give a population whose period is too long to see.
     */
    private static final long FIRST_FORCED_PROOF = 1 << 14;

    /**
     * When a detector gives up, and what growth it looks for.
     *
     * @param growthFrom the first generation at which growth is tested
     * @param degree the highest degree of growth that counts
     */
    public record Limits(long generations, long population, long growthFrom, int degree) {}

    private final Optional<AshProver> prover;
    private final GrowthCheck growth;
    private final Limits limits;
    private final int phase;
    private final PopulationHistory populations = new PopulationHistory();
    private long nextCheck = MIN_INTERVALS;
    private long nextForcedProof = FIRST_FORCED_PROOF;
    private int failures;

    /**
     * Makes a detector for patterns whose first step has the rule's {@code phase}. Without a prover, it finds none
     * settled.
     */
    public StabilityDetector(Optional<AshProver> prover, RunFactory runFactory, int phase, Limits limits) {
        this.prover = prover;
        this.phase = phase;
        this.limits = limits;
        growth = new GrowthCheck(runFactory);
    }

    /**
     * Observes the pattern. Call this at generation 0, and after each check interval.
     *
     * @param proveNow whether a proof is worth trying at once
     * @return the outcome, or null if it is not known yet
     */
    public @Nullable Outcome observe(RunningPattern pattern, boolean proveNow) {
        long population = pattern.population();
        long intervals = pattern.generation() / RunningPattern.CHECK_INTERVAL;
        populations.add(population);
        Outcome outcome = proveNow || population == 0 ? settled(pattern, MIN_HORIZON) : null;
        if (outcome != null || population > limits.population) {
            return outcome != null ? outcome : Outcome.Unresolved.SIZE_LIMIT;
        }
        boolean last = pattern.generation() > limits.generations - RunningPattern.CHECK_INTERVAL;
        if (intervals >= nextCheck || last) {
            nextCheck = intervals + Math.max(MIN_INTERVALS, intervals / 8);
            outcome = check(pattern, Math.max(MIN_INTERVALS, intervals / 4), last);
        }
        return outcome == null && last ? Outcome.Unresolved.GENERATION_LIMIT : outcome;
    }

    private @Nullable Outcome check(RunningPattern pattern, long window, boolean last) {
        long period = (long) populations.period(window, 0) * RunningPattern.CHECK_INTERVAL;
        if (period > 0) {
            // A shape can come back turned or mirrored, with the same population, before it comes back as it was. So
            // the horizon is four periods, and it grows with each few proofs that fail.
            return settled(pattern, Math.max(MIN_HORIZON, 4 * period) << Math.min(failures++ / 4, 6));
        }
        for (int degree = 1; degree <= limits.degree && pattern.generation() >= limits.growthFrom; degree++) {
            Optional<Outcome.Growing> growing = growth.test(pattern, phase, populations, window, degree);
            if (growing.isPresent()) {
                return growing.get();
            }
        }
        if (!last && pattern.generation() < nextForcedProof) {
            return null;
        }
        nextForcedProof *= 2;
        return settled(pattern, Math.max(MIN_HORIZON, pattern.generation() / 128));
    }

    private @Nullable Outcome settled(RunningPattern pattern, long horizon) {
        return prover.flatMap(ashProver -> pattern.shape()
                        .flatMap(cells ->
                                ashProver.prove(cells, pattern.generation(), (int) Math.min(horizon, MAX_HORIZON))))
                .map(Outcome.Settled::new)
                .orElse(null);
    }
}
