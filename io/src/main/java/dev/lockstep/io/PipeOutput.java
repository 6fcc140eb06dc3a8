package dev.lockstep.io;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Writes to a named pipe or a device. Opening and writing block until there is a reader, and Java cannot interrupt the
 * opening. This class therefore records when each call began, so that a signal handler can see that a pipe has
 * {@linkplain #stalled stalled}, and exit.
 */
public final class PipeOutput extends OutputStream {
    /**
     * Writes are split into pieces of this size. A larger one would look stalled while a slow reader was still taking
     * it.
     */
    private static final int PIECE_BYTES = 1 << 15;

    /** The pipes that are being opened or written, each with the {@link System#nanoTime} at which that call began. */
    private static final Map<Path, Long> BUSY_SINCE = new ConcurrentHashMap<>();

    private final Path file;
    private final OutputStream out;

    PipeOutput(Path file) throws IOException {
        this.file = file;
        BUSY_SINCE.put(file, System.nanoTime());
        try {
            out = Files.newOutputStream(file, StandardOpenOption.APPEND);
        } finally {
            BUSY_SINCE.remove(file);
        }
    }

    /** Wraps a stream that is already open. */
    PipeOutput(Path file, OutputStream out) {
        this.file = file;
        this.out = out;
    }

    /** A pipe of this process that has been waiting for its reader for longer than the given time, if there is one. */
    public static Optional<Path> stalled(Duration time) {
        return BUSY_SINCE.entrySet().stream()
                .filter(busy -> System.nanoTime() - busy.getValue() > time.toNanos())
                .map(Map.Entry::getKey)
                .findAny();
    }

    /** Blocks until some pipe has been {@link #stalled} for the given time, which may be never, and returns that pipe. */
    public static Path awaitStalled(Duration time) throws InterruptedException {
        Optional<Path> pipe;
        do {
            Thread.sleep(time);
            pipe = stalled(time);
        } while (pipe.isEmpty());
        return pipe.get();
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
        try {
            for (int done = 0; done < length; done += PIECE_BYTES) {
                BUSY_SINCE.put(file, System.nanoTime());
                out.write(bytes, from + done, Math.min(PIECE_BYTES, length - done));
            }
        } finally {
            BUSY_SINCE.remove(file);
        }
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
