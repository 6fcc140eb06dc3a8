package dev.lockstep.bench.life;

import dev.lockstep.bench.measure.Stopwatch;
import dev.lockstep.life.Engine;
import dev.lockstep.life.Rule;
import dev.lockstep.life.Soup;
import dev.lockstep.life.Universe;
import dev.lockstep.life.UniverseOptions;

/** Times the dense engine through the public API, as a program that uses the library would see it. */
final class EngineRate {
    /** This is a whole number of passes of any dense engine. */
    private static final int MIN_GENERATIONS = 96;

    private static final double SAMPLE_SECONDS = 0.1;

    private EngineRate() {}

    static Soup soup(int side) {
        return new Soup(side, side, 0.5, 1);
    }

    /**
     * Measures cell updates a second on a square soup. The engine steps every cell, so the soup's age does not matter.
     */
    static double measure(String rule, int side, UniverseOptions options) {
        try (var universe = Universe.of(
                soup(side),
                Rule.parse(rule),
                options.withEngine(Engine.DENSE).withPlannedGenerations(Long.MAX_VALUE))) {
            long generations = MIN_GENERATIONS;
            double seconds = Stopwatch.onCpu(() -> universe.advance(MIN_GENERATIONS));
            if (seconds < SAMPLE_SECONDS / 2) {
                long longer = MIN_GENERATIONS * (long) (SAMPLE_SECONDS / seconds);
                generations = longer;
                seconds = Stopwatch.onCpu(() -> universe.advance(longer));
            }
            return (double) side * side * generations / seconds;
        }
    }
}
