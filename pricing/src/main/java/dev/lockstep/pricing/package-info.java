/** Options, the models that they are priced in, and the {@link dev.lockstep.pricing.Pricer}. */
package dev.lockstep.pricing;
