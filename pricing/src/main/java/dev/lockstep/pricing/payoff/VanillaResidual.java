package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.model.LognormalDynamics;
import dev.lockstep.pricing.model.Tilt;
import dev.lockstep.pricing.program.Real;

/**
 * A call or put on a level, less the holding of that level and of cash that it usually is. Deep in the money that leaves the
 * opposite option, by put-call parity. With a heavy tail it leaves the lesser of the level and the strike, which is bounded.
 *
 * @param sign 1 for a call, and -1 for a put
 * @param shares 1 if the level is taken off, and else 0
 * @param cash the same for the strike
 */
record VanillaResidual(double sign, double strike, double shares, double cash) {
    /** Within one deviation of the strike, a Black-Scholes option is simulated whole. Heston's peak may be much narrower. */
    private static final double NEAR = 0.5;

    /** Given the tilt that takes the level to the strike. */
    static VanillaResidual of(ScaledMarket market, ContractTerms terms, Tilt toStrike) {
        if (toStrike.rarity() < NEAR && market.dynamics() instanceof LognormalDynamics model && !model.heavyTailed()) {
            return whole(market, terms);
        }
        // The level ends above the strike under a power that is higher than the tilt's.
        double sign = terms.sign();
        double power = toStrike.firstPower();
        return new VanillaResidual(
                sign, market.strike(terms), sign * (1 - power) > 0 ? 1 : 0, sign * -power > 0 ? 1 : 0);
    }

    static VanillaResidual whole(ScaledMarket market, ContractTerms terms) {
        return new VanillaResidual(terms.sign(), market.strike(terms), 0, 0);
    }

    /** What was taken off, given the level's mean. */
    PayoffPlan.KnownPart known(PayoffPlan.KnownPart mean) {
        return new PayoffPlan.KnownPart(
                sign * (shares * mean.value() - cash * strike),
                sign * shares * mean.delta(),
                sign * shares * mean.vega());
    }

    /** How far a level is in the money. */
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

    /** The mean of {@link #residual} for a lognormal level, by Black's formula. */
    double meanResidual(double forward, double variance) {
        double deviation = Math.sqrt(Math.max(variance, LognormalDynamics.MIN_VARIANCE));
        double d = StrictMath.log(forward / strike) / deviation + deviation / 2;
        return sign * (forward * chanceLess(sign * d, shares) - strike * chanceLess(sign * (d - deviation), cash));
    }

    private static double chanceLess(double d, double taken) {
        return taken == 0 ? NormalDistribution.below(d) : -NormalDistribution.below(-d);
    }
}
