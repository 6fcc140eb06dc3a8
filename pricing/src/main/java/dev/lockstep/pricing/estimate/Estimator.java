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
 * An option's routine, and how its sums become estimates.
 *
 * @param controlMean the known mean of output 0
 * @param scales for each later output
 * @param variationIsCommon whether paths that differ are common, so that it is only chance if a few are all 0
 */
public record Estimator(BoundProgram bound, double controlMean, List<OutputScale> scales, boolean variationIsCommon)
        implements FitResult {
    /** The price or a Greek, which is a known part plus a unit times the mean of an output. */
    public record OutputScale(double known, double unit) implements Serializable {}

    private static final int PRICE = 1;

    /** What paths too rare for any tilt might add, as a share of the spot or of a digital's payment. */
    private static final double MIN_ERROR = 0x1p-46;

    /** With fewer samples, the control's coefficient is too uncertain for the standard error to be trusted. */
    private static final int MIN_CONTROLLED = 64;

    /** Among so many samples, what is common is seen at least so often. */
    private static final int SMALL_SAMPLE = 1024;

    private static final int MIN_SEEN = 4;

    /** A line can be laid through a few paying paths, whatever their noise. */
    private static final int MIN_PAYING = 32;

    /** A controlled price is never claimed to be closer than this share of what one more paying path would add. */
    private static final double UNSEEN_SHARE = 0.25;

    /** No result is claimed to be closer than this share of itself, since each path's value is a float. */
    private static final double ROUNDING = 0x1p-23;

    /** The share by which rounding may move a control's mean. Its coefficient magnifies that. */
    private static final double CONTROL_ROUNDING = 0x1p-26;

    /** An estimate whose error has a part that more paths shrink, and a part that they do not. */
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
        // The weights of tilted Heston paths are the model's and not the scheme's, so a control's mean would be a
        // little off.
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

    /** The price and any Greeks of a model without randomness, from its one path in double precision. */
    public List<Estimate> deterministicEstimates() {
        double[] outputs = new ScalarInterpreter(bound, true).run(ScalarInterpreter.MEDIANS);
        return IntStream.range(0, scales.size())
                .mapToObj(
                        i -> new Estimate(scales.get(i).known() + scales.get(i).unit() * outputs[PRICE + i] + 0.0, 0))
                .toList();
    }

    /** The price and any Greeks. */
    List<SplitEstimate> measure(ExactSums sums) {
        // Where hardly any of a few paths paid, the next might have paid a whole unit.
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

    /** How many samples are not 0, as if all those were equal. */
    private static double paying(ExactSums sums, int output) {
        double square = sums.mean(output) * sums.mean(output);
        return square == 0 ? 0 : (double) sums.samples() * square / (Math.max(0, sums.variance(output)) + square);
    }

    /** The mean of an output, corrected by the control where that lowers the error. */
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
        // The standard error of a regression line's height at the control's true mean.
        double residual = Math.max(0, variance - slope * sums.covariance(output));
        double sampling = Math.sqrt(residual / (samples - 2) * (1 + controlError * controlError / controlVariance));
        // Paths on which the price leaves the line may be too rare to be drawn, so a perfect fit proves little.
        double unseen = output == PRICE && paying > 0 ? UNSEEN_SHARE * Math.abs(mean) / paying : 0;
        var controlled = new SplitEstimate(
                value,
                Math.max(sampling, unseen),
                Math.max(ROUNDING * Math.abs(value), CONTROL_ROUNDING * Math.abs(slope * controlMean)));
        return controlled.error() < plain.error() ? controlled : plain;
    }
}
