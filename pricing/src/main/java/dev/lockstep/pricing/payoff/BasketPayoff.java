package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.model.Tilt;
import dev.lockstep.pricing.program.Real;
import dev.lockstep.runtime.Monitor;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * A call or put on the mean of the assets' prices at maturity. Its control variate is the option on their geometric
 * mean.
 */
final class BasketPayoff implements Payoff {
    @Override
    public PayoffPlan plan(ScaledMarket market, ContractTerms terms, Monitor monitor) {
        int count = market.assets();
        if (count == 1) {
            return new EuropeanPayoff().plan(market, terms, monitor);
        }
        var forwards = new double[count];
        Arrays.setAll(forwards, asset -> market.forward(asset) / count);
        double[][] covariances = market.covariances();
        List<LognormalSum.DominatingPoint> points =
                new LognormalSum(forwards, covariances).allPoints(market.strike(terms));
        List<Tilt> toStrike = points.stream()
                .map(point -> Tilt.ofAssets(market.maturity(), point.powers(), point.rarity()))
                .toList();
        Tilt likeliest = TiltGroups.likeliest(toStrike);
        VanillaResidual vanilla = VanillaResidual.of(market, terms, likeliest);
        PriceLevels levels = market.levels(vanilla.strike(), 1);
        double forward = Arrays.stream(forwards).sum();
        double perSpot = mean(count, asset -> market.growth(asset, market.maturity()));
        double step =
                SpotGreeksMethod.DELTA_STEP * smoothScale(market, points.get(toStrike.indexOf(likeliest)), covariances);

        double geometricForward = StrictMath.exp(mean(count, asset -> StrictMath.log(market.forward(asset))));
        double variance = mean(count, i -> mean(count, j -> covariances[i][j]));
        double geometricMean = geometricForward * StrictMath.exp((variance - mean(count, i -> covariances[i][i])) / 2);
        return new PayoffPlan(
                1,
                false,
                market.unitValue(),
                vanilla.known(new PayoffPlan.KnownPart(forward, perSpot, 0)),
                TiltGroups.of(toStrike).and(TiltGroups.numeraires(market)),
                new SpotGreeksMethod.DeltaDifference(path -> path.parameter(step)),
                path -> shift -> {
                    Real growth = path.recorder().constant(0);
                    Real moved = growth;
                    Real logReturn = growth;
                    for (int asset = 0; asset < count; asset++) {
                        Real own = levels.growth(path.logReturn(asset));
                        growth = own.fma(path.parameter(forwards[asset] / forward), growth);
                        moved = own.fma(path.parameter(market.growth(asset, market.maturity()) / count), moved);
                        logReturn = path.logReturn(asset).fma(path.parameter(1.0 / count), logReturn);
                    }
                    Real level = shift.amount()
                            .fma(
                                    levels.relative() ? moved.plus(path.parameter(perSpot)) : moved,
                                    levels.level(path, forward, growth));
                    Real geometric = levels.level(path, geometricForward, levels.growth(logReturn));
                    return new PayoffPlan.PathValue(
                            vanilla.residual(path, levels, level),
                            vanilla.residual(path, levels, geometric),
                            vanilla.meanResidual(geometricMean, variance));
                });
    }

    private static double mean(int count, IntToDoubleFunction term) {
        return IntStream.range(0, count).mapToDouble(term).sum() / count;
    }

    /**
     * Returns the change of the first log spot over which the value is smooth, when all spots move by the same amount.
     */
    private static double smoothScale(ScaledMarket market, LognormalSum.DominatingPoint point, double[][] covariances) {
        double perAmount = 0;
        // Even if the assets' moves cancel to first order, the basket still moves by their squares.
        double deviation = Math.sqrt(point.variance());
        for (int asset = 0; asset < market.assets(); asset++) {
            perAmount += point.shares().get(asset) / market.spot(asset);
            deviation = Math.max(deviation, point.shares().get(asset) * covariances[asset][asset] / 8);
        }
        double scale = Math.min(1, deviation) / Math.clamp(Math.sqrt(2 * point.rarity()), 1, 10);
        return Math.min(1, scale / perAmount / market.spot(0));
    }
}
