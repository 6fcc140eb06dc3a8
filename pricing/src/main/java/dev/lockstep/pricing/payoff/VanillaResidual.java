package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.model.LognormalDynamics;
import dev.lockstep.pricing.model.Tilt;
import dev.lockstep.pricing.program.Real;

/**
 * A call or put on a level, minus the holding of that level and of cash that the option usually delivers. Deep in the
 * money, what remains is the opposite option, by put-call parity. With a heavy tail, what remains is the smaller of the
 * level and the strike, which is bounded.
 *
 * @param sign 1 for a call, and -1 for a put
 * @param shares 1 if the level is subtracted, and otherwise 0
 * @param cash 1 if the strike is subtracted, and otherwise 0
 */
record VanillaResidual(double sign, double strike, double shares, double cash) {
    /**
     * The rarity of one standard deviation. A Black-Scholes option that near the strike is simulated whole. That does
     * not apply to Heston's model, whose density may have a much narrower peak.
     */
    private static final double NEAR = 0.5;

    /** Chooses what to subtract, given the tilt that takes the level to the strike. */
    static VanillaResidual of(ScaledMarket market, ContractTerms terms, Tilt toStrike) {
        if (toStrike.rarity() < NEAR && market.dynamics() instanceof LognormalDynamics model && !model.heavyTailed()) {
            return whole(market, terms);
        }
        // The level usually ends above the strike under any power that is higher than this tilt's.
        double sign = terms.sign();
        double power = toStrike.firstPower();
        return new VanillaResidual(
                sign, market.strike(terms), sign * (1 - power) > 0 ? 1 : 0, sign * -power > 0 ? 1 : 0);
    }

    static VanillaResidual whole(ScaledMarket market, ContractTerms terms) {
        return new VanillaResidual(terms.sign(), market.strike(terms), 0, 0);
    }

    /** Returns the value of what was subtracted, given the level's expected value. */
    PayoffPlan.KnownPart known(PayoffPlan.KnownPart mean) {
        return new PayoffPlan.KnownPart(
                sign * (shares * mean.value() - cash * strike),
                sign * shares * mean.delta(),
                sign * shares * mean.vega());
    }

    /** Returns how far a level is in the money. */
    Real moneyness(PathView path, PriceLevels levels, Real level) {
        return level.fma(path.parameter(sign), path.parameter(-sign * (strike - levels.reference())));
    }

    Real residual(PathView path, PriceLevels levels, Real level) {
        double fixed = strike - levels.reference();
        double taken = sign * (shares - cash) * levels.reference();
        Real inTheMoney =
                level.fma(path.parameter(sign * (1 - shares)), path.parameter(-sign * (1 - cash) * fixed - taken));
        Real outOfIt = level.fma(path.parameter(-sign * shares), path.parameter(sign * cash * fixed - taken));
        return moneyness(path, levels, level).ifPositive(inTheMoney, outOfIt);
    }

    /** Returns the expected value of {@link #residual} for a lognormal level, by Black's formula. */
    double meanResidual(double forward, double variance) {
        double deviation = Math.sqrt(Math.max(variance, LognormalDynamics.MIN_VARIANCE));
        double d = StrictMath.log(forward / strike) / deviation + deviation / 2;
        return sign * (forward * chanceLess(sign * d, shares) - strike * chanceLess(sign * (d - deviation), cash));
    }

    private static double chanceLess(double d, double taken) {
        return taken == 0 ? NormalDistribution.below(d) : -NormalDistribution.below(-d);
    }
}
