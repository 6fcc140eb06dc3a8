package dev.lockstep.pricing;

/**
 * Derivatives of a price. With several assets, all spots or all volatilities move by the same amount.
 *
 * @param delta by the spot
 * @param gamma twice by the spot
 * @param vega by the volatility, for a change of 1 and not of 1%; in a {@link Heston} model, by the root of v0
 */
public record Greeks(Estimate delta, Estimate gamma, Estimate vega) {}
