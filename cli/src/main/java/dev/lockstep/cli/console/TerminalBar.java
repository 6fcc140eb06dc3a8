package dev.lockstep.cli.console;

import java.time.Duration;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarConsumer;
import me.tongfei.progressbar.ProgressBarStyle;

/** A progress bar on the console's status line. Only this class names the library, so short jobs never load it. */
final class TerminalBar implements ProgressBarConsumer {
    private static final int STEPS = 1000;
    private static final int COLUMNS = 78;
    private static final int REDRAW_MILLIS = 200;

    private final Console console;
    private final ProgressBar bar;
    private boolean closed;

    TerminalBar(Console console, String label, double share, long elapsedNanos) {
        this.console = console;
        this.bar = new ProgressBarBuilder()
                .setTaskName(label)
                .setInitialMax(STEPS)
                .startsFrom(steps(share), Duration.ofNanos(elapsedNanos))
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(REDRAW_MILLIS)
                .continuousUpdate()
                // The library's own output would start JLine to measure the terminal.
                .setConsumer(this)
                .build();
    }

    void show(double share) {
        bar.stepTo(steps(share));
    }

    /** Takes the bar off the terminal. */
    void remove() {
        close();
        bar.close();
    }

    @Override
    public int getMaxRenderedLength() {
        return COLUMNS;
    }

    @Override
    public synchronized void accept(String rendered) {
        if (!closed) {
            // The count of steps would only repeat the percentage.
            console.status(rendered.replaceFirst(" +[0-9]+/" + STEPS, ""));
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        console.status("");
    }

    private static long steps(double share) {
        return Math.clamp((long) (share * STEPS), 0, STEPS);
    }
}
