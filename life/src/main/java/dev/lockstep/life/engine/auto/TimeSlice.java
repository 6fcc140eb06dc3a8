package dev.lockstep.life.engine.auto;

import dev.lockstep.runtime.Monitor;
import java.util.function.DoubleSupplier;

/** Watches one call of an engine: passes its progress on as a share of the whole run's, and ends it when time is up. */
final class TimeSlice implements Monitor {
    private final Monitor whole;
    private final double from;
    private final double length;
    private final DoubleSupplier clock;
    private final double deadline;
    private final boolean resumable;
    private volatile boolean over;

    /**
     * Watches the part of a run that starts at one share of it, and is another long.
     *
     * @param resumable whether the engine keeps the work of a step that is cut short. If not, the leg ends between steps.
     */
    TimeSlice(Monitor whole, double from, double length, DoubleSupplier clock, double seconds, boolean resumable) {
        this.whole = whole;
        this.from = from;
        this.length = length;
        this.clock = clock;
        this.resumable = resumable && Double.isFinite(seconds);
        deadline = clock.getAsDouble() + seconds;
    }

    @Override
    public void progress(double share) {
        whole.progress(from + share * length);
        over = clock.getAsDouble() >= deadline;
    }

    @Override
    public boolean cancelled() {
        return over || whole.cancelled() || (resumable && clock.getAsDouble() >= deadline);
    }
}
