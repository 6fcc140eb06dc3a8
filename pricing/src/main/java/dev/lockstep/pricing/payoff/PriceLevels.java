package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.program.Real;

/**
 * Says how prices are represented on a path. A price's representation is its <i>level</i>, and a price divided by its
 * forward is its <i>growth</i>.
 *
 * <p>If an asset hardly moves, a float would lose most digits of the move. Levels are then <i>relative</i>: a reference
 * price, such as the strike, is subtracted from them, and 1 is subtracted from growths. Otherwise the reference is 0.
 */
record PriceLevels(boolean relative, double reference) {
    /** Converts a log return to a growth. */
    Real growth(Real logReturn) {
        return relative ? logReturn.expm1() : logReturn.exp();
    }

    /** Returns the expected value of {@link #growth}. */
    double meanGrowth() {
        return relative ? 0 : 1;
    }

    /** Returns the level of a forward price after a growth. */
    Real level(PathView path, double forward, Real growth) {
        return relative
                ? growth.fma(path.parameter(forward), of(path, forward))
                : growth.times(path.parameter(forward));
    }

    /** Returns the same level for a shifted spot. The forward price moves {@code perSpot} times as much as the spot. */
    Real level(PathView path, double forward, double perSpot, Real growth, SpotShift shift) {
        Real moved = (relative ? growth.plus(1) : growth).times(path.parameter(perSpot));
        return shift.amount().fma(moved, level(path, forward, growth));
    }

    /** Returns an asset's level at maturity. */
    Real last(PathView path, ScaledMarket market, int asset, SpotShift shift) {
        return level(
                path,
                market.forward(asset),
                market.growth(asset, market.maturity()),
                growth(path.logReturn(asset)),
                shift);
    }

    /** Returns the level of a fixed price. */
    Real of(PathView path, double price) {
        return path.parameter(price - reference);
    }
}
