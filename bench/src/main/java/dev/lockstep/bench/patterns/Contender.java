package dev.lockstep.bench.patterns;

import java.util.Locale;

/** A way of stepping a pattern, which is one column of the table. */
public enum Contender {
    /** Golly's HashLife, which has one thread. */
    BGOLLY,
    /** HashLife on all threads, in another installation of Lockstep. */
    BASELINE,
    /** HashLife on one thread. */
    SERIAL,
    /** HashLife on all threads. */
    CPU,
    /** HashLife on the GPU. */
    GPU,
    /** Sparse tiles, on the device that Lockstep chooses. Most large patterns take them until the time limit. */
    SPARSE,
    /** The engines and devices that Lockstep chooses. */
    AUTO;

    /** Whether this names one of the engines among which {@link #AUTO} chooses. */
    boolean isFixedEngine() {
        return this != BGOLLY && this != BASELINE && this != AUTO;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
