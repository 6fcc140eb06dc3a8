package dev.lockstep.life.engine.auto;

import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Difference;
import dev.lockstep.life.cells.Summary;
import dev.lockstep.life.engine.Stepper;
import java.math.BigInteger;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Detects that a universe has returned to an earlier state, so that whole periods can be skipped.
 *
 * <p>It samples the summary at evenly spaced generations, and compares each sample with a checkpoint that it renews at
 * doubling intervals (Brent, 1980). Equal summaries only suggest a period. It is proved by running the period once more
 * and comparing all the cells.
 */
final class CycleDetector {
    /**
     * Samples are a multiple of this many generations apart. The common periods and the sparse engines' passes divide
     * it.
     */
    private static final long MIN_SPACING = 120;

    /** The spacing is chosen so that sampling takes about this share of the time. */
    private static final double OVERHEAD = 0.04;

    /**
     * A sample that is quicker than this many seconds is counted as free, since a wider spacing finds a period later.
     */
    private static final double NEGLIGIBLE = 1e-4;

    private static final long MAX_FACTOR = 1 << 20;
    private static final double MAX_GROWTH = 8;

    private final DoubleSupplier clock;
    private long spacing = MIN_SPACING;
    private BigInteger nextSample;
    private double quickestSample = Double.POSITIVE_INFINITY;

    private @Nullable Summary checkpoint;
    private BigInteger checkpointGeneration;
    private double checkpointTime;
    private long samplesSinceCheckpoint;
    private long samplesUntilCheckpoint = 1;

    /** The cells at {@link #checkpointGeneration}, while a suspected period is being proved. */
    private @Nullable Cells candidate;

    private BigInteger period = BigInteger.ZERO;

    CycleDetector(BigInteger now, DoubleSupplier clock) {
        this.clock = clock;
        nextSample = now;
        checkpointGeneration = now;
        checkpointTime = clock.getAsDouble();
    }

    /** A multiple of the period, or 0 while none is proved. */
    BigInteger period() {
        return period;
    }

    /** The generation at which {@link #sample} must next be called, as long as no period is proved. */
    BigInteger nextSample() {
        return nextSample;
    }

    void sample(Stepper stepper) {
        BigInteger now = nextSample;
        Cells earlier = candidate;
        candidate = null;
        if (earlier != null && Difference.first(earlier, stepper.snapshot()).isEmpty()) {
            period = now.subtract(checkpointGeneration);
            return;
        }
        double start = clock.getAsDouble();
        Summary summary = stepper.summary();
        double took = clock.getAsDouble() - start;
        if (earlier == null && summary.equals(checkpoint)) {
            candidate = stepper.snapshot();
            nextSample = now.add(now.subtract(checkpointGeneration));
            checkpointGeneration = now;
            return;
        }
        quickestSample = Math.min(quickestSample, took);
        if (++samplesSinceCheckpoint >= samplesUntilCheckpoint) {
            adjustSpacing((start + took - checkpointTime) / (double) samplesSinceCheckpoint);
            checkpoint = summary;
            checkpointGeneration = now;
            checkpointTime = start + took;
            samplesSinceCheckpoint = 0;
            samplesUntilCheckpoint *= 2;
        }
        nextSample = now.add(BigInteger.valueOf(spacing));
    }

    /**
     * Sets the spacing from the quickest sample so far, because a slow one may only have waited for the JIT or the
     * garbage collector.
     */
    private void adjustSpacing(double secondsApart) {
        double growth = Math.min(MAX_GROWTH, (quickestSample - NEGLIGIBLE) / (OVERHEAD * secondsApart));
        long factor = (long) (growth * (double) spacing / MIN_SPACING);
        spacing = MIN_SPACING * Long.highestOneBit(Math.clamp(factor, 1, MAX_FACTOR));
    }
}
