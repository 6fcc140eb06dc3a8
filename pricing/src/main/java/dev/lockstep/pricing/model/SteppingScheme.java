package dev.lockstep.pricing.model;

import java.util.List;

/** Records how a model's paths go from date to date. All its motions share their draws. */
public interface SteppingScheme {
    /** The turns of the loop over time. */
    int dates();

    /** Starts a path, in the scheme's model or in that model {@linkplain Dynamics#withVariance with another variance}. */
    PathState start(Dynamics dynamics);

    /** Takes each motion to the next date, and returns their moves in the order in which they were started. */
    List<PathState.Move> advance();
}
