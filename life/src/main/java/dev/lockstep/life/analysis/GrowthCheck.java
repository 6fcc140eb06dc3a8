package dev.lockstep.life.analysis;

import dev.lockstep.life.Box;
import dev.lockstep.life.Engine;
import dev.lockstep.life.cells.Cells;
import java.math.BigInteger;
import java.util.Optional;
import java.util.PrimitiveIterator;
import java.util.concurrent.CancellationException;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Tests the guess that a population grows linearly or quadratically.
 *
 * <p>A regular population is not enough, since a gun's stream may yet hit something, and a fuse may burn out. So
 * HashLife runs the pattern on until anything in its bounding box could have crossed that box many times. The
 * population must be the predicted one each time the number of periods doubles. Under a rule that HashLife does not
 * run, no growth is confirmed.
 */
final class GrowthCheck {
    private static final long MIN_TEST_GENERATIONS = 1 << 20;
    /** The test lasts for the side of the bounding box times two to this power, if that is more than the minimum. */
    private static final int CROSSINGS_LOG = 10;

    /** The test lasts for at most two to this power of generations. */
    private static final int MAX_TEST_LOG = 60;

    /**
     * The period is guessed from one population in each check interval. The true one may be up to this many times
     * longer.
     */
    private static final int MAX_HIDDEN_FACTOR = 16;

    private final RunFactory runFactory;
    private long refutedUntil;

    GrowthCheck(RunFactory runFactory) {
        this.runFactory = runFactory;
    }

    /** Returns the growth of this degree that the last {@code window} populations suggest, if it passes the test. */
    Optional<Outcome.Growing> test(
            RunningPattern pattern, int phase, PopulationHistory populations, long window, int degree) {
        int step = pattern.generation() < refutedUntil ? 0 : populations.period(window, degree);
        if (step == 0 || populations.difference(degree, step, 0) <= 0 || !runFactory.supports(Engine.HASHLIFE)) {
            return Optional.empty();
        }
        Cells cells = pattern.cells();
        long period = (long) step * RunningPattern.CHECK_INTERVAL;
        var slope = BigInteger.valueOf(populations.difference(1, step, 0));
        var curve = BigInteger.valueOf(populations.difference(2, step, 0));
        Box box = cells.summary().box().orElseThrow();
        long testGenerations = Math.max(
                MIN_TEST_GENERATIONS,
                1L << Math.min(MAX_TEST_LOG, box.width().max(box.height()).bitLength() + CROSSINGS_LOG));
        try (EngineRun run = runFactory.withEngine(Engine.HASHLIFE).open(cells, phase)) {
            for (long periods = 1; run.generation() < testGenerations; periods *= 2) {
                long agreed = run.generation();
                run.advance(periods * period - agreed);
                var k = BigInteger.valueOf(periods);
                BigInteger gain = slope.multiply(k)
                        .add(curve.multiply(k).multiply(k.add(BigInteger.ONE)).shiftRight(1));
                if (!run.summary()
                        .population()
                        .equals(cells.summary().population().add(gain))) {
                    refutedUntil = pattern.generation() + agreed;
                    return Optional.empty();
                }
            }
        }
        Optional<SumRule> rule = SumRule.of(runFactory.transition()).filter(SumRule::isLifeLike);
        if (rule.isPresent() && CellSet.canHold(cells.summary())) {
            // A list knows its population for free, whereas an engine would count all its tiles in every generation.
            return measure(
                    Stream.iterate(CellSet.of(cells), rule.get()::step).mapToLong(CellSet::size), period, degree);
        }
        try (EngineRun run = runFactory.open(cells, phase)) {
            return measure(
                    LongStream.iterate(run.population(), _ -> {
                        run.advance(1);
                        return run.population();
                    }),
                    period,
                    degree);
        }
    }

    /** Finds the exact period and gain of the growth from the population of every generation. */
    private Optional<Outcome.Growing> measure(LongStream generations, long guess, int degree) {
        var populations = new PopulationHistory();
        PrimitiveIterator.OfLong next = generations.iterator();
        long taken = 0;
        for (long longest = guess; longest <= MAX_HIDDEN_FACTOR * guess; longest *= 2) {
            for (; taken < longest * (degree + 3) && !runFactory.monitor().cancelled(); taken++) {
                populations.add(next.nextLong());
            }
            if (runFactory.monitor().cancelled()) {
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
