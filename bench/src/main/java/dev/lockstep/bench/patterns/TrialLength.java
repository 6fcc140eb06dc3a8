package dev.lockstep.bench.patterns;

import dev.lockstep.life.Engine;
import dev.lockstep.life.Pattern;
import dev.lockstep.life.Universe;
import dev.lockstep.life.UniverseOptions;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import java.math.BigInteger;
import java.time.Duration;

/** Finds a run that is long enough to time, for a pattern that has no set length. */
final class TrialLength {
    private static final Duration TRIAL = Duration.ofSeconds(1);

    /** HashLife takes a periodic pattern any distance in no time, so a trial needs another end as well. */
    private static final BigInteger MAX_GENERATIONS = BigInteger.ONE.shiftLeft(40);

    private TrialLength() {}

    /** Returns the first power of two that HashLife on the CPU does not reach within the time of a trial. */
    static BigInteger of(Pattern pattern, int threads) {
        var options = UniverseOptions.DEFAULT
                .withEngine(Engine.HASHLIFE)
                .withDevice(Device.CPU)
                .withThreads(threads);
        try (var universe = Universe.of(pattern, options)) {
            long deadline = System.nanoTime() + TRIAL.toNanos();
            universe.advance(MAX_GENERATIONS, new Monitor() {
                @Override
                public boolean cancelled() {
                    return System.nanoTime() - deadline > 0;
                }
            });
            BigInteger reached = universe.generation().subtract(pattern.generation());
            return BigInteger.ONE.shiftLeft(reached.bitLength()).min(MAX_GENERATIONS);
        }
    }
}
