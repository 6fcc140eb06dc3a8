package dev.lockstep.runtime.cuda;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Logs how long a kernel's launches take, so that they can be checked against a display's watchdog. The system property
 * {@code lockstep.gpu.launches} names the file. The log waits for every launch, and writes a line whenever one is the
 * longest so far, with the milliseconds, the kernel, and the class that loaded it.
 */
final class LaunchLog {
    private static final @Nullable String FILE = System.getProperty("lockstep.gpu.launches");

    private final Path file;
    private final String kernel;
    private double longest = -1;

    LaunchLog(Path file, String kernel) {
        this.file = file;
        this.kernel = kernel;
    }

    /** Returns the log for a kernel that the caller of {@link Gpu#kernel} is loading, or null if logging is off. */
    static @Nullable LaunchLog of(String function) {
        if (FILE == null) {
            return null;
        }
        String owner = StackWalker.getInstance()
                .walk(frames -> frames.skip(2).findFirst().orElseThrow().getClassName());
        return new LaunchLog(Path.of(FILE), function + " " + owner);
    }

    void time(Gpu gpu, Stream stream, Runnable launch) {
        try (var start = gpu.newEvent();
                var end = gpu.newEvent()) {
            stream.record(start);
            launch.run();
            stream.record(end);
            add(end.secondsSince(start));
        }
    }

    synchronized void add(double seconds) {
        if (seconds <= longest) {
            return;
        }
        longest = seconds;
        try {
            Files.writeString(file, String.format(Locale.ROOT, "%.3f %s\n", 1e3 * seconds, kernel), CREATE, APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
