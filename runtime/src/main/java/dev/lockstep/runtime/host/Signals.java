package dev.lockstep.runtime.host;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.List;

/** Lets an application handle the signals that ask a process to stop. Library code must leave them alone. */
public final class Signals {
    /** Responds to a signal. Each signal gets a new daemon thread, so a handler may block. */
    @FunctionalInterface
    public interface Handler {
        void handle() throws InterruptedException;
    }

    private Signals() {}

    /**
     * Runs the handler on SIGINT (Ctrl-C), SIGTERM and SIGHUP, in place of the JVM's shutdown. It uses reflection because
     * {@code sun.misc.Signal} is supported, but naming it draws a compiler warning that cannot be suppressed.
     */
    public static void onStopRequest(Handler handler) {
        InvocationHandler onSignal = (_, _, _) -> {
            handler.handle();
            return null;
        };
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> listener = Class.forName("sun.misc.SignalHandler");
            Object proxy = Proxy.newProxyInstance(Signals.class.getClassLoader(), new Class<?>[] {listener}, onSignal);
            // Windows has no HUP and throws for it, so HUP comes last.
            for (String name : List.of("INT", "TERM", "HUP")) {
                signal.getMethod("handle", signal, listener)
                        .invoke(null, signal.getConstructor(String.class).newInstance(name), proxy);
            }
        } catch (ReflectiveOperationException e) {
            System.getLogger(Signals.class.getName())
                    .log(System.Logger.Level.DEBUG, "a signal stays with the JVM, which will simply exit", e);
        }
    }
}
