package dev.lockstep.spark.job;

import dev.lockstep.spark.task.TaskStatistics;

/**
 * Chooses how much work goes into each task, from the speed of the last job's tasks. A <i>round</i> is the set of tasks
 * that keeps every slot busy while the slowest executor runs one task.
 */
public final class TaskSizer {
    /**
     * How long a task should take on the slowest executor. This is long compared with a task's fixed costs, and short
     * enough that losing a task wastes little.
     */
    private static final double TARGET_TASK_SECONDS = 6;

    /** Near the end of the work, tasks shrink to this fraction of their size, so that all slots finish together. */
    private static final double MIN_SIZE_FRACTION = 1.0 / 16;

    private static final double MAX_TASKS_PER_SLOT = 32;

    private final double gpuTimeFactor;
    private double maxSize;
    private double minSize;
    private double tasksPerSlot = 1;

    /**
     * Creates a sizer that has no measurements yet.
     *
     * @param firstSize the size of the first tasks, which any executor should finish quickly
     * @param gpuTimeFactor how many times longer tasks should take while all of them run on GPUs
     */
    public TaskSizer(double firstSize, double gpuTimeFactor) {
        this.gpuTimeFactor = gpuTimeFactor;
        maxSize = firstSize;
        minSize = firstSize;
    }

    /** Adapts the sizes to the statistics of a job that has finished. */
    public void update(TaskStatistics job) {
        if (job.seconds() > 0) {
            double meanRate = job.work() / job.seconds();
            double slowestRate = Math.min(meanRate, job.slowestRate());
            maxSize = TARGET_TASK_SECONDS * slowestRate * (job.gpuWork() == job.work() ? gpuTimeFactor : 1);
            minSize = MIN_SIZE_FRACTION * maxSize;
            tasksPerSlot = Math.min(meanRate / slowestRate, MAX_TASKS_PER_SLOT);
        }
    }

    public int tasksPerRound(int slots) {
        return (int) Math.round(tasksPerSlot * slots);
    }

    public double workPerRound(int slots) {
        return tasksPerRound(slots) * maxSize;
    }

    /** Returns the size of the next task, given the work that has not yet been put into any task. */
    public double nextTaskSize(double remaining, int slots) {
        return Math.clamp(remaining / (2.0 * tasksPerRound(slots)), minSize, maxSize);
    }
}
