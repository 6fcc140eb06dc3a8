package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.model.Tilt;
import dev.lockstep.pricing.program.Real;
import dev.lockstep.runtime.Monitor;
import java.util.List;
import java.util.function.Function;

/** A call or put on the geometric mean of the prices at the dates. Its control variate is the price at maturity. */
final class GeometricAsianPayoff implements Payoff {
    @Override
    public PayoffPlan plan(ScaledMarket market, ContractTerms terms, Monitor monitor) {
        var average = new AsianAverage(market, terms);
        Tilt toStrike = average.geometricToStrike();
        VanillaResidual vanilla = VanillaResidual.of(market, terms, toStrike);
        PriceLevels levels = market.levels(vanilla.strike(), 1);
        TiltGroups tilts = TiltGroups.of(List.of(toStrike));
        return new PayoffPlan(
                terms.dates(),
                false,
                market.unitValue(),
                vanilla.known(average.geometricMean()),
                tilts.and(TiltGroups.numeraires(market)),
                SpotGreeksMethod.deltaDifference(AsianAverage.DEVIATION_SHARE, tilts),
                path -> {
                    Function<SpotShift, Real> mean = average.followGeometric(path, levels);
                    return shift -> new PayoffPlan.PathValue(
                            vanilla.residual(path, levels, mean.apply(shift)),
                            levels.growth(path.logReturn(0)),
                            levels.meanGrowth());
                });
    }
}
