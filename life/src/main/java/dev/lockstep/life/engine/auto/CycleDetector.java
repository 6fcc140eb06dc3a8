package dev.lockstep.life.engine.auto;

import dev.lockstep.life.Box;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Difference;
import dev.lockstep.life.cells.Summary;
import dev.lockstep.life.engine.Job;
import dev.lockstep.life.engine.Stepper;
import java.math.BigInteger;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Detects that a universe has returned to an earlier state, so that whole periods can be skipped. Along an axis on which
 * the grid has no end, the state may have moved.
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

    /** No sample is counted as free once all have taken this long. */
    private static final double MAX_FREE_SECONDS = 0.1;

    private static final long MAX_FACTOR = 1 << 20;
    private static final double MAX_GROWTH = 8;

    /** How far a state has moved. */
    record Shift(BigInteger dx, BigInteger dy) {
        boolean isZero() {
            return dx.signum() == 0 && dy.signum() == 0;
        }
    }

    private final Job job;
    private final DoubleSupplier clock;
    private double samplingSeconds;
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
    private Shift shift = new Shift(BigInteger.ZERO, BigInteger.ZERO);

    CycleDetector(Job job, BigInteger now, DoubleSupplier clock) {
        this.job = job;
        this.clock = clock;
        nextSample = now;
        checkpointGeneration = now;
        checkpointTime = clock.getAsDouble();
    }

    /** A multiple of the period, or 0 while none is proved. */
    BigInteger period() {
        return period;
    }

    /** How far the cells move in a {@link #period}. */
    Shift shift() {
        return shift;
    }

    /** The generation at which {@link #sample} must next be called, as long as no period is proved. */
    BigInteger nextSample() {
        return nextSample;
    }

    void sample(Stepper stepper) {
        BigInteger now = nextSample;
        Cells earlier = candidate;
        candidate = null;
        if (earlier != null
                && Difference.first(earlier.translate(shift.dx, shift.dy), stepper.snapshot())
                        .isEmpty()) {
            period = now.subtract(checkpointGeneration);
            return;
        }
        double start = clock.getAsDouble();
        Summary summary = stepper.summary();
        double took = clock.getAsDouble() - start;
        samplingSeconds += took;
        if (earlier == null && checkpoint != null && repeats(checkpoint, summary)) {
            shift = shiftBetween(checkpoint, summary);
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

    private boolean repeats(Summary earlier, Summary later) {
        Shift moved = shiftBetween(earlier, later);
        // On a grid of triangles, a shift by an odd number of cells turns every triangle over.
        boolean keepsCells = !job.transition().dependsOnParity() || moved.dx.testBit(0) == moved.dy.testBit(0);
        return keepsCells
                && earlier.population().equals(later.population())
                && earlier.translate(moved.dx, moved.dy).equals(later);
    }

    private Shift shiftBetween(Summary earlier, Summary later) {
        Box from = earlier.box().orElse(Box.of(0, 0, 1, 1));
        Box to = later.box().orElse(from);
        return new Shift(
                job.topology().width() == 0 ? to.x().subtract(from.x()) : BigInteger.ZERO,
                job.topology().height() == 0 ? to.y().subtract(from.y()) : BigInteger.ZERO);
    }

    /**
     * Sets the spacing from the quickest sample so far, because a slow one may only have waited for the JIT or the
     * garbage collector.
     */
    private void adjustSpacing(double secondsApart) {
        double free = samplingSeconds < MAX_FREE_SECONDS ? NEGLIGIBLE : 0;
        double growth = Math.min(MAX_GROWTH, (quickestSample - free) / (OVERHEAD * secondsApart));
        long factor = (long) (growth * (double) spacing / MIN_SPACING);
        spacing = MIN_SPACING * Long.highestOneBit(Math.clamp(factor, 1, MAX_FACTOR));
    }
}
