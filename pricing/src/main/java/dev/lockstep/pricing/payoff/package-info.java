/**
 * Defines what each product pays, and how it is best simulated. To add a product, name it in {@code Product} and
 * implement {@link dev.lockstep.pricing.payoff.Payoff}.
 */
package dev.lockstep.pricing.payoff;
