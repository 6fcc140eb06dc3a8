package dev.lockstep.pricing.estimate;

import dev.lockstep.pricing.Estimate;
import dev.lockstep.pricing.VarianceReduction;
import dev.lockstep.pricing.engine.Sums;
import dev.lockstep.pricing.engine.reference.Interpreter;
import dev.lockstep.pricing.model.Dynamics;
import dev.lockstep.pricing.payoff.Payoff;
import dev.lockstep.pricing.payoff.Terms;
import dev.lockstep.pricing.program.Routine;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * An option's routine, and how its sums become estimates.
 *
 * @param controlMean the known mean of output 0
 */
public record Estimator(Routine routine, double controlMean) {
    static final int PRICE = 1;

    /** With fewer samples, the control's coefficient is too uncertain for the standard error to be trusted. */
    private static final int LEAST_CONTROLLED = 64;

    /** A line can be laid through a few paying paths, whatever their noise. */
    private static final int LEAST_PAYING = 32;

    /** A controlled price is never claimed to be closer than this share of what one more paying path would add. */
    private static final double UNSEEN_SHARE = 0.25;

    /** No result is claimed to be closer than this share of itself, since each path's value is a float. */
    private static final double ROUNDING = 0x1p-23;

    /** The share by which rounding may move a control's mean. Its coefficient magnifies that. */
    private static final double CONTROL_ROUNDING = 0x1p-26;

    /** An estimate whose error has a part that more paths shrink, and a part that they do not. */
    record Measured(double value, double sampling, double rounding) {
        double error() {
            return Math.sqrt(sampling * sampling + rounding * rounding);
        }
    }

    /** For a payoff that is given by the shift of the volatility. */
    public static Estimator of(
            Terms terms,
            Dynamics dynamics,
            DoubleFunction<Payoff> payoffs,
            boolean greeks,
            VarianceReduction reduction) {
        var simulation = new Simulation(terms, dynamics, payoffs.apply(0), 0);
        Supplier<Payoff.Outcome> follower = simulation.follow();
        Sensitivities sensitivities = greeks ? new Sensitivities(simulation, payoffs) : null;
        simulation.run();
        Payoff.Outcome outcome = follower.get();
        boolean controlled = reduction == VarianceReduction.CONTROL || reduction == VarianceReduction.BOTH;
        boolean mirrored = reduction == VarianceReduction.ANTITHETIC || reduction == VarianceReduction.BOTH;
        var outputs = new ArrayList<>(
                List.of(controlled ? outcome.control() : simulation.recorder.constant(0), outcome.value()));
        if (sensitivities != null) {
            outputs.addAll(sensitivities.of(outcome));
        }
        return new Estimator(simulation.recorder.finish(outputs, mirrored), outcome.controlMean());
    }

    /** The price and any Greeks of a model without randomness, from its one path in double precision. */
    public List<Estimate> certain() {
        return Arrays.stream(new Interpreter(routine, true).run(Interpreter.MEDIANS))
                .skip(1)
                .mapToObj(value -> new Estimate(value + 0.0, 0))
                .toList();
    }

    /** The price and any Greeks. */
    List<Estimate> estimates(Sums sums) {
        return IntStream.range(1, routine.program().outputs().size())
                .mapToObj(output -> measure(sums, output))
                .map(measured -> new Estimate(measured.value(), measured.error()))
                .toList();
    }

    /** The mean of an output, corrected by the control where that lowers the error. */
    Measured measure(Sums sums, int output) {
        double samples = (double) sums.samples();
        double mean = sums.mean(output);
        double variance = Math.max(0, sums.variance(output));
        var plain = new Measured(mean, Math.sqrt(variance / (samples - 1)), ROUNDING * Math.abs(mean));
        double controlVariance = sums.variance(0);
        double controlRounding = ROUNDING * sums.mean(0);
        // As if all paths that pay anything paid the same.
        double paying = samples * mean * mean / (variance + mean * mean);
        if (samples < LEAST_CONTROLLED
                || (output == PRICE && paying < LEAST_PAYING)
                || controlVariance <= controlRounding * controlRounding) {
            return plain;
        }
        double slope = sums.covariance(output) / controlVariance;
        double miss = sums.mean(0) - controlMean;
        double value = mean - slope * miss;
        // The standard error of a regression line's height at the control's true mean.
        double residual = Math.max(0, variance - slope * sums.covariance(output));
        double sampling = Math.sqrt(residual / (samples - 2) * (1 + miss * miss / controlVariance));
        // Paths on which the price leaves the line may be too rare to be drawn, so a perfect fit proves little.
        double unseen = output == PRICE && paying > 0 ? UNSEEN_SHARE * Math.abs(mean) / paying : 0;
        var controlled = new Measured(
                value,
                Math.max(sampling, unseen),
                Math.max(ROUNDING * Math.abs(value), CONTROL_ROUNDING * Math.abs(slope * controlMean)));
        return controlled.error() < plain.error() ? controlled : plain;
    }
}
