package dev.lockstep.life.engine.hashlife.cpu;

import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * The work that one thread has put off, and that other threads may take. The oldest task is at the bottom, and is of
 * the highest level.
 *
 * <p>A task is only a hint. Its subproblems are not claimed, and the owner comes back to them in any case. So it does
 * no harm if a task is never taken, or if there is no room for it here.
 */
final class TaskStack {
    /** Subproblems of one level whose results were unknown when the task was made. */
    @SuppressWarnings("ArrayRecordComponent") // Tasks are never compared.
    record Task(int[] subproblems, int level, Operation operation) {}

    private static final int CAPACITY = 256;

    private final AtomicReferenceArray<@Nullable Task> tasks = new AtomicReferenceArray<>(CAPACITY);
    private volatile int size;

    /** Only the owner may call this. */
    void push(Task task) {
        int at = size;
        if (at < CAPACITY) {
            tasks.setRelease(at, task);
        }
        size = at + 1;
    }

    /** Withdraws the newest task, whether or not another thread has taken it. Only the owner may call this. */
    void pop() {
        int at = size - 1;
        if (at < CAPACITY) {
            tasks.setRelease(at, null);
        }
        size = at;
    }

    /** Withdraws all the tasks, after an attempt. */
    void clear() {
        while (size > 0) {
            pop();
        }
    }

    /** Takes the oldest task whose {@linkplain Operation#rank rank} is at most the given one, if there is any. */
    @Nullable
    Task steal(int maxRank) {
        int end = Math.min(size, CAPACITY);
        for (int at = 0; at < end; at++) {
            Task task = tasks.get(at);
            if (task != null && task.operation().rank(task.level()) <= maxRank && tasks.compareAndSet(at, task, null)) {
                return task;
            }
        }
        return null;
    }
}
