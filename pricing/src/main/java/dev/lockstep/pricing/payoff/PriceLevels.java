package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.program.Real;

/**
 * How a path holds prices. Those of an asset that hardly moves are <i>relative</i>: they are held less a reference such as the strike, and its
 * growths less 1, so that a float keeps the digits of the move. Otherwise the reference is 0.
 */
record PriceLevels(boolean relative, double reference) {
    /** Of a position. */
    Real growth(Real logReturn) {
        return relative ? logReturn.expm1() : logReturn.exp();
    }

    /** The mean of {@link #growth}. */
    double meanGrowth() {
        return relative ? 0 : 1;
    }

    /** The level of a forward price after a growth. */
    Real level(PathView path, double forward, Real growth) {
        return relative
                ? growth.fma(path.parameter(forward), of(path, forward))
                : growth.times(path.parameter(forward));
    }

    /** The same from a shifted spot, with which the forward price moves so many times as much. */
    Real level(PathView path, double forward, double perSpot, Real growth, SpotShift shift) {
        Real moved = (relative ? growth.plus(1) : growth).times(path.parameter(perSpot));
        return shift.amount().fma(moved, level(path, forward, growth));
    }

    /** An asset's level at maturity. */
    Real last(PathView path, ScaledMarket market, int asset, SpotShift shift) {
        return level(
                path,
                market.forward(asset),
                market.growth(asset, market.maturity()),
                growth(path.logReturn(asset)),
                shift);
    }

    /** The level of a fixed price. */
    Real of(PathView path, double price) {
        return path.parameter(price - reference);
    }
}
