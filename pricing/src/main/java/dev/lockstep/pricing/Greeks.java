package dev.lockstep.pricing;

/**
 * The derivatives of a price. With several assets, all spots or all volatilities move by the same amount.
 *
 * @param delta the first derivative with respect to the spot
 * @param gamma the second derivative with respect to the spot
 * @param vega the derivative with respect to the volatility, for a change of 1 and not of 1%. In a {@link Heston} model
 *     it is taken with respect to the square root of v0
 */
public record Greeks(Estimate delta, Estimate gamma, Estimate vega) {}
