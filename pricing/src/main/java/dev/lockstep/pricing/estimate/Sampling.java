package dev.lockstep.pricing.estimate;

import dev.lockstep.pricing.Estimate;
import dev.lockstep.pricing.InvalidOptionException;
import dev.lockstep.pricing.engine.Job;
import dev.lockstep.pricing.engine.Sums;
import dev.lockstep.pricing.program.Routine;
import java.util.List;
import java.util.Locale;

/**
 * One option's progress. The samples that it ends with depend on its own results alone, and never on how they were cut
 * into jobs.
 */
public final class Sampling {
    public static final long MAX_PATHS = 1L << 50;

    /** The paths from which a tolerance is first judged. */
    private static final long PILOT_PATHS = 1 << 16;

    /** An error estimate may be far off, so one stage multiplies the samples by no more than this. */
    private static final double MAX_GROWTH = 16;

    /** Aims a little past the need, so that one more stage is seldom wanted. */
    private static final double MARGIN = 1.05;

    /** If no path has paid anything, the error looks like zero. That is not believed of fewer paths. */
    private static final long PATHS_TO_TRUST_ZERO = 1 << 24;

    private final Estimator estimator;
    private final Routine routine;
    private final double tolerance;
    private Sums sums;
    private long target;
    private double expected;

    /** Towards so many paths, or if the tolerance is above zero, towards that standard error. */
    public Sampling(Estimator estimator, long paths, double tolerance) {
        this.estimator = estimator;
        this.routine = estimator.routine();
        this.tolerance = tolerance;
        this.sums = Sums.empty(routine.program());
        long samples = Math.ceilDiv(
                tolerance > 0 ? PILOT_PATHS : paths, routine.program().paths());
        this.target = tolerance > 0 ? wholeBlocks((double) samples) : samples;
        this.expected = (double) target;
    }

    /** The samples that are known to be needed, and have not been added. */
    public Job pending() {
        return new Job(routine, sums.samples(), target);
    }

    /**
     * Adds the sums of a leading part of what is {@link #pending}.
     *
     * @throws InvalidOptionException if the option turns out to be beyond simulation
     */
    public void add(Sums more) {
        sums = sums.plus(more);
        if (!sums.finite()) {
            throw new InvalidOptionException(
                    "volatility",
                    "a path's numbers overflow single precision: the volatility or the maturity is far too small or too large; use 0 for none");
        }
        if (done() && tolerance > 0) {
            plan(estimator.measure(sums, Estimator.PRICE));
        }
    }

    private void plan(Estimator.Measured price) {
        double samples = (double) sums.samples();
        if (price.error() == 0 && paths() < PATHS_TO_TRUST_ZERO) {
            expected = MAX_GROWTH * samples;
        } else if (price.error() > tolerance) {
            double room = tolerance * tolerance - price.rounding() * price.rounding();
            if (room <= 0) {
                throw new InvalidOptionException(
                        "tolerance",
                        String.format(
                                Locale.ROOT,
                                "single precision limits this price's error to %.2g: raise the tolerance",
                                price.rounding()));
            }
            expected = MARGIN * samples * price.sampling() * price.sampling() / room;
            if (expected * routine.program().paths() > (double) MAX_PATHS) {
                throw new InvalidOptionException(
                        "tolerance", "this tolerance would take more than 2^50 paths: raise it");
            }
        } else {
            return;
        }
        target = wholeBlocks(Math.min(expected, MAX_GROWTH * samples));
    }

    private long wholeBlocks(double samples) {
        return (long) Math.ceil(samples / routine.blockSize()) * routine.blockSize();
    }

    public boolean done() {
        return sums.samples() == target;
    }

    /** From 0 to 1, as far as can be told. */
    public double share() {
        return Math.min(1, (double) sums.samples() / expected);
    }

    /** Of all the samples that it is likely to need. */
    public double expectedCost() {
        return expected * (double) routine.cost();
    }

    public long paths() {
        return sums.samples() * routine.program().paths();
    }

    /** The price and any Greeks. */
    public List<Estimate> estimates() {
        return estimator.estimates(sums);
    }
}
