package dev.lockstep.pricing.estimate;

import dev.lockstep.pricing.Estimate;
import dev.lockstep.pricing.VarianceReduction;
import dev.lockstep.pricing.engine.ExactSums;
import dev.lockstep.pricing.engine.reference.ScalarInterpreter;
import dev.lockstep.pricing.model.Dynamics;
import dev.lockstep.pricing.model.LognormalDynamics;
import dev.lockstep.pricing.payoff.PayoffPlan;
import dev.lockstep.pricing.payoff.ScaledMarket;
import dev.lockstep.pricing.program.BoundProgram;
import dev.lockstep.pricing.spi.FitResult;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Holds an option's program, and turns the sums of its outputs into estimates with standard errors.
 *
 * @param controlMean the known mean of output 0, the control variate
 * @param scales how each later output becomes the price or a Greek
 * @param variationIsCommon whether paths with different payoffs are common, so that a few paths that all give 0 do so
 *     only by chance
 */
public record Estimator(BoundProgram bound, double controlMean, List<OutputScale> scales, boolean variationIsCommon)
        implements FitResult {
    /** Converts an output to the price or a Greek, which is {@code known} plus {@code unit} times the output's mean. */
    public record OutputScale(double known, double unit) implements Serializable {}

    private static final int PRICE = 1;

    /** The minimum error, as a share of the spot or of a digital's payment. It covers paths that no tilt reaches. */
    private static final double MIN_ERROR = 0x1p-46;

    /** With fewer samples, the control's coefficient is too uncertain for the standard error to be trusted. */
    private static final int MIN_CONTROLLED = 64;

    /** With fewer samples than this, seeing a common event fewer than {@link #MIN_SEEN} times may be bad luck. */
    private static final int SMALL_SAMPLE = 1024;

    private static final int MIN_SEEN = 4;

    /**
     * A price needs this many paying paths to use the control, since a line fits a few points however noisy they are.
     */
    private static final int MIN_PAYING = 32;

    /** A controlled price's error is at least this share of what one more paying path would add to the price. */
    private static final double UNSEEN_SHARE = 0.25;

    /** Every error is at least this share of its value, because each path's value is a float. */
    private static final double ROUNDING = 0x1p-23;

    /** The share by which rounding may move the control's mean. The regression coefficient magnifies that error. */
    private static final double CONTROL_ROUNDING = 0x1p-26;

    /**
     * An estimate whose error is split into sampling error, which more paths reduce, and rounding error, which they do
     * not.
     */
    record SplitEstimate(double value, double sampling, double rounding) {
        double error() {
            return Math.sqrt(sampling * sampling + rounding * rounding);
        }

        Estimate estimate() {
            return new Estimate(value, error());
        }
    }

    static Estimator of(ScaledMarket market, PayoffPlan plan, boolean greeks, VarianceReduction reduction) {
        Dynamics dynamics = market.dynamics();
        var pathRecorder = new PathRecorder(market, plan);
        PathRecorder.WeightedPath weightedPath = pathRecorder.weightedPath(dynamics);
        PathRecorder.PathPayoff pathPayoff = weightedPath.follow(pathRecorder.unshifted);
        GreeksRecorder greeksRecorder = greeks ? new GreeksRecorder(pathRecorder, weightedPath, pathPayoff) : null;
        pathRecorder.run();
        PayoffPlan.PathValue pathValue = pathPayoff.end().apply(pathRecorder.unshifted);
        // Tilted Heston paths use no control. Their weights are exact for the model but not for the stepping scheme, so
        // the control's mean would be slightly wrong.
        boolean controlled = (reduction == VarianceReduction.CONTROL || reduction == VarianceReduction.BOTH)
                && (pathRecorder.mixture.isPlain() || dynamics instanceof LognormalDynamics);
        boolean antithetic = reduction == VarianceReduction.ANTITHETIC || reduction == VarianceReduction.BOTH;
        var outputs = new ArrayList<>(List.of(
                controlled ? weightedPath.weighted(pathValue.control()) : pathRecorder.recorder.constant(0),
                weightedPath.weighted(pathValue.residual())));
        var scales = new ArrayList<>(List.of(scale(plan.known().value(), plan.unitValue())));
        if (greeksRecorder != null) {
            outputs.addAll(greeksRecorder.of(pathValue.residual()));
            scales.add(scale(plan.known().delta(), plan.unitValue() / market.unit()));
            scales.add(scale(0, plan.unitValue() / market.unit() / market.unit()));
            scales.add(scale(plan.known().vega(), plan.unitValue()));
        }
        return new Estimator(
                pathRecorder.recorder.finish(outputs, antithetic),
                pathValue.controlMean(),
                scales,
                plan.tilts().anyCommon());
    }

    private static OutputScale scale(double known, double unit) {
        return new OutputScale(known * unit, unit);
    }

    /** Computes the price and any Greeks of a model without randomness, from its one path in double precision. */
    public List<Estimate> deterministicEstimates() {
        double[] outputs = new ScalarInterpreter(bound, true).run(ScalarInterpreter.MEDIANS);
        return IntStream.range(0, scales.size())
                .mapToObj(
                        i -> new Estimate(scales.get(i).known() + scales.get(i).unit() * outputs[PRICE + i] + 0.0, 0))
                .toList();
    }

    /** Estimates the price and any Greeks from the sums of the samples. */
    List<SplitEstimate> measure(ExactSums sums) {
        // If hardly any of a few paths paid, the next one might have paid a whole unit, and the error must allow for
        // that.
        boolean tooFewPaid = variationIsCommon && sums.samples() < SMALL_SAMPLE && paying(sums, PRICE) < MIN_SEEN;
        double unseen = tooFewPaid ? 1.0 / (double) sums.samples() : 0;
        return IntStream.range(0, scales.size())
                .mapToObj(i -> {
                    OutputScale scale = scales.get(i);
                    SplitEstimate mean = mean(sums, PRICE + i);
                    double value = scale.known() + scale.unit() * mean.value();
                    double rounding = Math.max(scale.unit() * mean.rounding(), ROUNDING * Math.abs(value));
                    return new SplitEstimate(
                            value + 0.0,
                            scale.unit() * Math.max(unseen, mean.sampling()),
                            Math.max(rounding, MIN_ERROR * scale.unit()));
                })
                .toList();
    }

    /** Estimates how many samples are not 0, by assuming that all of those are equal. */
    private static double paying(ExactSums sums, int output) {
        double square = sums.mean(output) * sums.mean(output);
        return square == 0 ? 0 : (double) sums.samples() * square / (Math.max(0, sums.variance(output)) + square);
    }

    /** Estimates the mean of an output, and corrects it with the control variate if that lowers the error. */
    private SplitEstimate mean(ExactSums sums, int output) {
        double samples = (double) sums.samples();
        double mean = sums.mean(output);
        double variance = Math.max(0, sums.variance(output));
        var plain = new SplitEstimate(mean, Math.sqrt(variance / (samples - 1)), ROUNDING * Math.abs(mean));
        double controlVariance = sums.variance(0);
        double controlRounding = ROUNDING * sums.mean(0);
        double paying = paying(sums, output);
        if (samples < MIN_CONTROLLED
                || (output == PRICE && paying < MIN_PAYING)
                || controlVariance <= controlRounding * controlRounding) {
            return plain;
        }
        double slope = sums.covariance(output) / controlVariance;
        double controlError = sums.mean(0) - controlMean;
        double value = mean - slope * controlError;
        // This is the standard error of the regression line's height at the control's true mean.
        double residual = Math.max(0, variance - slope * sums.covariance(output));
        double sampling = Math.sqrt(residual / (samples - 2) * (1 + controlError * controlError / controlVariance));
        // The paths on which the payoff leaves the line may be too rare to have been drawn, so a perfect fit proves
        // little.
        double unseen = output == PRICE && paying > 0 ? UNSEEN_SHARE * Math.abs(mean) / paying : 0;
        var controlled = new SplitEstimate(
                value,
                Math.max(sampling, unseen),
                Math.max(ROUNDING * Math.abs(value), CONTROL_ROUNDING * Math.abs(slope * controlMean)));
        return controlled.error() < plain.error() ? controlled : plain;
    }
}
