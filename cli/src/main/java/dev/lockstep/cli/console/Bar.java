package dev.lockstep.cli.console;

import java.time.Duration;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarConsumer;
import me.tongfei.progressbar.ProgressBarStyle;

/** A progress bar on the console's status line. Only this class names the library, so short jobs never load it. */
final class Bar {
    private static final int STEPS = 1000;
    private static final int COLUMNS = 78;
    private static final int REDRAW_MILLIS = 200;

    private final Line line;
    private final ProgressBar bar;

    Bar(Console console, String label, double share, long elapsedNanos) {
        this.line = new Line(console);
        this.bar = new ProgressBarBuilder()
                .setTaskName(label)
                .setInitialMax(STEPS)
                .startsFrom(steps(share), Duration.ofNanos(elapsedNanos))
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(REDRAW_MILLIS)
                .continuousUpdate()
                .setConsumer(line)
                .build();
    }

    void show(double share) {
        bar.stepTo(steps(share));
    }

    void close() {
        line.close();
        bar.close();
    }

    private static long steps(double share) {
        return Math.clamp((long) (share * STEPS), 0, STEPS);
    }

    /** Stands in for the library's own output, which would start JLine to measure the terminal. */
    private static final class Line implements ProgressBarConsumer {
        private final Console console;
        private boolean closed;

        Line(Console console) {
            this.console = console;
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
    }
}
