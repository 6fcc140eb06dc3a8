package dev.lockstep.particles.engine;

/** Sizes legs so that each is long enough to repay its trip through memory, and short enough for Ctrl-C and a watchdog. */
public final class Pace {
    private static final long FIRST_UPDATES = 1 << 18;
    private static final long GOAL_NANOS = 250_000_000;

    /** A leg can cost more than the one before it foretold, so legs grow only so fast. */
    private static final int GROWTH = 8;

    private long budget = FIRST_UPDATES;
    private long goalNanos = GOAL_NANOS;

    /** Aims for legs of another length. */
    public void setGoal(long nanos) {
        goalNanos = nanos;
    }

    /** The most particle updates that the next leg should have. */
    public long budget() {
        return budget;
    }

    public void observe(long updates, long nanos) {
        long affordable = (long) ((double) updates * goalNanos / Math.max(1, nanos));
        if (nanos > goalNanos) {
            budget = Math.max(1, affordable);
        } else {
            // A short leg may be mostly overhead or its trip through memory, so twice the steps are always worth a try.
            budget = Math.max(budget, Math.clamp(affordable, 2 * updates, GROWTH * updates));
        }
    }
}
