package dev.lockstep.life.analysis;

/** What following a pattern has shown. */
public sealed interface Outcome {
    /** It has become periodic bodies that never meet. */
    record Settled(Ash ash) implements Outcome {}

    /**
     * Its population follows a polynomial.
     *
     * @param degree 1 for linear growth, and 2 for quadratic
     * @param gain for linear growth, the cells that it gains in a period
     */
    record Growing(int degree, long period, long gain) implements Outcome {}

    /** It has reached a limit. */
    enum Open implements Outcome {
        OUT_OF_TIME,
        OUT_OF_ROOM
    }
}
