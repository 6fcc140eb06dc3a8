package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.model.Dynamics;
import dev.lockstep.pricing.model.Tilt;
import dev.lockstep.pricing.program.Real;
import dev.lockstep.pricing.program.Variable;
import dev.lockstep.runtime.Monitor;
import java.util.List;
import java.util.function.Supplier;

/**
 * A call that buys at the lowest price observed, or a put that sells at the highest. The spot counts as an observation.
 * The control variate is the price at maturity.
 *
 * <p>If the extreme is usually the spot, the forward is subtracted, and only the distance from the spot to the extreme
 * is simulated. That also makes a call's residual bounded.
 */
final class LookbackPayoff implements Payoff {
    @Override
    public PayoffPlan plan(ScaledMarket market, ContractTerms terms, Monitor monitor) {
        Dynamics dynamics = market.dynamics();
        double sign = terms.sign();
        double maturity = market.maturity();
        double years = maturity / terms.dates();
        double drift = market.carry(0) * maturity;
        boolean fromSpot = dynamics.heavyTailed()
                ? sign * drift >= 0
                : sign * drift > dynamics.lognormal().finestScale(maturity) / 4;
        double gain = fromSpot ? sign * StrictMath.expm1(drift) : 0;
        // Under a strong drift, the residual is 0 unless the first or the last move goes against the drift.
        double against = -market.carry(0) * years;
        Tilt back = fromSpot || terms.dates() == 1
                ? market.toward(0, years, against)
                : dynamics.toward(1, new double[] {maturity - years, maturity}, new double[] {Double.NaN, against});
        PriceLevels levels = market.levels(0, 1);
        return new PayoffPlan(
                terms.dates(),
                false,
                market.unitValue(),
                new PayoffPlan.KnownPart(market.spot(0) * gain, gain, 0),
                TiltGroups.of(List.of(back)).and(TiltGroups.numerairesOverTime(market, terms.dates())),
                new SpotGreeksMethod.DeltaDifference(path -> path.parameter(SpotGreeksMethod.DELTA_STEP)),
                path -> {
                    Supplier<Real> perSpot = fromSpot ? fromSpot(path, market, sign) : toLast(path, market, sign);
                    return shift -> new PayoffPlan.PathValue(
                            shift.amount().plus(path.parameter(market.spot(0))).times(perSpot.get()),
                            levels.growth(path.logReturn(0)),
                            levels.meanGrowth());
                });
    }

    /** Records the distance from the extreme to the spot, as a share of the spot. */
    private static Supplier<Real> fromSpot(PathView path, ScaledMarket market, double sign) {
        Variable lowest = path.recorder().variable(0);
        path.onDate(move -> lowest.set(lowest.get()
                .min(move.to().fma(path.parameter(sign), path.series(years -> sign * market.carry(0) * years)))));
        return () -> lowest.get().times(path.parameter(sign)).expm1().times(path.parameter(-sign));
    }

    /** Records the distance from the extreme to the last price, as a share of the spot. */
    private static Supplier<Real> toLast(PathView path, ScaledMarket market, double sign) {
        Variable gap = path.recorder().variable(0);
        Variable highest = path.recorder().variable(0);
        path.onDate(move -> {
            Real step = move.change().plus(path.parameter(market.carry(0) * path.years()));
            gap.set(step.fma(path.parameter(sign), gap.get()).atLeast(0));
            highest.set(highest.get().max(move.to().plus(path.series(years -> market.carry(0) * years))));
        });
        return () -> {
            Real higher = sign > 0
                    ? path.logReturn(0).plus(path.parameter(market.carry(0) * market.maturity()))
                    : highest.get();
            return higher.exp().times(gap.get().times(-1).bounded().expm1()).times(-1);
        };
    }
}
