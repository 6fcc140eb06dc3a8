package dev.lockstep.spark.task;

/**
 * An engine's rate over its last seconds of work. A stall, such as a collection, makes a short task look very slow. Believed,
 * that would shrink the next tasks, and the next stall would keep them small.
 */
final class Speedometer {
    private static final double MEMORY_SECONDS = 6;

    private double size;
    private double seconds;

    /** Counts one task, and returns its effort with a rate no lower than the engine's recent one. */
    Effort steady(Effort task) {
        double kept = Math.exp(-task.seconds() / MEMORY_SECONDS);
        size = kept * size + task.size();
        seconds = kept * seconds + task.seconds();
        return seconds > 0 ? task.noSlowerThan(size / seconds) : task;
    }
}
