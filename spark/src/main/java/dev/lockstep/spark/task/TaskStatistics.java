package dev.lockstep.spark.task;

import java.io.Serializable;

/**
 * How much work some tasks did, how fast, and on which devices. These figures set the size of later tasks, and never
 * affect a result.
 *
 * @param tasks the number of tasks
 * @param work their total work, in soups or in the pricer's units of cost
 * @param gpuWork the part of that work that ran on GPUs
 * @param seconds the sum of their running times, without the time taken to open backends
 * @param slowestRate the lowest work per second among the tasks that ran long enough to measure, or infinity if none did
 * @param cpuReason why one of the tasks ran on the CPU although it was allowed a GPU, or empty if none did
 */
public record TaskStatistics(
        long tasks, double work, double gpuWork, double seconds, double slowestRate, String cpuReason)
        implements Serializable {
    public static final TaskStatistics NONE = new TaskStatistics(0, 0, 0, 0, Double.POSITIVE_INFINITY, "");

    /** A task that is shorter than this gives no reliable rate. */
    private static final double MIN_MEASURABLE_SECONDS = 1;

    public static TaskStatistics ofTask(double work, boolean onGpu, double seconds, String cpuReason) {
        double rate = seconds < MIN_MEASURABLE_SECONDS ? Double.POSITIVE_INFINITY : work / seconds;
        return new TaskStatistics(1, work, onGpu ? work : 0, seconds, rate, cpuReason);
    }

    TaskStatistics withRateAtLeast(double rate) {
        return new TaskStatistics(tasks, work, gpuWork, seconds, Math.max(slowestRate, rate), cpuReason);
    }

    /** Adds the statistics of other tasks. Of two reasons for using the CPU, the longer is kept, as it says more. */
    public TaskStatistics plus(TaskStatistics other) {
        return new TaskStatistics(
                tasks + other.tasks,
                work + other.work,
                gpuWork + other.gpuWork,
                seconds + other.seconds,
                Math.min(slowestRate, other.slowestRate),
                cpuReason.length() >= other.cpuReason.length() ? cpuReason : other.cpuReason);
    }
}
