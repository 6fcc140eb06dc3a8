/** What options pay. A new product is a {@link dev.lockstep.pricing.payoff.Payoff} here, named in {@code Product}. */
package dev.lockstep.pricing.payoff;
