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
}
