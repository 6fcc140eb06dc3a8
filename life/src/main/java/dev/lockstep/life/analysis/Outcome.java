package dev.lockstep.life.analysis;

/** What a {@link StabilityDetector} has found out about a pattern. */
public sealed interface Outcome {
    /** The pattern has become periodic components that never meet. */
    record Settled(Ash ash) implements Outcome {}

    /**
     * The pattern's population follows a polynomial.
     *
     * @param degree 1 for linear growth, and 2 for quadratic
     * @param gain for linear growth, the number of cells that it gains in a period
     */
    record Growing(int degree, long period, long gain) implements Outcome {}

    /** The pattern has reached a limit on generations, or on population or radius, with no other outcome. */
    enum Unresolved implements Outcome {
        GENERATION_LIMIT,
        SIZE_LIMIT
    }
}
