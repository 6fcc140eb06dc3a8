package dev.lockstep.runtime;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Supplier;

/**
 * Records wall-clock time by phase. Time in a nested phase is subtracted from the phase around it, so one thread's
 * phases add up to that thread's time. Background threads add their time too, so the total can exceed the time that
 * passed.
 */
public final class Profile {
    /** What time is spent on. Later releases may add phases. */
    public enum Phase {
        /** Starting the JVM and the device. */
        STARTUP,
        /** Reading input files. */
        READ,
        /** Turning rules into circuits, and circuits into machine code, or fetching them from the cache. */
        COMPILE,
        /** Loading the initial state into the engine that will step it. */
        UPLOAD,
        /** Stepping and measuring. */
        KERNELS,
        /** Repeating the work on an independent engine. */
        VERIFY,
        /** Reading a state back from its engine. */
        DOWNLOAD,
        /** Writing output files. */
        WRITE,
        /** Waiting for a background download or write to end. */
        WAITING
    }

    /** The nanoseconds that this thread has already added to any phase. An outer phase subtracts what this grew by. */
    private static final ThreadLocal<long[]> ACCOUNTED = ThreadLocal.withInitial(() -> new long[1]);

    private final AtomicLongArray nanos = new AtomicLongArray(Phase.values().length);

    /** An empty profile. */
    public Profile() {}

    /** Does the work, and adds its time to the phase. */
    public void run(Phase phase, Runnable work) {
        get(phase, () -> {
            work.run();
            return phase;
        });
    }

    /** Does the work, adds its time to the phase, and returns its result. */
    public <T> T get(Phase phase, Supplier<T> work) {
        long[] accounted = ACCOUNTED.get();
        long before = accounted[0];
        long start = System.nanoTime();
        try {
            return work.get();
        } finally {
            long elapsed = System.nanoTime() - start;
            add(phase, Duration.ofNanos(elapsed - (accounted[0] - before)));
            accounted[0] = before + elapsed;
        }
    }

    /** Adds time that was measured elsewhere. */
    public void add(Phase phase, Duration time) {
        nanos.addAndGet(slot(phase), time.toNanos());
    }

    /** The time spent in the phase so far. */
    public Duration time(Phase phase) {
        return Duration.ofNanos(nanos.get(slot(phase)));
    }

    /** The seconds spent in each phase so far, under the phase's name in lower case, in the order of the phases. */
    public Map<String, Double> seconds() {
        var seconds = new LinkedHashMap<String, Double>();
        for (Phase phase : Phase.values()) {
            seconds.put(phase.name().toLowerCase(Locale.ROOT), time(phase).toNanos() / 1e9);
        }
        return seconds;
    }

    /** A table for people to read, with each phase's seconds and its share of their sum. */
    @Override
    public String toString() {
        Map<String, Double> phases = seconds();
        double total = phases.values().stream().mapToDouble(Double::doubleValue).sum();
        var table = new StringBuilder("phase       seconds   share");
        phases.forEach((name, seconds) -> table.append(String.format(
                Locale.ROOT, "\n%-9s %9.3f %6.1f%%", name, seconds, total == 0 ? 0 : 100 * seconds / total)));
        return table.toString();
    }

    @SuppressWarnings("EnumOrdinal") // The index never leaves this object.
    private static int slot(Phase phase) {
        return phase.ordinal();
    }
}
