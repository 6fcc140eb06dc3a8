package dev.lockstep.life.engine.auto;

import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Difference;
import dev.lockstep.life.cells.Summary;
import dev.lockstep.life.engine.Stepper;
import java.math.BigInteger;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds that a universe has come back to an earlier state, so that whole periods can be skipped.
 *
 * <p>It looks at evenly spaced generations, and compares each summary with one that it renews at ever longer intervals
 * (Brent, 1980). Equal summaries make a guess. The guess is proved by running the period again and comparing all cells.
 */
final class CycleDetector {
    /** Every spacing is a multiple of this, as this is of the common periods and of the passes of tiles. */
    private static final long LEAST_SPACING = 120;

    /** The spacing is chosen for looks to take about this share of the time. */
    private static final double OVERHEAD = 0.04;

    /** A look that is quicker than this many seconds is counted as free, since a wider spacing finds a period later. */
    private static final double NEGLIGIBLE = 1e-4;

    private static final long MOST_FACTOR = 1 << 20;
    private static final double MOST_GROWTH = 8;

    private final DoubleSupplier clock;
    private long spacing = LEAST_SPACING;
    private BigInteger nextLook;
    private double quickestLook = Double.POSITIVE_INFINITY;

    private @Nullable Summary kept;
    private BigInteger keptAt;
    private double keptWhen;
    private long looksSinceKept;
    private long looksToKeep = 1;

    /** The cells at {@link #keptAt}, while a guess is being proved. */
    private @Nullable Cells witness;

    private BigInteger period = BigInteger.ZERO;

    CycleDetector(BigInteger now, DoubleSupplier clock) {
        this.clock = clock;
        nextLook = now;
        keptAt = now;
        keptWhen = clock.getAsDouble();
    }

    /** A multiple of the period, or 0 while none is proved. */
    BigInteger period() {
        return period;
    }

    /** The generation at which {@link #look} must be called, while no period is proved. */
    BigInteger nextLook() {
        return nextLook;
    }

    void look(Stepper stepper) {
        BigInteger now = nextLook;
        Cells earlier = witness;
        witness = null;
        if (earlier != null && Difference.first(earlier, stepper.snapshot()).isEmpty()) {
            period = now.subtract(keptAt);
            return;
        }
        double start = clock.getAsDouble();
        Summary summary = stepper.summary();
        double took = clock.getAsDouble() - start;
        if (earlier == null && summary.equals(kept)) {
            witness = stepper.snapshot();
            nextLook = now.add(now.subtract(keptAt));
            keptAt = now;
            return;
        }
        quickestLook = Math.min(quickestLook, took);
        if (++looksSinceKept >= looksToKeep) {
            respace((start + took - keptWhen) / (double) looksSinceKept);
            kept = summary;
            keptAt = now;
            keptWhen = start + took;
            looksSinceKept = 0;
            looksToKeep *= 2;
        }
        nextLook = now.add(BigInteger.valueOf(spacing));
    }

    /** Goes by the quickest look of all, because a slow one may only have met the JIT or the collector. */
    private void respace(double secondsApart) {
        double growth = Math.min(MOST_GROWTH, (quickestLook - NEGLIGIBLE) / (OVERHEAD * secondsApart));
        long factor = (long) (growth * (double) spacing / LEAST_SPACING);
        spacing = LEAST_SPACING * Long.highestOneBit(Math.clamp(factor, 1, MOST_FACTOR));
    }
}
