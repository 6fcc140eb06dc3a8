package dev.lockstep.life.analysis;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Follows a pattern's population, a {@link RunningPattern#STRIDE} at a time, and looks closer when it has become regular. The
 * looks fall on fixed generations, so a fate does not depend on the engine that runs the pattern.
 */
public final class StabilityDetector {
    /** Strides between looks, and in the window that they judge, while a pattern is young. */
    private static final int LEAST_STRIDES = 32;

    private static final int LEAST_HORIZON = 32;
    static final int MOST_HORIZON = 1 << 16;

    /** From this generation on, the ash is also tried at each doubling: several periods can hide in one population. */
    private static final long FIRST_BLIND_TRY = 1 << 14;

    /**
     * When a watch gives up, and what growth it looks for.
     *
     * @param radius how far from (0, 0) there may be cells that are not periodic, when the ash is tried blind
     * @param growthFrom the generation before which growth is not considered
     * @param degree the highest degree of growth that counts
     */
    public record Limits(long generations, long population, long radius, long growthFrom, int degree) {}

    private final Optional<AshProver> reader;
    private final GrowthCheck growth;
    private final Limits limits;
    private final int phase;
    private final PopulationHistory populations = new PopulationHistory();
    private long nextLook;
    private long nextBlindTry;
    private int failures;

    /** A watch of patterns that start with the rule's table {@code phase}. Without a reader, none is found settled. */
    public StabilityDetector(Optional<AshProver> reader, RunFactory engines, int phase, Limits limits) {
        this.reader = reader;
        this.phase = phase;
        this.limits = limits;
        growth = new GrowthCheck(engines);
        restart();
    }

    /** Forgets the pattern, to follow another. */
    public void restart() {
        populations.clear();
        growth.clear();
        nextLook = LEAST_STRIDES;
        nextBlindTry = FIRST_BLIND_TRY;
        failures = 0;
    }

    /**
     * Takes note of the world at generation 0, and after each stride.
     *
     * @param quiet whether the engine has seen all change stop, which makes a try worth its cost
     * @return the fate, or null while it is open
     */
    public @Nullable Outcome observe(RunningPattern world, boolean quiet) {
        long population = world.population();
        long strides = world.generation() / RunningPattern.STRIDE;
        populations.add(population);
        Outcome fate = quiet || population == 0 ? settled(world, LEAST_HORIZON) : null;
        if (fate != null || population > limits.population) {
            return fate != null ? fate : Outcome.Open.OUT_OF_ROOM;
        }
        boolean last = world.generation() > limits.generations - RunningPattern.STRIDE;
        if (strides >= nextLook || last) {
            nextLook = strides + Math.max(LEAST_STRIDES, strides / 8);
            fate = look(world, Math.max(LEAST_STRIDES, strides / 4), last);
        }
        return fate == null && last ? Outcome.Open.OUT_OF_TIME : fate;
    }

    private @Nullable Outcome look(RunningPattern world, long window, boolean last) {
        long period = (long) populations.period(window, 0) * RunningPattern.STRIDE;
        if (period > 0) {
            // A shape can come back turned or mirrored, with the same population, before it comes back as it was.
            return settled(world, Math.max(LEAST_HORIZON, 4 * period) << Math.min(failures++ / 4, 6));
        }
        for (int degree = 1; degree <= limits.degree && world.generation() >= limits.growthFrom; degree++) {
            Optional<Outcome.Growing> growing = growth.test(world, phase, populations, window, degree);
            if (growing.isPresent()) {
                return growing.get();
            }
        }
        if (!last && world.generation() < nextBlindTry) {
            return null;
        }
        nextBlindTry *= 2;
        Outcome fate = settled(world, Math.max(LEAST_HORIZON, world.generation() / 128));
        return fate == null && limits.radius < Long.MAX_VALUE && hasSpread(world) ? Outcome.Open.OUT_OF_ROOM : fate;
    }

    private boolean hasSpread(RunningPattern world) {
        return reader.flatMap(
                        ash -> world.shape().map(cells -> ash.radiusOfUnrest(cells, LEAST_HORIZON) > limits.radius))
                .orElse(false);
    }

    private @Nullable Outcome settled(RunningPattern world, long horizon) {
        return reader.flatMap(ash -> world.shape()
                        .flatMap(cells -> ash.read(cells, world.generation(), (int) Math.min(horizon, MOST_HORIZON))))
                .map(Outcome.Settled::new)
                .orElse(null);
    }
}
