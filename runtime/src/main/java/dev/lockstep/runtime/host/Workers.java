package dev.lockstep.runtime.host;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Runs numbered tasks in parallel on a fixed number of threads. The calling thread is one of them. */
public final class Workers {
    /** One piece of a job. */
    @FunctionalInterface
    public interface Task {
        /** Does piece {@code index}. No two threads have the same {@code worker} number at once. */
        void run(int worker, int index);
    }

    private static final class Pool {
        static final ExecutorService THREADS = Executors.newCachedThreadPool(
                Thread.ofPlatform().daemon().name("lockstep-worker-", 0).factory());
    }

    private final int threads;

    public Workers(int threads) {
        if (threads < 1) {
            throw new IllegalArgumentException("at least one thread is needed, not " + threads);
        }
        this.threads = threads;
    }

    public int threads() {
        return threads;
    }

    /**
     * Reduces a number of threads so that one core stays free. With none free, the JIT compiler takes twice as long to
     * warm up.
     */
    public static int leavingOneCoreFree(int threads) {
        return Math.clamp(Runtime.getRuntime().availableProcessors() - 1L, 1, threads);
    }

    /** Runs work on a daemon thread, which does not keep the JVM alive. */
    public static void inBackground(Runnable work) {
        Pool.THREADS.execute(work);
    }

    /** Runs tasks 0 to {@code count - 1} in any order, and returns when none is running, even if one threw. */
    public void forEach(int count, Task task) {
        int helpers = Math.max(0, Math.min(threads, count) - 1);
        var next = new AtomicInteger();
        var failure = new AtomicReference<@Nullable Throwable>();
        var finished = new Semaphore(0);
        for (int i = 1; i <= helpers; i++) {
            int worker = i;
            inBackground(() -> {
                drain(worker, count, task, next, failure);
                finished.release();
            });
        }
        drain(0, count, task, next, failure);
        finished.acquireUninterruptibly(helpers);
        switch (failure.get()) {
            case null -> {}
            case RuntimeException e -> throw e;
            case Error e -> throw e;
            case Throwable e -> throw new IllegalStateException(e);
        }
    }

    private static void drain(
            int worker, int count, Task task, AtomicInteger next, AtomicReference<@Nullable Throwable> failure) {
        try {
            for (int i = next.getAndIncrement(); i < count && failure.get() == null; i = next.getAndIncrement()) {
                task.run(worker, i);
            }
        } catch (RuntimeException | Error e) {
            failure.compareAndSet(null, e);
        }
    }
}
