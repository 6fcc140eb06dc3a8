package dev.lockstep.runtime;

/** Watches a long call, and can stop it. */
public interface Monitor {
    /** Hears nothing and never cancels. */
    Monitor NONE = new Monitor() {};

    /** Hears, on the thread that made the call, what share of it is done: from 0 to 1. */
    default void progress(double share) {}

    /** Whether the call should stop at its last whole step. Asked often and from any thread, so keep it cheap. */
    default boolean cancelled() {
        return false;
    }

    /**
     * Returns a monitor for one part of a longer job. It reports the part's progress to this monitor as a share of the whole
     * job, and is cancelled when this one is. The three amounts are in any one unit, such as generations.
     *
     * @param before the amount of work that precedes the part
     * @param length the amount of work in the part
     * @param total the amount of work in the whole job
     */
    default Monitor forPart(Number before, Number length, Number total) {
        return new Monitor() {
            @Override
            public void progress(double share) {
                Monitor.this.progress((before.doubleValue() + share * length.doubleValue()) / total.doubleValue());
            }

            @Override
            public boolean cancelled() {
                return Monitor.this.cancelled();
            }
        };
    }
}
