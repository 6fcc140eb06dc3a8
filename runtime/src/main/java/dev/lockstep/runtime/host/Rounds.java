package dev.lockstep.runtime.host;

import dev.lockstep.runtime.Monitor;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Runs the same number of tasks round after round, and starts no task before the round before it has ended.
 *
 * <p>A thread that is early stays awake. Rounds can be shorter than a millisecond, and a thread that has slept may be
 * woken late, or on a core that is busy.
 */
public final class Rounds {
    /** One piece of one round, as a {@link Workers.Task} is of a job. */
    @FunctionalInterface
    public interface Task {
        void run(int worker, int round, int index);
    }

    private final int tasks;
    private final AtomicInteger completed = new AtomicInteger();
    private volatile boolean abandoned;

    /** For one call of {@link #run}, with so many tasks in a round. */
    public Rounds(int tasks) {
        this.tasks = tasks;
    }

    /** Returns, or throws what a task threw, when no task is running. A cancelled round is left unfinished. */
    @SuppressWarnings("ThreadPriorityCheck") // Yielding lets the awaited thread run where cores are too few.
    public void run(Workers workers, int rounds, Monitor monitor, Task task) {
        // Workers hand tasks out in order, so every task that is waited for is already running.
        workers.forEach(Math.multiplyExact(rounds, tasks), (worker, number) -> {
            int round = number / tasks;
            while (finished() < round && !abandoned) {
                Thread.yield();
            }
            boolean whole = false;
            try {
                if (!abandoned && !monitor.cancelled()) {
                    task.run(worker, round, number % tasks);
                    completed.incrementAndGet();
                    whole = true;
                }
            } finally {
                if (!whole) {
                    abandoned = true;
                }
            }
        });
    }

    /** How many rounds have ended with all their tasks done. */
    public int finished() {
        return completed.get() / tasks;
    }
}
