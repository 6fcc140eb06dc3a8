package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.model.Dynamics;
import dev.lockstep.pricing.model.LognormalDynamics;
import dev.lockstep.pricing.model.PathState;
import dev.lockstep.pricing.program.PortableMath;
import dev.lockstep.pricing.program.Real;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.UnaryOperator;

/**
 * Chooses how a barrier option's delta and gamma are estimated. The option's value bends sharply at the barrier, so no
 * finite difference may reach across it.
 */
final class BarrierGreeks {
    /** A one-sided difference has a larger bias, so its step is only this share of the scale. */
    private static final float ONE_SIDED_STEP = 0.16f;

    /**
     * A difference with a step below this many standard deviations of one move is noisier than
     * {@link #conditionalGamma}.
     */
    private static final double LOW_NOISE_STEP = 2.8;

    private final ScaledMarket market;
    private final ContractTerms terms;
    private final BarrierTilts barrier;
    private final TiltGroups tilts;
    private final Dynamics dynamics;
    private final double distance;

    /** The scale of the move to the first date. */
    private final double firstScale;

    /** Roughly the step that a finite difference would take. */
    private final double step;

    BarrierGreeks(ScaledMarket market, ContractTerms terms, BarrierTilts barrier, TiltGroups tilts) {
        this.market = market;
        this.terms = terms;
        this.barrier = barrier;
        this.tilts = tilts;
        this.dynamics = market.dynamics();
        this.distance = Math.abs(barrier.distance(0));
        this.firstScale = dynamics.finestScale(market.maturity() / terms.dates());
        double smooth =
                Math.min(dynamics.finestScale(market.maturity()), Math.min(tilts.scale(), barrier.driftScale()));
        this.step = Math.min(SpotGreeksMethod.VALUE_STEP * smooth, Math.max(firstScale / 2, distance / 3));
    }

    SpotGreeksMethod method() {
        if (terms.continuous()) {
            return dynamics instanceof LognormalDynamics
                    ? new SpotGreeksMethod.LikelihoodRatio()
                    : new SpotGreeksMethod.ValueDifference(this::stepAwayFromTheBarrier, distance);
        }
        // Gamma's variance is about 2 dates² with likelihood ratios, and 6 / step³ with finite differences.
        double share = step / dynamics.finestScale(market.maturity());
        boolean ratioIsLessNoisy = terms.dates() == 1
                ? EuropeanPayoff.hasDensity(market)
                : dynamics instanceof LognormalDynamics && share * share * share * terms.dates() * terms.dates() < 3;
        return ratioIsLessNoisy || averagesFirstMove()
                ? new SpotGreeksMethod.LikelihoodRatio()
                : new SpotGreeksMethod.ValueDifference(path -> scale(path)
                        .times((float) SpotGreeksMethod.VALUE_STEP)
                        .min(path.firstScale().times(0.5f).max(path.parameter(distance / 3))));
    }

    private Real scale(PathView path) {
        return path.smoothScale(1, tilts).min(path.parameter(barrier.driftScale()));
    }

    private Real stepAwayFromTheBarrier(PathView path) {
        Real scale = scale(path);
        return scale.times((float) SpotGreeksMethod.VALUE_STEP)
                .min(scale.times(ONE_SIDED_STEP).max(path.parameter(distance / 2)))
                .times(path.parameter(barrier.side()));
    }

    /**
     * Returns whether gamma is integrated over the first move. That does not work if a tilt shifts the first draw far,
     * or if that draw's standard deviation is often near 0.
     */
    private boolean averagesFirstMove() {
        double deviation = dynamics.lognormal().finestScale(market.maturity() / terms.dates());
        return terms.dates() > 1
                && step < LOW_NOISE_STEP * firstScale
                && deviation < tilts.scale()
                && dynamics.normalShare() > 0.25
                && firstScale > deviation / 4;
    }

    /**
     * Returns gamma's exact expectation over the first move, if that is the least noisy estimate. The first move shifts
     * the whole path, and the payoff is linear in the price except for a jump at the barrier and a kink at the strike.
     * Only those two points contribute.
     *
     * @param byParity whether the residual is the European option minus the one that the monitor describes
     */
    Optional<PayoffPlan.ConditionalGamma> conditionalGamma(
            PathView path, BarrierMonitor barrierMonitor, PriceLevels levels, boolean byParity) {
        if (!averagesFirstMove()) {
            return Optional.empty();
        }
        VanillaResidual whole = VanillaResidual.whole(market, terms);
        return Optional.of((shock, deviation) -> {
            UnaryOperator<Real> shockFor = shift -> shift.over(deviation).plus(shock);
            Real toBarrier = barrierMonitor.shiftToTouch();
            Real atBarrier = shockFor.apply(toBarrier);
            Real logReturn = path.logReturn(0)
                    .plus(toBarrier)
                    .atLeast(-PathState.MAX_LOG_RETURN)
                    .atMost(PathState.MAX_LOG_RETURN);
            Real jump = whole.residual(path, levels, levels.level(path, market.forward(0), levels.growth(logReturn)));
            // The barrier and the strike may coincide, so a single comparison decides at which of them the payoff's
            // slope changes.
            Real toStrike = path.parameter(ScaledMarket.logReturn(whole.strike(), market.forward(0)))
                    .minus(path.logReturn(0));
            DoubleFunction<Real> weightedStrike =
                    chance -> path.parameter((byParity ? 1 - chance : chance) * whole.strike());
            Real payoffSlope = toBarrier.ifAbove(
                    toStrike,
                    path.parameter(whole.sign() > 0 ? whole.strike() : 0),
                    path.parameter(whole.sign() > 0 ? 0 : -whole.strike()));
            Real kink = toBarrier.ifAbove(
                    toStrike,
                    weightedStrike.apply((1 - barrierMonitor.jumpSign()) / 2),
                    weightedStrike.apply((1 + barrierMonitor.jumpSign()) / 2));
            Real ofBarrier = jump.fma(atBarrier.over(deviation), payoffSlope)
                    .times(density(atBarrier))
                    .times(path.parameter(barrierMonitor.jumpSign() * (byParity ? -1 : 1)));
            return kink.fma(density(shockFor.apply(toStrike)), ofBarrier).over(deviation);
        });
    }

    /** Returns the standard normal density, or 0 where its exponent would have to be clamped. */
    private static Real density(Real x) {
        Real exponent = x.squared().times(-0.5f);
        Real density = exponent.bounded().exp().times((float) (1 / Math.sqrt(2 * Math.PI)));
        return exponent.plus(PortableMath.EXP_LIMIT).ifPositive(density, density.times(0));
    }
}
