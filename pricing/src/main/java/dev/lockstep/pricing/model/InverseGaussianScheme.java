package dev.lockstep.pricing.model;

import dev.lockstep.pricing.Heston;
import dev.lockstep.pricing.program.ProgramRecorder;
import dev.lockstep.pricing.program.Real;
import dev.lockstep.pricing.program.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Steps Heston's model by drawing each step's integrated variance from an inverse Gaussian distribution.
 *
 * <p>With the integrated variance U as its clock, the variance is driven by a plain Brownian motion Z: over a step of h
 * years it changes by kappa (theta h - U) + xi Z. The step's U is taken to be the time at which Z first meets the line
 * U = mean + sigma × Z. That is a stopping time, so the asset stays a martingale. The narrow peak that the density has
 * when Feller's condition fails also comes out right, even with long steps.
 *
 * <p>A sigma of xi h keeps the variance positive, but has an error of first order. Half of that sigma has an error of
 * second order, and is used wherever the variance is too far from 0 to be likely to cross it. If the variance does
 * cross 0, nothing moves until mean reversion has brought it back.
 */
final class InverseGaussianScheme implements SteppingScheme {
    /** Sigma is raised from its half value when a variance of 0 is nearer than this many standard deviations. */
    private static final double SAFE_DEVIATIONS = 2.5;

    /** Avoids a division by zero. */
    private static final float MIN_MEAN = 1e-32f;

    /**
     * Limits a variance that explodes under a tilt. This much in one step already takes the log return to its limit.
     */
    private static final double MAX_STEP_VARIANCE = 1e4;

    private final Heston model;
    private final ProgramRecorder recorder;
    private final int dates;
    private final int stepsPerDate;
    private final double years;
    private final boolean continuous;
    private final boolean tilted;

    /** Supplies the tilt's power up to the next date. */
    private final Supplier<Real> powers;

    /** Supplies the tilt's Riccati slope in the middle of the next step, times xi. */
    private final Supplier<Real> slopes;

    private final List<HestonPath> paths = new ArrayList<>();

    InverseGaussianScheme(
            Heston model,
            double maturity,
            ProgramRecorder recorder,
            int dates,
            int stepsPerDate,
            boolean continuous,
            TiltMixture mixture,
            Real chosen) {
        this.model = model;
        this.recorder = recorder;
        this.dates = dates;
        this.stepsPerDate = stepsPerDate;
        this.years = maturity / dates / stepsPerDate;
        this.continuous = continuous;
        this.tilted = !mixture.isPlain();
        Supplier<Real> zero = () -> recorder.constant(0);
        this.powers = tilted ? mixture.rowReader(recorder, chosen, tilt -> tilt.powersByDate(0, dates)) : zero;
        this.slopes = tilted ? mixture.rowReader(recorder, chosen, this::slopes) : zero;
    }

    private double[] slopes(Tilt tilt) {
        double[] byStep = tilt.powersByDate(0, dates * stepsPerDate);
        RiccatiSolution solution = RiccatiSolution.AT_MATURITY;
        for (int step = byStep.length - 1; step >= 0; step--) {
            RiccatiSolution middle = solution.earlier(model, byStep[step], years / 2);
            RiccatiSolution start = middle.earlier(model, byStep[step], years / 2);
            byStep[step] = model.xi() * (solution.slope() + 4 * middle.slope() + start.slope()) / 6;
            solution = start;
        }
        return byStep;
    }

    @Override
    public int dates() {
        return dates;
    }

    @Override
    public PathState start(Dynamics dynamics) {
        paths.add(new HestonPath(dynamics.variance()));
        return paths.getLast();
    }

    @Override
    public List<PathState.Move> advance() {
        Real power = powers.get();
        paths.forEach(HestonPath::startDate);
        if (stepsPerDate == 1) {
            step(power);
        } else {
            recorder.repeat(stepsPerDate, () -> step(power));
        }
        Real normal = recorder.draw().normal();
        Real spare = continuous ? recorder.draw().uniform() : recorder.constant(0.5f);
        return paths.stream().map(path -> path.endDate(power, normal, spare)).toList();
    }

    /**
     * The values that all paths of a sample share in one step.
     *
     * @param growth minus the speed of mean reversion
     * @param span the step's mean integrated variance for each unit of the current variance
     * @param inflow what mean reversion adds to that mean
     * @param drift the drift of the log return for each unit of integrated variance
     * @param size the absolute value of {@code normal}
     */
    private record Step(Real growth, Real span, Real inflow, Real drift, Real normal, Real size, Real uniform) {}

    private void step(Real power) {
        Real normal = recorder.draw().normal();
        Real uniform = recorder.draw().uniform();
        double flow = model.kappa() * model.theta() * years * years;
        Real growth = parameter(-model.kappa());
        Real span = parameter(years * RiccatiSolution.meanGrowth(-model.kappa() * years));
        Real inflow = parameter(flow * RiccatiSolution.meanOfMeanGrowth(-model.kappa() * years));
        Real drift = recorder.constant(-0.5f);
        if (tilted) {
            Real slope = slopes.get();
            growth = power.fma(parameter(model.rho()), slope).fma(parameter(model.xi()), growth);
            Real x = growth.times(parameter(years));
            Real series = recorder.constant(1f / 720);
            for (float coefficient : new float[] {1f / 120, 1f / 24, 1f / 6, 1f / 2}) {
                series = series.fma(x, recorder.constant(coefficient));
            }
            span = series.fma(x, recorder.constant(1)).times(parameter(years));
            inflow = series.times(parameter(flow));
            drift = slope.fma(parameter(model.rho()), power.plus(drift));
        }
        var step = new Step(growth, span, inflow, drift, normal, normal.abs(), uniform);
        paths.forEach(path -> path.step(step));
    }

    private Real parameter(double value) {
        return recorder.parameter(value);
    }

    private final class HestonPath implements PathState {
        private final Variable logReturn = recorder.variable(0);
        private final Variable variance;

        /**
         * The integrated variance since the last date. The next field is the part of the move that the variance
         * decides.
         */
        private final Variable integral = recorder.variable(0);

        private final Variable moved = recorder.variable(0);

        HestonPath(double first) {
            this.variance = recorder.variable(parameter(first));
        }

        void startDate() {
            integral.set(recorder.constant(0));
            moved.set(recorder.constant(0));
        }

        /**
         * Draws the integrated variance by the method of Michael, Schucany and Haas, in a form that does not divide by
         * xi.
         */
        void step(Step step) {
            Real one = recorder.constant(1);
            Real before = variance.get();
            Real mean = before.fma(step.span(), step.inflow()).atLeast(MIN_MEAN);
            double danger = SAFE_DEVIATIONS * model.xi() * years;
            Real share = mean.fma(parameter(-1 / Math.max(danger * danger, MIN_MEAN)), one)
                    .atLeast(0.5f);
            Real halfSigma = share.times(step.span()).times(parameter(model.xi() / 2));
            Real root = mean.sqrt();
            Real skew = halfSigma.times(step.size()).over(root);
            Real ratio = skew.fma(skew, one).sqrt().plus(skew);
            // The normal's absolute value gives two roots, a long time and a short one. Its sign picks one of them, and
            // the uniform makes the long one less likely.
            Real odds = step.uniform()
                    .times(ratio.fma(ratio, one))
                    .subtractedFrom(2)
                    .min(step.normal());
            Real deviation = odds.ifPositive(root.times(ratio), root.over(ratio));
            Real noise =
                    deviation.times(odds.ifPositive(step.size(), step.size().subtractedFrom(0)));
            Real time = deviation.squared();
            Real change = noise.fma(
                    parameter(model.xi()), time.fma(step.growth(), parameter(model.kappa() * model.theta() * years)));
            Real after = before.plus(change);
            variance.set(tilted ? after.min(parameter(MAX_STEP_VARIANCE / years)) : after);
            integral.add(time);
            moved.add(noise.fma(parameter(model.rho()), time.times(step.drift())));
        }

        Move endDate(Real power, Real normal, Real spare) {
            Real time = integral.get().atLeast(MIN_MEAN);
            Real deviation =
                    time.times(parameter(1 - model.rho() * model.rho())).sqrt();
            Real from = logReturn.get();
            Real to = from.plus(normal.fma(deviation, moved.get())).atMost(MAX_LOG_RETURN);
            logReturn.set(to);
            Real leverage = parameter(model.rho() * model.xi() * years * stepsPerDate);
            return new Move(
                    to.minus(from),
                    to.atLeast(-MAX_LOG_RETURN),
                    time,
                    leverage,
                    deviation,
                    power.fma(deviation, normal),
                    spare);
        }

        @Override
        public Real logReturn(int asset) {
            return logReturn.get().atLeast(-MAX_LOG_RETURN);
        }

        @Override
        public Real change(int asset) {
            return logReturn.get();
        }

        @Override
        public Real variance() {
            return variance.get().atLeast(0);
        }
    }
}
