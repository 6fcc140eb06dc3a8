package dev.lockstep.cli.console;

import dev.lockstep.runtime.Monitor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Monitors one long piece of work. It passes Ctrl-C on, and draws a bar on a terminal once the work proves slow. */
public final class Progress implements Monitor, AutoCloseable {
    private static final long QUIET_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    private final Console console;
    private final String label;
    private final boolean terminal;
    private final long start = System.nanoTime();
    private @Nullable TerminalBar bar;
    private boolean closed;

    Progress(Console console, String label, boolean terminal) {
        this.console = console;
        this.label = label;
        this.terminal = terminal;
        console.interruption().addListeners(1);
    }

    @Override
    public synchronized void progress(double share) {
        if (bar != null) {
            bar.show(share);
        } else if (terminal && !closed && System.nanoTime() - start > QUIET_NANOS) {
            bar = new TerminalBar(console, label, share, System.nanoTime() - start);
        }
    }

    @Override
    public boolean cancelled() {
        return console.interruption().cancelled();
    }

    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            console.interruption().addListeners(-1);
        }
        hide();
    }

    /** Takes the bar off the terminal, so that results can be printed while Ctrl-C is still deferred. */
    public synchronized void hide() {
        if (bar != null) {
            bar.remove();
            bar = null;
        }
    }
}
