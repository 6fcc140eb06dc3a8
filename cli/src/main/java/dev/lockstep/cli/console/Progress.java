package dev.lockstep.cli.console;

import dev.lockstep.runtime.Monitor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Watches one long piece of work: it passes Ctrl-C on, and draws a bar on a terminal once the work proves slow. */
public final class Progress implements Monitor, AutoCloseable {
    private static final long QUIET_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    private final Console console;
    private final String label;
    private final boolean terminal;
    private final long start = System.nanoTime();
    private @Nullable Bar bar;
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
            bar = new Bar(console, label, share, System.nanoTime() - start);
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

    /** Watches a leg of the work, which follows so much of the total, and shows it as a share of that. */
    public Monitor leg(Number before, Number length, Number total) {
        return new Monitor() {
            @Override
            public void progress(double share) {
                Progress.this.progress((before.doubleValue() + share * length.doubleValue()) / total.doubleValue());
            }

            @Override
            public boolean cancelled() {
                return Progress.this.cancelled();
            }
        };
    }

    /** Takes the bar off the terminal, so that results can be printed while Ctrl-C is still held off. */
    public synchronized void hide() {
        if (bar != null) {
            bar.close();
            bar = null;
        }
    }
}
