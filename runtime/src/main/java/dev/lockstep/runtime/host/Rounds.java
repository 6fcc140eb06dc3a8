package dev.lockstep.runtime.host;

import dev.lockstep.runtime.Monitor;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Runs rounds of tasks on several threads, with a barrier between rounds: no task starts before the previous round has
 * ended. Every round has the same number of tasks.
 *
 * <p>A thread that reaches the barrier early spins instead of sleeping. A round can be shorter than a millisecond, and
 * a thread that has slept may be woken late, or on a core that is busy.
 */
public final class Rounds {
    /** One task of one round. The worker number and the index are as in {@link Workers.Task}. */
    @FunctionalInterface
    public interface Task {
        void run(int worker, int round, int index);
    }

    /** Some tens of microseconds. Yielding is a system call, which would add to a wait as short as that. */
    private static final int SPINS_BEFORE_YIELDING = 1000;

    private final int tasks;
    private final AtomicInteger completed = new AtomicInteger();
    private volatile boolean abandoned;

    /** Prepares a single call of {@link #run}, with the given number of tasks in each round. */
    public Rounds(int tasks) {
        this.tasks = tasks;
    }

    /**
     * Runs the rounds. It returns, or throws what a task threw, only when no task is running. A cancelled round is left
     * unfinished.
     */
    @SuppressWarnings("ThreadPriorityCheck") // Yielding lets the awaited thread run where cores are too few.
    public void run(Workers workers, int rounds, Monitor monitor, Task task) {
        // Workers hand tasks out in order, so every task that is waited for is already running.
        workers.forEach(Math.multiplyExact(rounds, tasks), (worker, number) -> {
            int round = number / tasks;
            for (int spins = 0; finished() < round && !abandoned; spins++) {
                if (spins < SPINS_BEFORE_YIELDING) {
                    Thread.onSpinWait();
                } else {
                    Thread.yield();
                }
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
