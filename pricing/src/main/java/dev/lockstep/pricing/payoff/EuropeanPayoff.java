package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.model.Dynamics;
import dev.lockstep.pricing.model.Tilt;
import dev.lockstep.pricing.program.Real;
import dev.lockstep.runtime.Monitor;
import java.util.List;

/** A call or put on the price at maturity. Its control variate is that price. */
final class EuropeanPayoff implements Payoff {
    @Override
    public PayoffPlan plan(ScaledMarket market, ContractTerms terms, Monitor monitor) {
        Tilt toStrike = toStrike(market, terms);
        VanillaResidual vanilla = VanillaResidual.of(market, terms, toStrike);
        PriceLevels levels = market.levels(vanilla.strike(), 1);
        TiltGroups tilts = TiltGroups.of(List.of(toStrike));
        return new PayoffPlan(
                1,
                false,
                market.unitValue(),
                vanilla.known(forward(market)),
                tilts.and(TiltGroups.numeraires(market)),
                hasDensity(market)
                        ? new SpotGreeksMethod.LikelihoodRatioOfDelta()
                        : SpotGreeksMethod.deltaDifference(1, tilts),
                path -> shift -> {
                    Real level = levels.last(path, market, 0, shift);
                    return new PayoffPlan.PathValue(
                            vanilla.residual(path, levels, level), level, market.forward(0) - levels.reference());
                });
    }

    static Tilt toStrike(ScaledMarket market, ContractTerms terms) {
        return market.toward(0, market.maturity(), ScaledMarket.logReturn(market.strike(terms), market.forward(0)));
    }

    /** Returns the expected price of the only asset at maturity, with its derivatives. */
    static PayoffPlan.KnownPart forward(ScaledMarket market) {
        return new PayoffPlan.KnownPart(market.forward(0), market.growth(0, market.maturity()), 0);
    }

    /**
     * Returns whether enough of the move to maturity is normal, on every path, for likelihood ratios to have low
     * variance.
     */
    static boolean hasDensity(ScaledMarket market) {
        Dynamics dynamics = market.dynamics();
        double deviation = dynamics.lognormal().finestScale(market.maturity());
        return dynamics.normalShare() > 0.1 && dynamics.finestScale(market.maturity()) > deviation / 256;
    }
}
