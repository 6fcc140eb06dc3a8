package dev.lockstep.pricing.model;

import dev.lockstep.pricing.Asset;
import dev.lockstep.pricing.BlackScholes;
import dev.lockstep.pricing.Heston;
import dev.lockstep.pricing.InvalidOptionException;
import dev.lockstep.pricing.program.Draw;
import dev.lockstep.pricing.program.Real;
import dev.lockstep.pricing.program.Recorder;
import dev.lockstep.pricing.program.Variable;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Heston's model by Andersen's quadratic-exponential scheme, with the martingale correction and the trapezoid rule.
 *
 * <p>The usual formulas subtract terms of the size 1/xi, which floats cannot bear. Here those terms are cancelled on paper.
 * With m the next variance's mean, ψ its variance over m², and r = √(1 - ψ/2), the quadratic branch is
 * m (√r + xi g z)², where g² = ψ / (2 xi² (1 + r)) does not grow as xi falls to 0.
 */
final class QuadraticExponential implements Dynamics {
    /** Andersen's value of ψ at which the branches change. */
    private static final float SWITCH = 1.5f;

    /** Steps for each unit of kappa or xi times the time. It also keeps the martingale correction finite. */
    private static final int STEPS_PER_RATE = 4;

    /** Spares a division by zero. */
    private static final float LEAST_MEAN = 1e-20f;

    private final Heston model;
    private final int stepsPerDate;
    private final double years;

    /** Expected, over the option's life. */
    private final double meanVariance;

    QuadraticExponential(Heston model, double maturity, int dates, int stepsPerYear) {
        double perYear = Math.max(stepsPerYear, STEPS_PER_RATE * Math.max(model.kappa(), model.xi()));
        // An option of under a year gets as many steps as one of a year, and is priced as well.
        double steps = Math.max(stepsPerYear, perYear * maturity);
        if (Math.ceil(steps / dates) * dates > MAX_STEPS) {
            throw new InvalidOptionException(
                    perYear == stepsPerYear && stepsPerYear > maturity ? "steps_per_year" : "maturity",
                    "a path would take " + (long) (Math.ceil(steps / dates) * dates) + " time steps, and may take "
                            + MAX_STEPS + ": lower the maturity, the dates, kappa, xi or the steps a year");
        }
        this.model = model;
        this.stepsPerDate = (int) Math.ceil(steps / dates);
        this.years = maturity / dates / stepsPerDate;
        double reversion = model.kappa() * maturity;
        double kept = reversion > 0 ? Math.min(1, -StrictMath.expm1(-reversion) / reversion) : 1;
        this.meanVariance =
                Math.clamp(kept * model.v0() + (1 - kept) * model.theta(), 0, Math.max(model.v0(), model.theta()));
    }

    @Override
    public double rate() {
        return model.rate();
    }

    @Override
    public List<Asset> assets() {
        return List.of(new Asset(model.spot(), Math.sqrt(meanVariance), model.dividend()));
    }

    @Override
    public Optional<BlackScholes> lognormal() {
        return Optional.empty();
    }

    @Override
    public int stepsPerDate() {
        return stepsPerDate;
    }

    @Override
    public int drawsPerStep() {
        return 2;
    }

    /** From the time at which the second moment becomes infinite, by Andersen and Piterbarg's formula. */
    @Override
    public boolean heavyTailed(double maturity) {
        double chi = 2 * model.rho() * model.xi() - model.kappa();
        double discriminant = chi * chi - 2 * model.xi() * model.xi();
        double root = Math.sqrt(Math.abs(discriminant));
        double explosion = discriminant < 0
                ? 2 * StrictMath.atan2(root, chi) / root
                : chi > 0 ? StrictMath.log((chi + root) / (chi - root)) / root : Double.POSITIVE_INFINITY;
        return maturity >= explosion || Dynamics.super.heavyTailed(maturity);
    }

    @Override
    public boolean certain() {
        return years == 0 || (model.v0() == 0 && model.kappa() * model.theta() == 0);
    }

    @Override
    public boolean hasDensity() {
        return years > 0 && model.v0() > 0 && Math.abs(model.rho()) < 1;
    }

    @Override
    public Motion start(Recorder recorder, Real volatilityShift) {
        Real volatility = recorder.parameter(Math.sqrt(model.v0())).plus(volatilityShift);
        return new Walk(recorder, recorder.variable(0), recorder.variable(volatility.squared()));
    }

    /** The next variance, and its part of the asset's move: {@code part + weight × log(argument)}. */
    private record Branch(Real variance, Real part, Real weight, Real argument) {}

    private final class Walk implements Motion {
        private final Recorder recorder;
        private final Variable position;
        private final Variable variance;

        /** Andersen's A, times xi. */
        private final double pull =
                model.rho() * (1 + model.kappa() * years / 2) - model.xi() * model.rho() * model.rho() * years / 4;

        Walk(Recorder recorder, Variable position, Variable variance) {
            this.recorder = recorder;
            this.position = position;
            this.variance = variance;
        }

        @Override
        public Move step(List<Draw> draws) {
            double lost = -StrictMath.expm1(-model.kappa() * years);
            double span = model.kappa() > 0 ? lost / model.kappa() : years;
            Real before = variance.get();
            Real mean = before.fma(of(1 - lost), of(model.theta() * lost)).atLeast(LEAST_MEAN);
            Real spread = before.fma(of((1 - lost) * span), of(model.theta() * lost * span / 2))
                    .over(mean)
                    .over(mean);
            Real psi = spread.times(of(model.xi() * model.xi()));
            Branch low = quadratic(mean, spread, psi, draws.getFirst().normal());
            Branch high = exponential(mean, psi, draws.getFirst().uniform());
            Function<Function<Branch, Real>, Real> chosen =
                    part -> psi.ifAbove(recorder.constant(SWITCH), part.apply(high), part.apply(low));
            Real after = chosen.apply(Branch::variance);
            Real pulled =
                    chosen.apply(Branch::argument).log().fma(chosen.apply(Branch::weight), chosen.apply(Branch::part));

            Real integral = before.plus(after).times(of(years / 2));
            Real own = integral.times(of(1 - model.rho() * model.rho()));
            Real deviation = own.sqrt();
            Real shock = draws.get(1).normal();
            Real drift = own.fma(recorder.constant(-0.5f), of((model.rate() - model.dividend()) * years));
            Real from = position.get();
            Real to = from.plus(shock.fma(deviation, drift).plus(pulled));
            position.set(to);
            variance.set(after);
            return new Move(from, to, integral, of(model.rho() * model.xi() * years), deviation, shock);
        }

        private Branch quadratic(Real mean, Real spread, Real psi, Real z) {
            Real r = psi.atMost(SWITCH).times(0.5f).from(1).sqrt();
            Real rootR = r.sqrt();
            Real g = spread.over(r.plus(1).times(2)).sqrt();
            Real xiG = g.times(of(model.xi()));
            Real next = mean.times(xiG.fma(z, rootR).squared());
            // A times the next variance is a constant, plus 2 c z, plus a z². Its exponential has a known mean.
            Real scale = mean.times(g).times(of(pull));
            Real c = scale.times(rootR);
            Real a = scale.times(xiG);
            Real argument = a.times(2).from(1);
            Real part = a.fma(z, c.times(2)).times(z).minus(c.squared().times(2).over(argument));
            return new Branch(next, part, recorder.constant(0.5f), argument);
        }

        private Branch exponential(Real mean, Real psi, Real uniform) {
            Real half = psi.plus(1).times(0.5f);
            Real scale = mean.times(half);
            Real next = scale.times(half.times(uniform.from(1)).log().times(-1).atLeast(0));
            Real a = of(model.xi() > 0 ? pull / model.xi() : 0);
            Real argument = a.times(mean).over(a.times(scale).from(1)).plus(1);
            return new Branch(next, a.times(next), recorder.constant(-1), argument);
        }

        private Real of(double value) {
            return recorder.parameter(value);
        }

        @Override
        public Real logGrowth(int asset) {
            return position.get().bounded();
        }

        @Override
        public List<Real> factors() {
            return List.of(variance.get().sqrt());
        }
    }
}
