/**
 * Monte Carlo option pricing. Build an {@link dev.lockstep.pricing.Option} or read a
 * {@link dev.lockstep.pricing.Portfolio}, and price it with a {@link dev.lockstep.pricing.Pricer}.
 */
package dev.lockstep.pricing;
