package dev.lockstep.spark.task;

/**
 * A moving average of one backend's work per second, in which older tasks fade exponentially.
 *
 * <p>A stall, such as a garbage collection, makes a short task look very slow. If the driver trusted that one rate, it
 * would shrink the next tasks, and the next stall would keep them small.
 */
final class RecentRate {
    /** A task's weight falls by a factor of e over this many seconds of later work. */
    private static final double DECAY_SECONDS = 6;

    private double work;
    private double seconds;

    /** Adds a task to the average, and returns its statistics with the rate raised to the average if it was lower. */
    TaskStatistics smooth(TaskStatistics task) {
        double weight = Math.exp(-task.seconds() / DECAY_SECONDS);
        work = weight * work + task.work();
        seconds = weight * seconds + task.seconds();
        return seconds > 0 ? task.withRateAtLeast(work / seconds) : task;
    }
}
