package dev.lockstep.spark.wave;

import dev.lockstep.spark.task.Effort;

/** Sizes tasks by how fast the last ones ran. */
public final class Pace {
    /** On the slowest executor. It is long beside a task's fixed costs, and short enough to lose. */
    private static final double TASK_SECONDS = 6;

    /** Towards the end of the work, tasks shrink to this share, so that all slots finish together. */
    private static final double LEAST_SHARE = 1.0 / 16;

    private static final double MOST_TASKS_A_SLOT = 32;

    private final double gpuStretch;
    private double size;
    private double least;
    private double tasksASlot = 1;

    /**
     * Starts with a size that is soon done on any executor.
     *
     * @param gpuStretch how many times as long a task should be while all of them run on GPUs
     */
    public Pace(double firstSize, double gpuStretch) {
        this.gpuStretch = gpuStretch;
        size = firstSize;
        least = firstSize;
    }

    public void hear(Effort wave) {
        if (wave.seconds() > 0) {
            double meanRate = wave.size() / wave.seconds();
            double slowest = Math.min(meanRate, wave.slowestRate());
            size = TASK_SECONDS * slowest * (wave.onGpus() == wave.size() ? gpuStretch : 1);
            least = LEAST_SHARE * size;
            tasksASlot = Math.min(meanRate / slowest, MOST_TASKS_A_SLOT);
        }
    }

    /** The tasks that keep so many slots busy while the slowest does one. */
    public int tasks(int slots) {
        return (int) Math.round(tasksASlot * slots);
    }

    /** The size of those tasks together. */
    public double round(int slots) {
        return tasks(slots) * size;
    }

    /** The size of the next task, when so much has not been given out. */
    public double next(double remaining, int slots) {
        return Math.clamp(remaining / (2.0 * tasks(slots)), least, size);
    }
}
