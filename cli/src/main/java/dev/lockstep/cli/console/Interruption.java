package dev.lockstep.cli.console;

import dev.lockstep.io.PipeOutput;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.host.Signals;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Ctrl-C, SIGTERM and a terminal that hangs up. While a {@link Progress} is open they only make {@link #cancelled}
 * true, so that the command can stop at a whole step, save and return. At other times, when pressed again, and if
 * nothing reads the pipe that is to be written, they end the process. Either way the exit code is 130.
 */
public final class Interruption implements Monitor {
    /** {@code timeout} and some shells deliver one request twice. */
    private static final long DUPLICATE_SIGNAL_NANOS = TimeUnit.SECONDS.toNanos(1);

    private static final Duration PIPE_TIMEOUT = Duration.ofSeconds(2);

    private volatile boolean cancelled;
    private long cancelledAt;
    private int listeners;

    Interruption() {}

    @Override
    public boolean cancelled() {
        return cancelled;
    }

    /** Does what a signal does, short of exiting, and returns whether the command will stop by itself. */
    public synchronized boolean request() {
        if (cancelled) {
            return System.nanoTime() - cancelledAt < DUPLICATE_SIGNAL_NANOS;
        }
        cancelledAt = System.nanoTime();
        cancelled = true;
        return listeners > 0;
    }

    synchronized void addListeners(int change) {
        listeners += change;
    }

    /**
     * Blocks the signal's own daemon thread, and returns only if the command cannot end for want of a pipe's reader. The
     * thread of a signal that is delivered twice waits its turn, so the pipe is reported once.
     */
    private static synchronized Path awaitStalledPipe() throws InterruptedException {
        return PipeOutput.awaitStalled(PIPE_TIMEOUT);
    }

    /** Takes over the signals. With a shutdown hook, the command would be saving while the JVM deletes its temporary files. */
    void listenToSignals(Consumer<String> warnings) {
        Signals.onStopRequest(() -> {
            if (request()) {
                warnings.accept("cannot write " + awaitStalledPipe() + ": nothing is reading it");
            }
            System.exit(ExitCode.INTERRUPTED);
        });
    }
}
