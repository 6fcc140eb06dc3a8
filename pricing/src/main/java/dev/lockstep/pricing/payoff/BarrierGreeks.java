package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.model.Dynamics;
import dev.lockstep.pricing.model.LognormalDynamics;
import dev.lockstep.pricing.model.PathState;
import dev.lockstep.pricing.program.PortableMath;
import dev.lockstep.pricing.program.Real;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.UnaryOperator;

/** Picks how a barrier option's delta and gamma are found. Its value bends sharply at the barrier, so no difference may cross it. */
final class BarrierGreeks {
    /** A difference that lies to one side has a larger error, and takes only this share of the scale. */
    private static final float ONE_SIDED_STEP = 0.16f;

    /** A difference of a shorter step than so many deviations of one date is noisier than the mean over the first move. */
    private static final double LOW_NOISE_STEP = 2.8;

    private final ScaledMarket market;
    private final ContractTerms terms;
    private final BarrierTilts barrier;
    private final TiltGroups tilts;
    private final Dynamics dynamics;
    private final double distance;

    /** The scale of the move to the first date, and about the step that a difference would take. */
    private final double firstScale;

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
        // A gamma's variance is about 2 dates² by likelihood ratios, and 6 / step³ by differences.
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

    /** It cannot where a tilt moves the first draw far, or where that draw's deviation is often near 0. */
    private boolean averagesFirstMove() {
        double deviation = dynamics.lognormal().finestScale(market.maturity() / terms.dates());
        return terms.dates() > 1
                && step < LOW_NOISE_STEP * firstScale
                && deviation < tilts.scale()
                && dynamics.normalShare() > 0.25
                && firstScale > deviation / 4;
    }

    /**
     * The gamma's exact mean over the first move, where that is the quietest estimate. That move shifts the whole path, and
     * the payoff is linear in the price but for a jump at the barrier and a kink at the strike. So only those two add to it.
     *
     * @param byParity whether the residual is the European less what the watch follows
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
            // The two may be one point, so a single comparison says which of them the payoff turns at.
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

    /** Of a standard normal. It is 0 where its exponential would be cut off. */
    private static Real density(Real x) {
        Real exponent = x.squared().times(-0.5f);
        Real density = exponent.bounded().exp().times((float) (1 / Math.sqrt(2 * Math.PI)));
        return exponent.plus(PortableMath.EXP_LIMIT).ifPositive(density, density.times(0));
    }
}
