package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.model.Tilt;
import dev.lockstep.pricing.program.Real;
import dev.lockstep.runtime.Monitor;
import java.util.List;

/** Pays 1 if the price at maturity is strictly in the money. Its control variate is that price. */
final class DigitalPayoff implements Payoff {
    @Override
    public PayoffPlan plan(ScaledMarket market, ContractTerms terms, Monitor monitor) {
        Tilt toStrike = EuropeanPayoff.toStrike(market, terms);
        VanillaResidual vanilla = VanillaResidual.of(market, terms, toStrike);
        PriceLevels levels = market.levels(vanilla.strike(), 1);
        TiltGroups tilts = TiltGroups.of(List.of(toStrike));
        return new PayoffPlan(
                1,
                false,
                market.discount(market.maturity()),
                new PayoffPlan.KnownPart(vanilla.cash(), 0, 0),
                tilts.and(TiltGroups.numeraires(market)),
                EuropeanPayoff.hasDensity(market)
                        ? new SpotGreeksMethod.LikelihoodRatio()
                        : new SpotGreeksMethod.ValueDifference(
                                path -> path.smoothScale(1, tilts).times((float) SpotGreeksMethod.VALUE_STEP)),
                path -> shift -> {
                    Real level = levels.last(path, market, 0, shift);
                    Real residual = vanilla.moneyness(path, levels, level)
                            .ifPositive(path.parameter(1 - vanilla.cash()), path.parameter(-vanilla.cash()));
                    return new PayoffPlan.PathValue(residual, level, market.forward(0) - levels.reference());
                });
    }
}
