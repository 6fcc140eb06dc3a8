package dev.lockstep.pricing.model;

import java.util.List;

/** Records how a model's paths move from one date to the next. All the paths of one scheme share their draws. */
public interface SteppingScheme {
    /** Returns the number of iterations of the loop over time. */
    int dates();

    /** Starts a path, in the scheme's model or in that model {@linkplain Dynamics#withVariance with another variance}. */
    PathState start(Dynamics dynamics);

    /** Moves each path to the next date, and returns the moves in the order in which the paths were started. */
    List<PathState.Move> advance();
}
