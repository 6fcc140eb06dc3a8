package dev.lockstep.pricing.model;

import dev.lockstep.pricing.program.Real;

/**
 * The state of one path as it is stepped. It does not depend on the spots, so paths from shifted spots share it.
 *
 * <p>An asset's <i>log return</i> is the logarithm of its price divided by its forward price. Leaving out the forward
 * keeps the precision of a small move.
 */
public interface PathState {
    /**
     * A log return that could overflow is kept within this of 0. Only a tilt takes a path that high, and it stays
     * there.
     */
    float MAX_LOG_RETURN = 45;

    /**
     * The first asset's move from one date to the next.
     *
     * @param change the change of the log return, before the lower limit is applied
     * @param to the log return at the new date
     * @param variance the variance of the whole move
     * @param leverage how much that variance tends to rise with the log return
     * @param deviation the standard deviation of the part of the move that is conditionally normal
     * @param shock that part divided by its standard deviation, which is a standard normal in the untilted model
     * @param spare an independent uniform, for a payoff that monitors the path between the steps of Heston's scheme
     */
    record Move(Real change, Real to, Real variance, Real leverage, Real deviation, Real shock, Real spare) {}

    /** Returns an asset's current log return, which is always within the range of {@link Real#exp}. */
    Real logReturn(int asset);

    /**
     * Returns the log return before the lower limit is applied. A tilt's weight needs it, as a tail can be very long.
     */
    Real change(int asset);

    /** Returns the first asset's current annual variance. */
    Real variance();
}
