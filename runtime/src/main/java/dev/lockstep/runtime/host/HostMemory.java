package dev.lockstep.runtime.host;

import dev.lockstep.runtime.Remedy;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.UnavailableException.Shortage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** Checks the host's free memory, so that a job that cannot fit is refused before it allocates anything. */
public final class HostMemory {
    /** A need up to this size is granted without asking the system, which keeps start-up short. */
    private static final long MAX_UNCHECKED_BYTES = 16L << 20;

    private HostMemory() {}

    /**
     * Throws if a job cannot have the memory that it needs outside the Java heap.
     *
     * @param what the subject of the exception's message, such as "a 9x9 board"
     * @param cap the user's limit, or {@link Long#MAX_VALUE}
     * @throws UnavailableException if the need is past the cap or past what is free
     */
    public static void require(String what, long bytes, long cap) {
        if (bytes > cap) {
            throw new UnavailableException(
                    what + " needs " + describe(bytes) + " of memory, but the limit is " + describe(cap),
                    new Shortage(bytes, cap),
                    null,
                    Remedy.RAISE_MEMORY_LIMIT);
        }
        if (bytes > MAX_UNCHECKED_BYTES && bytes > free()) {
            throw new UnavailableException(
                    what + " needs " + describe(bytes) + " of memory, but only " + describe(free()) + " is free",
                    new Shortage(bytes, free()),
                    "make it smaller");
        }
    }

    /** Like {@link #require}, for memory on the Java heap. */
    public static void requireHeap(String what, long bytes) {
        if (bytes <= MAX_UNCHECKED_BYTES || bytes <= freeHeap()) {
            return;
        }
        if (bytes <= Runtime.getRuntime().maxMemory()) {
            System.gc();
        }
        if (bytes > freeHeap()) {
            throw new UnavailableException(
                    what + " needs " + describe(bytes) + " of Java heap, but only " + describe(freeHeap()) + " is free",
                    new Shortage(bytes, freeHeap()),
                    null,
                    Remedy.RAISE_JAVA_HEAP);
        }
    }

    private static long freeHeap() {
        Runtime jvm = Runtime.getRuntime();
        long unclaimed = Math.min(jvm.maxMemory() - jvm.totalMemory(), free());
        return jvm.freeMemory() + unclaimed;
    }

    /**
     * The bytes that can be allocated without swapping, within any container's limit. If the system does not say, the
     * heap's limit.
     */
    public static long free() {
        long available = field(Path.of("/proc/meminfo"), "MemAvailable:");
        if (available < 0) {
            return Runtime.getRuntime().maxMemory();
        }
        return Math.min(
                available * 1024,
                Math.min(
                        roomInContainer("/sys/fs/cgroup", "memory.max", "anon "),
                        roomInContainer("/sys/fs/cgroup/memory", "memory.limit_in_bytes", "total_rss ")));
    }

    private static long roomInContainer(String folder, String limitFile, String usageKey) {
        long limit = field(Path.of(folder, limitFile), "");
        long used = Math.max(0, field(Path.of(folder, "memory.stat"), usageKey));
        return limit < 0 ? Long.MAX_VALUE : Math.max(0, limit - used);
    }

    /** The number after {@code key} in a kernel status file, or -1 if there is none. */
    private static long field(Path file, String key) {
        try {
            for (String line : Files.readAllLines(file)) {
                if (line.startsWith(key)) {
                    return Long.parseLong(
                            line.substring(key.length()).replace("kB", "").strip());
                }
            }
            return -1;
        } catch (IOException | NumberFormatException absentOrUnlimited) {
            return -1;
        }
    }

    /** Formats a size for people to read, such as "1.5 GiB". */
    public static String describe(long bytes) {
        if (bytes < 1024) {
            return bytes + " bytes";
        }
        int power = (63 - Long.numberOfLeadingZeros(bytes)) / 10;
        return String.format(Locale.ROOT, "%.1f %siB", bytes / Math.pow(1024, power), "KMGTPE".charAt(power - 1));
    }
}
