package dev.lockstep.cli.console;

import dev.lockstep.io.PipeOutput;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.host.Signals;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Handles Ctrl-C, SIGTERM and a terminal that hangs up. While a {@link Progress} is open, a signal only sets {@link
 * #cancelled}, so that the command can stop at a whole step and save. At other times it ends the process, as does a
 * second signal or an output pipe that nothing reads. Either way the exit code is 130.
 */
public final class Interruption implements Monitor {
    /**
     * A second signal within this time is ignored, because {@code timeout} and some shells deliver one request twice.
     */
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

    /** Takes over the signals. With a shutdown hook, the command would be saving while the JVM deletes its temporary files. */
    void listenToSignals(Consumer<String> warnings) {
        Signals.onStopRequest(() -> {
            if (request()) {
                // The command will end by itself, unless it is stuck on a pipe. The lock keeps a repeated signal quiet.
                synchronized (Interruption.class) {
                    warnings.accept(
                            "cannot write " + PipeOutput.awaitStalled(PIPE_TIMEOUT) + ": nothing is reading it");
                }
            }
            System.exit(ExitCode.INTERRUPTED);
        });
    }
}
