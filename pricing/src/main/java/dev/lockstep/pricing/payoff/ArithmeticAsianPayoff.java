package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.model.LognormalDynamics;
import dev.lockstep.pricing.model.Tilt;
import dev.lockstep.pricing.program.Real;
import dev.lockstep.pricing.program.Variable;
import dev.lockstep.runtime.Monitor;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * A call or put on the arithmetic mean of the prices at the dates. Its control variate is the geometric Asian option in
 * Black-Scholes, and the mean itself in other models.
 */
final class ArithmeticAsianPayoff implements Payoff {
    @Override
    public PayoffPlan plan(ScaledMarket market, ContractTerms terms, Monitor monitor) {
        int dates = terms.dates();
        var average = new AsianAverage(market, terms);
        Tilt toStrike = average.arithmeticToStrike();
        VanillaResidual vanilla = VanillaResidual.of(market, terms, toStrike);
        PriceLevels levels = market.levels(vanilla.strike(), dates);
        TiltGroups tilts = TiltGroups.of(List.of(toStrike));
        double perSpot = IntStream.rangeClosed(1, dates)
                        .mapToDouble(date -> market.growth(0, market.maturity() * date / dates))
                        .sum()
                / dates;
        double forward = market.spot(0) * perSpot;
        boolean lognormal = market.dynamics() instanceof LognormalDynamics;
        double controlMean = lognormal
                ? vanilla.meanResidual(average.geometricMean().value(), average.geometricVariance())
                : forward - levels.reference();
        return new PayoffPlan(
                dates,
                false,
                market.unitValue(),
                vanilla.known(new PayoffPlan.KnownPart(forward, perSpot, 0)),
                tilts.and(TiltGroups.numerairesOverTime(market, dates)),
                SpotGreeksMethod.deltaDifference(AsianAverage.DEVIATION_SHARE, tilts),
                path -> {
                    Supplier<Real> growth = followGrowth(path, market, levels, dates);
                    Function<SpotShift, Real> geometric = average.followGeometric(path, levels);
                    return shift -> {
                        Real level = levels.level(path, forward, perSpot, growth.get(), shift);
                        Real residual = vanilla.residual(path, levels, level);
                        Real control = lognormal ? vanilla.residual(path, levels, geometric.apply(shift)) : level;
                        return new PayoffPlan.PathValue(residual, control, controlMean);
                    };
                });
    }

    /**
     * Records the mean of the growths, weighted by the forward prices. Horner's rule applies the weights at no cost.
     */
    private static Supplier<Real> followGrowth(PathView path, ScaledMarket market, PriceLevels levels, int dates) {
        float ratio = (float) market.growth(0, -path.years());
        Variable sum = path.recorder().variable(0);
        path.onDate(move -> sum.set(sum.get().fma(path.parameter(ratio), levels.growth(move.to()))));
        double weights =
                DoubleStream.iterate(1, weight -> weight * ratio).limit(dates).sum();
        return () -> sum.get().over(path.parameter(weights));
    }
}
