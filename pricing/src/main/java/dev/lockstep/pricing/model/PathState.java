package dev.lockstep.pricing.model;

import dev.lockstep.pricing.program.Real;

/** The state of one path. It does not depend on the spots, so paths from several spots can share it. */
public interface PathState {
    /** A position that could overflow is kept within this of 0. Only a tilt takes a path so far up, and it stays there. */
    float MAX_LOG_RETURN = 45;

    /**
     * The first asset's move from one date to the next.
     *
     * @param change of the position, before it is kept from falling too far
     * @param variance of the whole move
     * @param leverage by how much that variance tends to rise with the position
     * @param deviation of the part that is normal, given all else
     * @param shock that part over its deviation, which is a standard normal in the model
     * @param spare a uniform that nothing else depends on, for a payoff that looks between the steps of Heston's scheme
     */
    record Move(Real change, Real to, Real variance, Real leverage, Real deviation, Real shock, Real spare) {}

    /**
     * The logarithm of an asset's price over its forward price. Leaving the forward out keeps the digits of a small move.
     * It is always fit for {@link Real#exp}.
     */
    Real logReturn(int asset);

    /** The position before it is kept from falling too far. A tilt's weight needs that, as a tail can be very long. */
    Real change(int asset);

    /** The first asset's variance for a year, as it is now. */
    Real variance();
}
