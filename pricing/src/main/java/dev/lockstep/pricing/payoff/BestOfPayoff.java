package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.program.Real;
import dev.lockstep.runtime.Monitor;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A call or put on the highest of the assets' prices at maturity. Its control variate is their sum. As in
 * {@link VanillaResidual}, the assets and cash that the option usually delivers are subtracted, and only the rest is
 * simulated.
 */
final class BestOfPayoff implements Payoff {
    /** Avoids a division by zero when an asset without volatility lies on a kink of the payoff. */
    private static final double MIN_STEP = 1e-20;

    @Override
    public PayoffPlan plan(ScaledMarket market, ContractTerms terms, Monitor monitor) {
        int count = market.assets();
        if (count == 1) {
            return new EuropeanPayoff().plan(market, terms, monitor);
        }
        var kinks = new BestOfTilts(market, terms);
        double[] shares =
                IntStream.range(0, count).mapToDouble(kinks::usualShares).toArray();
        PriceLevels levels = market.levels(market.forward(kinks.leader()), 1);
        double value = -kinks.usualCash() * market.strike(terms);
        double delta = 0;
        for (int asset = 0; asset < count; asset++) {
            value += shares[asset] * market.forward(asset);
            delta += shares[asset] * market.growth(asset, market.maturity());
        }
        double forwards = IntStream.range(0, count)
                .mapToDouble(asset -> market.forward(asset) - levels.reference())
                .sum();
        double step = Math.max(MIN_STEP, SpotGreeksMethod.DELTA_STEP * kinks.smoothAmount() / market.spot(0));
        return new PayoffPlan(
                1,
                false,
                market.unitValue(),
                new PayoffPlan.KnownPart(terms.sign() * value, terms.sign() * delta, 0),
                kinks.tilts().and(TiltGroups.numeraires(market)),
                new SpotGreeksMethod.DeltaDifference(path -> path.parameter(step)),
                path -> shift -> {
                    List<Real> prices = IntStream.range(0, count)
                            .mapToObj(asset -> levels.last(path, market, asset, shift))
                            .toList();
                    Real strike = levels.of(path, market.strike(terms));
                    return new PayoffPlan.PathValue(
                            residual(
                                    path,
                                    levels,
                                    prices,
                                    strike,
                                    path.parameter(terms.sign()),
                                    shares,
                                    kinks.usualCash()),
                            prices.stream().reduce(Real::plus).orElseThrow(),
                            forwards);
                });
    }

    /** Records the residual. Each level is counted a whole number of times, so the subtracted part cancels exactly. */
    private static Real residual(
            PathView path,
            PriceLevels levels,
            List<Real> prices,
            Real strike,
            Real sign,
            double[] shares,
            double cash) {
        Real zero = path.recorder().constant(0);
        Real best = prices.stream().reduce(Real::max).orElseThrow();
        Real owed = best.minus(strike).times(sign).ifPositive(path.recorder().constant(1), zero);
        Real holdings = path.parameter(cash).minus(owed);
        Real residual = holdings.times(strike);
        for (int asset = 0; asset < prices.size(); asset++) {
            Real held = best.ifAbove(prices.get(asset), zero, owed);
            owed = owed.minus(held);
            Real net = held.minus(path.parameter(shares[asset]));
            residual = net.fma(prices.get(asset), residual);
            holdings = holdings.plus(net);
        }
        return holdings.fma(path.parameter(levels.reference()), residual).times(sign);
    }
}
