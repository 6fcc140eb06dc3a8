package dev.lockstep.pricing.payoff;

import dev.lockstep.pricing.program.Real;

/**
 * A change of the spots.
 *
 * @param amount what is added to each, in the {@linkplain ScaledMarket#unit market's unit}
 * @param log what that adds to the first one's logarithm
 */
public record SpotShift(Real amount, Real log) {}
