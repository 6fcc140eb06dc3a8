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
 * One option's progress. The samples that it ends with depend on its own results alone, and never on how they were cut
 * into jobs.
 */
public final class SequentialSampling {
    public static final long MAX_PATHS = 1L << 50;

    /** The paths from which a tolerance is first judged. */
    private static final long PILOT_PATHS = 1 << 16;

    /** An error estimate may be far off, so one stage multiplies the samples by no more than this. */
    private static final double MAX_STAGE_GROWTH = 16;

    /** Aims a little past the need, so that one more stage is seldom wanted. */
    private static final double MARGIN = 1.05;

    /** If no path has paid anything, the error looks like zero. That is not believed of fewer paths. */
    private static final long PATHS_TO_TRUST_ZERO = 1 << 24;

    /** Where the paths may grow, they do so until each error is under this share of its value. */
    private static final double TARGET_RELATIVE_ERROR = 0.07;

    /** They double each time, to at most so many times their first number, and so many draws in all. */
    private static final int MAX_TOTAL_GROWTH = 256;

    private static final long MAX_DRAWS = 1L << 35;

    /** They do not grow for a value whose error could not come under this share of it, as that of a Greek of 0 cannot. */
    private static final double PROMISED_RELATIVE_ERROR = 0.1;

    /** A Greek's error of under so many times the rounding is left alone. */
    private static final double NEGLIGIBLE = 16;

    /** An error of this share of a price is what sixteen equal payments would give. */
    private static final double WARNING_RELATIVE_ERROR = 0.25;

    /** How many paths an option gets. */
    public sealed interface StoppingRule {
        /** Just so many. */
        record Paths(long paths) implements StoppingRule {}

        /** So many, and more if an error is large beside its value. */
        record AtLeast(long paths) implements StoppingRule {}

        /** Enough for the price's standard error to be at most this. */
        record Tolerance(double error) implements StoppingRule {}

        /** How many times finer than usual the time steps should be, for their bias to stay within the error. */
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

    /** The samples that fill up a last block, and are left out when more follow. */
    private long skipped;

    private long target;
    private double expected;

    /** The price, from when it needed no more paths. So paths that a Greek needs do not change it. */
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

    /** The samples that are known to be needed, and have not been added. */
    public SampleRange pending() {
        return new SampleRange(bound, skipped + sums.samples(), skipped + target);
    }

    /**
     * Adds the sums of a leading part of what is {@link #pending}.
     *
     * @throws InvalidOptionException if the option turns out to be beyond simulation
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

    /** Given how many times as many paths there may be. */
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

    /** From 0 to 1, as far as can be told. */
    public double progress() {
        return Math.min(1, (double) sums.samples() / expected);
    }

    /** Of all the samples that it is likely to need. */
    public double expectedCost() {
        return expected * (double) bound.cost();
    }

    public long paths() {
        return sums.samples() * bound.program().paths();
    }

    /**
     * What the paths gave.
     *
     * @param estimates the price and any Greeks
     * @param warning why the price's error may say too little, if there is a reason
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
