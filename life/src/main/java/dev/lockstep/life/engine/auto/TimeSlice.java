package dev.lockstep.life.engine.auto;

import dev.lockstep.runtime.Monitor;
import java.util.function.DoubleSupplier;

/**
 * The monitor for one time slice of a run. It reports the slice's progress as progress of the whole run, and cancels
 * the slice when its time is up.
 */
final class TimeSlice implements Monitor {
    private final Monitor whole;
    private final double from;
    private final double length;
    private final DoubleSupplier clock;
    private final double deadline;
    private final boolean resumable;
    private final Runnable onProgress;
    private volatile boolean over;

    /**
     * Starts the clock for a slice.
     *
     * @param from the share of the whole run that is done when the slice starts
     * @param length the share of the whole run that the slice is asked to do
     * @param resumable whether the engine keeps the work of a step that is cut short. If not, the slice ends between
     *     steps.
     * @param onProgress runs whenever the engine reports its progress
     */
    TimeSlice(
            Monitor whole,
            double from,
            double length,
            DoubleSupplier clock,
            double seconds,
            boolean resumable,
            Runnable onProgress) {
        this.whole = whole;
        this.onProgress = onProgress;
        this.from = from;
        this.length = length;
        this.clock = clock;
        this.resumable = resumable && Double.isFinite(seconds);
        deadline = clock.getAsDouble() + seconds;
    }

    @Override
    public void progress(double share) {
        onProgress.run();
        whole.progress(from + share * length);
        over = clock.getAsDouble() >= deadline;
    }

    @Override
    public boolean cancelled() {
        return over || whole.cancelled() || (resumable && clock.getAsDouble() >= deadline);
    }
}
