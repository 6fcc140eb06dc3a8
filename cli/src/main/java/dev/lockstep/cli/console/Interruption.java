package dev.lockstep.cli.console;

import dev.lockstep.runtime.Monitor;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Ctrl-C, SIGTERM and a terminal that hangs up. While a {@link Progress} is open they only make {@link #cancelled}
 * true, so that the command can stop at a whole step, save and return. At other times, and when pressed again, they end
 * the process. Either way the exit code is 130.
 */
public final class Interruption implements Monitor {
    /** {@code timeout} and some shells deliver one request twice. */
    private static final long ECHO_NANOS = TimeUnit.SECONDS.toNanos(1);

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
            return System.nanoTime() - cancelledAt < ECHO_NANOS;
        }
        cancelledAt = System.nanoTime();
        cancelled = true;
        return listeners > 0;
    }

    synchronized void addListeners(int change) {
        listeners += change;
    }

    /**
     * A shutdown hook would not do: the command would be saving while other hooks delete its temporary files.
     * {@code sun.misc.Signal} is supported, but naming it draws a warning that cannot be suppressed.
     */
    void listenToSignals() {
        InvocationHandler onSignal = (_, _, _) -> {
            if (!request()) {
                System.exit(ExitCode.INTERRUPTED);
            }
            return null;
        };
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handler = Class.forName("sun.misc.SignalHandler");
            Object proxy = Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {handler}, onSignal);
            // Windows has no HUP, and throws, so that comes last.
            for (String name : List.of("INT", "TERM", "HUP")) {
                signal.getMethod("handle", signal, handler)
                        .invoke(null, signal.getConstructor(String.class).newInstance(name), proxy);
            }
        } catch (ReflectiveOperationException e) {
            System.getLogger(Interruption.class.getName())
                    .log(System.Logger.Level.DEBUG, "the JVM keeps a signal, which will not save", e);
        }
    }
}
