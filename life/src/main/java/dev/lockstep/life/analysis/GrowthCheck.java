package dev.lockstep.life.analysis;

import dev.lockstep.life.Box;
import dev.lockstep.life.Engine;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.rule.CircuitTransition;
import java.math.BigInteger;
import java.util.Optional;
import java.util.PrimitiveIterator;
import java.util.concurrent.CancellationException;
import java.util.stream.LongStream;

/**
 * Tests a guess that a population follows a polynomial. A gun's stream may yet hit something, and a fuse may burn out, so
 * HashLife runs the pattern on until anything in its box could have crossed that many times, and the population must be
 * the predicted one at every doubling on the way.
 */
final class GrowthCheck {
    private static final long LEAST_LEAP = 1 << 20;
    private static final int CROSSINGS_LOG = 10;

    /** The longest leap, as a power of two. */
    private static final int LONGEST_LOG = 60;

    /** How many times the period at single steps may be longer than the one that was guessed from strides. */
    private static final int MOST_HIDDEN_FACTOR = 16;

    private final RunFactory engines;
    private long refutedUntil;

    GrowthCheck(RunFactory engines) {
        this.engines = engines;
    }

    void clear() {
        refutedUntil = 0;
    }

    /** The growth that the last so many populations suggest, if it holds. */
    Optional<Outcome.Growing> test(
            RunningPattern world, int phase, PopulationHistory populations, long window, int degree) {
        int step = world.generation() < refutedUntil ? 0 : populations.period(window, degree);
        if (step == 0 || populations.difference(degree, step, 0) <= 0) {
            return Optional.empty();
        }
        Cells cells = world.cells();
        long period = (long) step * RunningPattern.STRIDE;
        var slope = BigInteger.valueOf(populations.difference(1, step, 0));
        var curve = BigInteger.valueOf(populations.difference(2, step, 0));
        Box box = cells.summary().box().orElseThrow();
        long leap = Math.max(
                LEAST_LEAP,
                1L << Math.min(LONGEST_LOG, box.width().max(box.height()).bitLength() + CROSSINGS_LOG));
        try (EngineRun run = engines.only(Engine.HASHLIFE).open(cells, phase)) {
            for (long periods = 1; run.generation() < leap; periods *= 2) {
                long agreed = run.generation();
                run.advance(periods * period - agreed);
                var k = BigInteger.valueOf(periods);
                BigInteger gain = slope.multiply(k)
                        .add(curve.multiply(k).multiply(k.add(BigInteger.ONE)).shiftRight(1));
                if (!run.summary()
                        .population()
                        .equals(cells.summary().population().add(gain))) {
                    refutedUntil = world.generation() + agreed;
                    return Optional.empty();
                }
            }
        }
        if (engines.transition() instanceof CircuitTransition rule
                && rule.states() == 2
                && rule.phases() == 1
                && CellSet.canHold(cells.summary())) {
            // A list is counted for nothing, and an engine must look through all its tiles.
            return measure(CellSet.of(cells).populations(rule.tables().getFirst()), period, degree);
        }
        try (EngineRun run = engines.open(cells, phase)) {
            return measure(
                    LongStream.iterate(run.population(), _ -> {
                        run.advance(1);
                        return run.population();
                    }),
                    period,
                    degree);
        }
    }

    /** Finds the period in the populations of single generations. */
    private Optional<Outcome.Growing> measure(LongStream generations, long guess, int degree) {
        var populations = new PopulationHistory();
        PrimitiveIterator.OfLong next = generations.iterator();
        long taken = 0;
        for (long longest = guess; longest <= MOST_HIDDEN_FACTOR * guess; longest *= 2) {
            for (; taken < longest * (degree + 3) && !engines.monitor().cancelled(); taken++) {
                populations.add(next.nextLong());
            }
            if (engines.monitor().cancelled()) {
                throw new CancellationException();
            }
            int period = populations.period(taken, degree);
            if (period > 0) {
                return Optional.of(new Outcome.Growing(degree, period, populations.difference(1, period, 0)));
            }
        }
        return Optional.empty();
    }
}
