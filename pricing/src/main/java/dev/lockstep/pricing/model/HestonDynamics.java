package dev.lockstep.pricing.model;

import dev.lockstep.pricing.Asset;
import dev.lockstep.pricing.BlackScholes;
import dev.lockstep.pricing.Heston;
import dev.lockstep.pricing.InvalidOptionException;
import dev.lockstep.pricing.program.ProgramRecorder;
import dev.lockstep.pricing.program.Real;
import java.util.List;
import java.util.stream.DoubleStream;

/** The dynamics of Heston's model. Under a tilt it is still Heston's model, but its speed of mean reversion varies. */
public final class HestonDynamics implements Dynamics {

    /** The number of steps for each unit of kappa or xi times the time. */
    private static final int STEPS_PER_RATE = 4;

    /**
     * The number of steps for each unit that a tilt adds to kappa, times the time. Such a tilt holds the variance near
     * 0, where the scheme is only of first order.
     */
    private static final int STEPS_PER_ADDED_RATE = 24;

    /**
     * The number of steps for each unit of roughness, which is xi times the square root of the maturity over the mean
     * variance. Up to {@link #MAX_ROUGHNESS_STEPS}, this keeps the bias of a plain European option under 0.1%. An
     * option with tilts or several dates gets twice as many. A continuous barrier gets three times as many, and twice
     * the maximum.
     */
    private static final int STEPS_PER_ROUGHNESS = 32;

    private static final int MAX_ROUGHNESS_STEPS = 512;

    /** The limit on a tilted speed of mean reversion times the maturity, beyond what the model's own rates allow. */
    private static final double MAX_SPEED = 48;

    private final Heston model;
    private final double maturity;
    private final TimeResolution resolution;
    private final LognormalDynamics lognormal;

    HestonDynamics(Heston model, double maturity, TimeResolution resolution) {
        this.model = model;
        this.maturity = maturity;
        this.resolution = resolution;
        var asset = new Asset(model.spot(), Math.sqrt(meanVariance(maturity)), model.dividend());
        this.lognormal = new LognormalDynamics(new BlackScholes(model.rate(), List.of(asset), List.of()), maturity);
    }

    public Heston model() {
        return model;
    }

    /** Returns the expected mean variance from today to the given time. */
    private double meanVariance(double years) {
        double kept = keptShare(years);
        return kept * model.v0() + (1 - kept) * model.theta();
    }

    /** Returns the share of a change in the initial variance that shows in {@link #meanVariance}. */
    private double keptShare(double years) {
        return Math.min(1, RiccatiSolution.meanGrowth(-model.kappa() * years));
    }

    void requireFewEnoughSteps(int dates) {
        double steps = Math.ceil(minSteps() / dates) * dates;
        if (steps > MAX_STEPS) {
            boolean asked = resolution.stepsPerYear() >= STEPS_PER_RATE * Math.max(model.kappa(), model.xi());
            throw new InvalidOptionException(
                    asked && resolution.stepsPerYear() > maturity ? "steps_per_year" : "maturity",
                    "a path would take " + (long) steps + " time steps, and may take " + MAX_STEPS
                            + ": lower the maturity, the dates, kappa, xi or the steps a year");
        }
    }

    /**
     * Returns the minimum number of steps. An option shorter than a year gets a year's steps, and so is as accurate.
     */
    private double minSteps() {
        double perYear = Math.max(resolution.stepsPerYear(), STEPS_PER_RATE * Math.max(model.kappa(), model.xi()));
        return Math.max(resolution.stepsPerYear(), perYear * maturity);
    }

    @Override
    public double maturity() {
        return maturity;
    }

    @Override
    public LognormalDynamics lognormal() {
        return lognormal;
    }

    @Override
    public double variance() {
        return model.v0();
    }

    @Override
    public Dynamics withVariance(double variance) {
        var changed = new Heston(
                model.spot(),
                model.rate(),
                model.dividend(),
                variance,
                model.kappa(),
                model.theta(),
                model.xi(),
                model.rho());
        return new HestonDynamics(changed, maturity, resolution);
    }

    @Override
    public double maxVariance() {
        return Heston.MAX_VARIANCE;
    }

    @Override
    public double varianceScale(double years) {
        return meanVariance(years) / keptShare(years);
    }

    /**
     * If the variance soon falls to 0, the density has a narrow peak. Its width is the initial variance plus what mean
     * reversion adds, divided by xi.
     */
    @Override
    public double finestScale(double years) {
        double peak = (model.v0() + model.kappa() * model.theta() * years) / model.xi();
        return Math.min(Math.sqrt(meanVariance(years) * years), peak) * smoothShare();
    }

    @Override
    public double normalShare() {
        return Math.sqrt(1 - model.rho() * model.rho());
    }

    /** Judges the tail by the price's fourth moment, which may be infinite. */
    @Override
    public boolean heavyTailed() {
        RiccatiSolution fourth = RiccatiSolution.AT_MATURITY.earlier(model, 4, maturity);
        return lognormal.heavyTailed()
                || !(value(fourth) < 6 * LognormalDynamics.HEAVY_DEVIATION * LognormalDynamics.HEAVY_DEVIATION);
    }

    private double value(RiccatiSolution solution) {
        return model.kappa() * model.theta() * solution.integral() + model.v0() * solution.slope();
    }

    @Override
    public LogMoment logMoment(Tilt tilt) {
        if (!(maxSpeed(tilt) * maturity <= MAX_SPEED + 2 * (model.kappa() + model.xi()) * maturity)) {
            return new LogMoment(Double.POSITIVE_INFINITY, 0);
        }
        RiccatiSolution solution = RiccatiSolution.AT_MATURITY;
        for (int period = tilt.ends.length - 1; period >= 0; period--) {
            solution = solution.earlier(model, tilt.powers[period][0], tilt.years(period));
        }
        return new LogMoment(value(solution), solution.slope());
    }

    private double maxSpeed(Tilt tilt) {
        return speeds(tilt).map(Math::abs).max().orElseThrow();
    }

    /** Returns a tilt's speed of mean reversion at both ends of each period. Within a period it is monotonic. */
    private DoubleStream speeds(Tilt tilt) {
        DoubleStream.Builder speeds = DoubleStream.builder();
        RiccatiSolution solution = RiccatiSolution.AT_MATURITY;
        for (int period = tilt.ends.length - 1; period >= 0; period--) {
            double power = tilt.powers[period][0];
            speeds.add(speed(power, solution));
            solution = solution.earlier(model, power, tilt.years(period));
            speeds.add(speed(power, solution));
        }
        return speeds.build();
    }

    private double speed(double power, RiccatiSolution solution) {
        return model.kappa() - model.xi() * (model.rho() * power + model.xi() * solution.slope());
    }

    @Override
    public Tilt toward(double base, double[] ends, double[] moves) {
        return new TiltSearch(this, base, ends, moves).find();
    }

    @Override
    public SteppingScheme scheme(
            ProgramRecorder recorder,
            int dates,
            boolean continuous,
            TiltMixture mixture,
            Real chosen,
            Real volatilityShift) {
        double perYear = mixture.tilts().stream()
                .flatMapToDouble(this::speeds)
                .map(speed ->
                        Math.max(STEPS_PER_RATE * Math.abs(speed), STEPS_PER_ADDED_RATE * (speed - model.kappa())))
                .max()
                .orElse(0);
        // If the roughness is above 1, the variance often comes near 0 during the option's life.
        double roughness = model.xi() * Math.sqrt(maturity / lognormal.variance());
        double forRoughness = continuous
                ? Math.min(2 * MAX_ROUGHNESS_STEPS, 3 * STEPS_PER_ROUGHNESS * Math.max(1, roughness))
                : Math.min(
                        MAX_ROUGHNESS_STEPS,
                        (dates > 1 || !mixture.isPlain() ? 2 : 1) * STEPS_PER_ROUGHNESS * roughness);
        double wanted = resolution.refinement() * Math.max(perYear * maturity, forRoughness);
        int iterations = continuous ? MONITORING_DATES : dates;
        int stepsPerIteration = (int)
                Math.min(Math.floorDiv(MAX_STEPS, iterations), Math.ceil(Math.max(minSteps(), wanted) / iterations));
        return continuous
                ? new InverseGaussianScheme(
                        model, maturity, recorder, iterations * stepsPerIteration, 1, true, mixture, chosen)
                : new InverseGaussianScheme(
                        model, maturity, recorder, dates, stepsPerIteration, false, mixture, chosen);
    }
}
