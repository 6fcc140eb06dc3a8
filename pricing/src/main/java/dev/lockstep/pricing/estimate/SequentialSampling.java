package dev.lockstep.pricing.estimate;

import dev.lockstep.pricing.Estimate;
import dev.lockstep.pricing.InvalidOptionException;
import dev.lockstep.pricing.engine.ExactSums;
import dev.lockstep.pricing.engine.SampleRange;
import dev.lockstep.pricing.program.BoundProgram;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Collects one option's samples, and decides in stages how many more are needed. The final number depends only on the
 * option's own results, and never on how its samples were divided into slices.
 */
public final class SequentialSampling {
    public static final long MAX_PATHS = 1L << 50;

    /** The number of paths in the pilot run, from which the number needed for a tolerance is first estimated. */
    private static final long PILOT_PATHS = 1 << 16;

    /** An estimate of the error may be far off, so one stage multiplies the number of samples by at most this. */
    private static final double MAX_STAGE_GROWTH = 16;

    /** Each stage aims slightly beyond the estimated need, so that a further stage is seldom necessary. */
    private static final double MARGIN = 1.05;

    /** If no path has paid anything, the error appears to be zero. That is believed only after this many paths. */
    private static final long PATHS_TO_TRUST_ZERO = 1 << 24;

    /** Under {@link StoppingRule.AtLeast}, paths are added until each error is below this share of its value. */
    private static final double TARGET_RELATIVE_ERROR = 0.07;

    /**
     * The paths double at each stage, up to this multiple of their first number, and up to {@link #MAX_DRAWS} draws.
     */
    private static final int MAX_TOTAL_GROWTH = 256;

    private static final long MAX_DRAWS = 1L << 35;

    /**
     * No paths are added for a value whose error could never fall below this share of it, such as a Greek that is 0.
     */
    private static final double PROMISED_RELATIVE_ERROR = 0.1;

    /** No paths are added for a Greek whose sampling error is below this multiple of its rounding error. */
    private static final double NEGLIGIBLE = 16;

    /**
     * A price whose error is above this share of it gets a warning. That is the error if only sixteen paths pay, all
     * equally.
     */
    private static final double WARNING_RELATIVE_ERROR = 0.25;

    /** Decides how many paths an option gets. */
    public sealed interface StoppingRule {
        /** Takes exactly this many paths. */
        record Paths(long paths) implements StoppingRule {}

        /** Takes this many paths, and more if an error is large compared with its value. */
        record AtLeast(long paths) implements StoppingRule {}

        /** Takes enough paths for the price's standard error to be at most this. */
        record Tolerance(double error) implements StoppingRule {}

        /**
         * Returns how many times finer than usual the time steps must be to keep their bias below the sampling error.
         */
        default double refinement() {
            return switch (this) {
                case Paths(long paths) -> Math.clamp(Math.sqrt(Math.sqrt(paths * 0x1p-20)), 1, 4);
                case AtLeast _ -> 1;
                case Tolerance _ -> 2;
            };
        }
    }

    private final Estimator estimator;
    private final BoundProgram bound;
    private final StoppingRule stoppingRule;
    private ExactSums sums;

    /**
     * The number of samples skipped so far. A stage that ends inside a block skips the rest, as ranges start at blocks.
     */
    private long skipped;

    private long target;
    private double expected;

    /**
     * The price as it was when it needed no more paths. Keeping it means that paths added for a Greek do not change it.
     */
    private Estimator.@Nullable SplitEstimate price;

    public SequentialSampling(Estimator estimator, StoppingRule stoppingRule) {
        this.estimator = estimator;
        this.bound = estimator.bound();
        this.stoppingRule = stoppingRule;
        this.sums = ExactSums.empty(bound.program());
        this.target = switch (stoppingRule) {
            case StoppingRule.Paths(long paths) -> samples(paths);
            case StoppingRule.AtLeast(long paths) -> samples(paths);
            case StoppingRule.Tolerance _ -> wholeBlocks((double) samples(PILOT_PATHS));
        };
        this.expected = (double) target;
    }

    private long samples(long paths) {
        return Math.ceilDiv(paths, bound.program().paths());
    }

    /** Returns the samples that are known to be needed and have not been added yet. */
    public SampleRange pending() {
        return new SampleRange(bound, skipped + sums.samples(), skipped + target);
    }

    /**
     * Adds the sums of a leading part of the {@link #pending} range.
     *
     * @throws InvalidOptionException if the paths overflow, or the tolerance cannot be met
     */
    public void add(ExactSums more) {
        sums = sums.plus(more);
        if (!sums.finite()) {
            throw new InvalidOptionException(
                    "volatility",
                    "a path's numbers overflow single precision: the volatility or the maturity is far too small or too large; use 0 for none");
        }
        if (done() && stoppingRule instanceof StoppingRule.Tolerance(double tolerance)) {
            planForTolerance(estimator.measure(sums).getFirst(), tolerance);
        } else if (done() && stoppingRule instanceof StoppingRule.AtLeast(long paths)) {
            grow(estimator.measure(sums), samples(paths));
        }
    }

    private void grow(List<Estimator.SplitEstimate> measured, long first) {
        double room = (double) Math.min(MAX_TOTAL_GROWTH * first, MAX_DRAWS / bound.draws()) / (double) target;
        if (price == null && !wantsMore(measured.getFirst(), room)) {
            price = measured.getFirst();
        }
        if (price == null
                || measured.stream()
                        .skip(1)
                        .anyMatch(
                                greek -> greek.sampling() > NEGLIGIBLE * greek.rounding() && wantsMore(greek, room))) {
            skipped = wholeBlocks((double) (skipped + target)) - target;
            target *= 2;
            expected = (double) target;
        }
    }

    /**
     * Returns whether an estimate needs more paths and would gain enough from them, if they may grow {@code room}
     * times.
     */
    private static boolean wantsMore(Estimator.SplitEstimate measured, double room) {
        double size = Math.abs(measured.value());
        double error = measured.sampling();
        return room >= 2
                && error > TARGET_RELATIVE_ERROR * size
                && error / Math.sqrt(room) < PROMISED_RELATIVE_ERROR * (size + 1.5 * error);
    }

    private void planForTolerance(Estimator.SplitEstimate price, double tolerance) {
        double samples = (double) sums.samples();
        if (price.sampling() == 0 && price.value() == 0 && paths() < PATHS_TO_TRUST_ZERO) {
            expected = MAX_STAGE_GROWTH * samples;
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
            if (expected * bound.program().paths() > (double) MAX_PATHS) {
                throw new InvalidOptionException(
                        "tolerance", "this tolerance would take more than 2^50 paths: raise it");
            }
        } else {
            return;
        }
        target = wholeBlocks(Math.min(expected, MAX_STAGE_GROWTH * samples));
    }

    private long wholeBlocks(double samples) {
        return (long) Math.ceil(samples / bound.blockSize()) * bound.blockSize();
    }

    public boolean done() {
        return sums.samples() == target;
    }

    /** Returns the estimated share of the work that is done, from 0 to 1. */
    public double progress() {
        return Math.min(1, (double) sums.samples() / expected);
    }

    /** Returns the cost of all the samples that the option is likely to need, including those already added. */
    public double expectedCost() {
        return expected * (double) bound.cost();
    }

    public long paths() {
        return sums.samples() * bound.program().paths();
    }

    /**
     * The result of sampling.
     *
     * @param estimates the price, followed by any Greeks
     * @param warning why the price's standard error may be too small, if there is a known reason
     */
    public record Result(List<Estimate> estimates, Optional<String> warning) {}

    public Result result() {
        var measured = new ArrayList<>(estimator.measure(sums));
        if (price != null) {
            measured.set(0, price);
        }
        return new Result(
                measured.stream().map(Estimator.SplitEstimate::estimate).toList(), warning(measured.getFirst()));
    }

    private static Optional<String> warning(Estimator.SplitEstimate found) {
        if (found.value() == 0) {
            return Optional.of("no path paid anything, so the price is 0, or too small for these paths to find");
        }
        return found.sampling() > WARNING_RELATIVE_ERROR * Math.abs(found.value())
                ? Optional.of("few of these paths pay anything, so the error is itself uncertain: take more paths")
                : Optional.empty();
    }
}
