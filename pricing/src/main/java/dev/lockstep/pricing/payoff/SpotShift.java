package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.program.Real;

/**
 * A change of all spots by the same amount, for computing delta and gamma.
 *
 * @param amount what is added to each spot, in the {@linkplain ScaledMarket#unit market's unit}
 * @param log the resulting change in the logarithm of the first spot
 */
public record SpotShift(Real amount, Real log) {}
