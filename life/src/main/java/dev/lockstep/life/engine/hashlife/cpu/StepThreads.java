package dev.lockstep.life.engine.hashlife.cpu;

import dev.lockstep.life.engine.hashlife.StepPlan;
import dev.lockstep.life.engine.hashlife.StepPlan.Extent;
import dev.lockstep.life.kernel.cpu.WindowKernels;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.host.Workers;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * The threads that work on a step. The first starts at the root, and any thread that sees another one idle hands it
 * half of a batch.
 *
 * <p>A thread that needs a result which another has claimed waits for it, and meanwhile accepts tasks of the same or a
 * lower level. All its own unfinished subproblems are of higher levels, so two threads never wait for each other.
 */
@SuppressWarnings("ArrayRecordComponent") // Its records are never compared.
final class StepThreads {
    /** Claimed subproblems that one thread hands to another. */
    record Task(int[] subproblems, int level, Extent extent) {}

    /** The outcome of an attempt: the root's result, or else the subproblems that were unfinished. */
    sealed interface Outcome {
        record Solved(int result) implements Outcome {}

        record Aborted(int[] subproblems) implements Outcome {}
    }

    private static final int BUSY = 0;
    private static final int ANY_LEVEL = Integer.MAX_VALUE;

    /**
     * The minimum work that is worth handing over, in subproblems of the lowest level. Each level higher counts double.
     */
    private static final int MIN_WORK_TO_SHARE = 32;

    private static final int SPINS_BEFORE_YIELDING = 200;

    /** The distance between two threads' entries in the atomic arrays, so that each has a cache line to itself. */
    private static final int SPACING = 16;

    private final BranchTable branches;
    private final StepRecursion[] recursions;

    /** For each thread, the highest level of task that it would accept now, or {@link #BUSY}. */
    private final AtomicIntegerArray wantedLevels;

    private final AtomicReferenceArray<@Nullable Task> tasks;
    private final AtomicInteger idle = new AtomicInteger();
    private Monitor monitor = Monitor.NONE;
    private volatile boolean over;
    private int activeThreads;

    StepThreads(NodeStore store, WindowKernels kernels, int threads) {
        branches = store.branches();
        wantedLevels = new AtomicIntegerArray(threads * SPACING);
        tasks = new AtomicReferenceArray<>(threads * SPACING);
        recursions = new StepRecursion[threads];
        Arrays.setAll(recursions, worker -> new StepRecursion(store, kernels, this, worker));
    }

    /** Attempts to step a root, on the given number of threads. */
    Outcome attempt(int root, int level, StepPlan plan, int threads, Monitor stepMonitor) {
        monitor = stepMonitor;
        over = false;
        activeThreads = threads;
        idle.set(0);
        for (int worker = 0; worker < activeThreads; worker++) {
            wantedLevels.set(worker * SPACING, BUSY);
            tasks.set(worker * SPACING, null);
        }
        int[] result = {BranchTable.UNKNOWN};
        new Workers(activeThreads).forEach(activeThreads, (_, worker) -> {
            try {
                if (worker == 0) {
                    result[0] = recursions[0].solve(root, level, plan);
                } else {
                    await(worker, BranchTable.UNKNOWN, ANY_LEVEL, plan);
                }
            } catch (StepAborted _) {
                // The stacks, which are read below, say how far it got.
            } finally {
                over = true;
            }
        });
        int[] open = {};
        for (StepRecursion recursion : recursions) {
            int[] more = recursion.abandon();
            open = Arrays.copyOf(open, open.length + more.length);
            System.arraycopy(more, 0, open, open.length - more.length, more.length);
        }
        return result[0] == BranchTable.UNKNOWN ? new Outcome.Aborted(open) : new Outcome.Solved(result[0]);
    }

    /** How many subproblems all the threads have computed. No attempt may be running. */
    long solved() {
        long sum = 0;
        for (StepRecursion recursion : recursions) {
            sum += recursion.solved();
        }
        return sum;
    }

    /** Throws {@link StepAborted} if the attempt is over or cancelled. */
    void poll() {
        if (over || monitor.cancelled()) {
            throw StepAborted.INSTANCE;
        }
    }

    /**
     * Hands the second half of some claimed subproblems to an idle thread, if that is worthwhile. Returns how many it
     * handed over.
     */
    int share(int[] subproblems, int from, int to, int level, Extent extent) {
        int half = (to - from) / 2;
        if ((long) half << Math.min(level - LeafTable.LEVEL - 1, Integer.SIZE) < MIN_WORK_TO_SHARE || idle.get() == 0) {
            return 0;
        }
        for (int at = 0; at < activeThreads * SPACING; at += SPACING) {
            int highest = wantedLevels.get(at);
            if (highest >= level && wantedLevels.compareAndSet(at, highest, BUSY)) {
                idle.decrementAndGet();
                tasks.set(at, new Task(Arrays.copyOfRange(subproblems, to - half, to), level, extent));
                return half;
            }
        }
        return 0;
    }

    /**
     * Runs tasks until a subproblem has its result. If that is {@link BranchTable#UNKNOWN}, runs them until the attempt
     * is over.
     */
    @SuppressWarnings("ThreadPriorityCheck") // Yielding lets the awaited thread run where cores are too few.
    void await(int worker, int subproblem, int level, StepPlan plan) {
        int at = worker * SPACING;
        while (isOpen(subproblem)) {
            idle.incrementAndGet();
            wantedLevels.set(at, level);
            Task task;
            for (int spins = 0; (task = tasks.get(at)) == null; spins++) {
                if (over) {
                    throw StepAborted.INSTANCE;
                }
                if (!isOpen(subproblem) && wantedLevels.compareAndSet(at, level, BUSY)) {
                    idle.decrementAndGet();
                    return;
                }
                if (spins < SPINS_BEFORE_YIELDING) {
                    Thread.onSpinWait();
                } else {
                    Thread.yield();
                }
            }
            tasks.set(at, null);
            recursions[worker].help(task, plan);
        }
    }

    private boolean isOpen(int subproblem) {
        return subproblem == BranchTable.UNKNOWN || branches.result(subproblem) == BranchTable.CLAIMED;
    }
}
