package dev.lockstep.particles.engine;

/**
 * Chooses the size of the next batch of steps from the time that the last one took. A batch should be long enough to
 * repay reading and writing all the particles, but short enough for Ctrl-C and for a GPU's watchdog.
 */
public final class BatchSizer {
    private static final long FIRST_UPDATES = 1 << 18;
    private static final long DEFAULT_TARGET_NANOS = 250_000_000;

    /** The maximum factor by which a batch grows, because it can cost more than the previous one suggested. */
    private static final int GROWTH = 8;

    private long budget = FIRST_UPDATES;
    private long targetNanos = DEFAULT_TARGET_NANOS;

    /** Sets how long a batch should take. */
    public void setTargetNanos(long nanos) {
        targetNanos = nanos;
    }

    /** Returns the maximum number of particle updates for the next batch. */
    public long budget() {
        return budget;
    }

    public void observe(long updates, long nanos) {
        long affordable = (long) ((double) updates * targetNanos / Math.max(1, nanos));
        if (nanos > targetNanos) {
            budget = Math.max(1, affordable);
        } else {
            // A short batch may be mostly overhead or memory traffic, so it is always worth trying twice the steps.
            budget = Math.max(budget, Math.clamp(affordable, 2 * updates, GROWTH * updates));
        }
    }
}
