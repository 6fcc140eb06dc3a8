package dev.lockstep.life.engine.hashlife.cpu;

import dev.lockstep.life.engine.hashlife.StepPlan;
import dev.lockstep.life.engine.hashlife.cpu.TaskStack.Task;
import dev.lockstep.life.kernel.cpu.WindowKernels;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.host.Workers;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The threads that work on a step. The first starts at the root, and the others steal the tasks that busy threads have
 * put off.
 *
 * <p>A thread that needs a result which another has claimed waits for it, and meanwhile steals tasks of the same or a
 * lower {@linkplain Operation#rank rank}. All its own claims are of higher ranks, so two threads never wait for each
 * other.
 */
final class StepThreads {
    /** The outcome of an attempt: the root's result, or else the subproblems that were unfinished. */
    sealed interface Outcome {
        record Solved(int result) implements Outcome {}

        @SuppressWarnings("ArrayRecordComponent") // Outcomes are never compared.
        record Aborted(int[] subproblems) implements Outcome {}
    }

    // The recursion takes up to a few kilobytes of stack for each level, and a tree can have over a thousand levels.
    private static final int MAX_LEVEL_ON_ANY_STACK = 96;
    private static final long LARGE_STACK_BYTES = 16 << 20;

    private static final int SPINS_BEFORE_YIELDING = 200;

    private final BranchTable branches;
    private final ChunkAllocator allocator;
    private final StepRecursion[] recursions;
    private final AtomicInteger idle = new AtomicInteger();

    /** How many more subproblems may be solved. Threads subtract theirs in lots, so that they seldom contend for it. */
    private final AtomicLong quota = new AtomicLong(Long.MAX_VALUE);

    private Monitor monitor = Monitor.NONE;
    private volatile boolean over;
    private int activeThreads;

    StepThreads(NodeStore store, WindowKernels kernels, int threads) {
        branches = store.branches();
        allocator = store.allocator();
        recursions = new StepRecursion[threads];
        Arrays.setAll(recursions, worker -> new StepRecursion(store, kernels, this, worker));
    }

    /**
     * Attempts to step a root, on the given number of threads.
     *
     * @param axes the axes along which opposed streams are to be stepped separately. With none it is plain HashLife.
     */
    Outcome attempt(int root, int level, StepPlan plan, List<Velocity> axes, int threads, Monitor stepMonitor) {
        monitor = stepMonitor;
        over = false;
        activeThreads = threads;
        idle.set(0);
        int[] result = {BranchTable.UNKNOWN};
        new Workers(activeThreads).forEach(activeThreads, (_, worker) -> {
            try {
                recursions[worker].prepare(plan, axes);
                if (level <= MAX_LEVEL_ON_ANY_STACK) {
                    work(worker, root, level, result);
                } else {
                    onLargeStack(() -> work(worker, root, level, result));
                }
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

    /** One thread's part of an attempt. The first thread stores the root's result, unless the attempt is aborted. */
    private void work(int worker, int root, int level, int[] result) {
        try {
            if (worker == 0) {
                result[0] = recursions[0].solve(root, level);
            } else {
                await(worker, BranchTable.UNKNOWN, Integer.MAX_VALUE);
            }
        } catch (StepAborted _) {
            // The recursions' stacks of subproblems say how far it got.
        }
    }

    /** Runs work on a new thread whose stack holds the deepest recursion, and waits for it. */
    private static void onLargeStack(Runnable work) {
        var threads = Thread.ofPlatform().daemon().stackSize(LARGE_STACK_BYTES);
        try {
            CompletableFuture.runAsync(work, threads::start).join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** How many subproblems all the threads have computed. No attempt may be running. */
    long solved() {
        long sum = 0;
        for (StepRecursion recursion : recursions) {
            sum += recursion.solved();
        }
        return sum;
    }

    List<WorkLog> logs() {
        return Arrays.stream(recursions).map(StepRecursion::log).toList();
    }

    /** Makes the next attempt abort when it has solved about this many subproblems. */
    void setQuota(long subproblems) {
        quota.set(subproblems);
    }

    boolean quotaIsUsedUp() {
        return quota.get() <= 0;
    }

    /** Counts solved subproblems against the quota, and ends the attempt if that is used up. */
    void spend(long subproblems) {
        if (quota.addAndGet(-subproblems) <= 0) {
            over = true;
        }
    }

    /** Throws {@link StepAborted} if the attempt is over or cancelled. */
    void poll() {
        if (over || monitor.cancelled()) {
            throw StepAborted.INSTANCE;
        }
    }

    /** Whether more than one thread works on this attempt. */
    boolean isParallel() {
        return activeThreads > 1;
    }

    /** How many threads are looking for a task. */
    int idle() {
        return idle.get();
    }

    /**
     * Runs other threads' tasks until a claimed subproblem has its result. If that is {@link BranchTable#UNKNOWN}, runs
     * them until the attempt is over.
     */
    void await(int worker, int subproblem, int rank) {
        for (Task task; (task = nextTask(worker, subproblem, rank)) != null; ) {
            recursions[worker].help(task);
        }
    }

    /** Waits for a task to steal. Returns null if the subproblem gets its result first. */
    @SuppressWarnings("ThreadPriorityCheck") // Yielding lets the awaited thread run where cores are too few.
    private @Nullable Task nextTask(int worker, int subproblem, int rank) {
        Task task = null;
        int spins = 0;
        while (isOpen(subproblem) && (task = steal(worker, rank)) == null) {
            if (over) {
                throw StepAborted.INSTANCE;
            }
            if (spins == 0) {
                idle.incrementAndGet();
            }
            if (spins < SPINS_BEFORE_YIELDING) {
                spins++;
                Thread.onSpinWait();
            } else {
                if (subproblem == BranchTable.UNKNOWN) {
                    allocator.allocateWhileIdle();
                }
                Thread.yield();
            }
        }
        if (spins > 0) {
            idle.decrementAndGet();
        }
        return task;
    }

    private @Nullable Task steal(int worker, int rank) {
        for (int i = 1; i < activeThreads; i++) {
            Task task = recursions[(worker + i) % activeThreads].tasks().steal(rank);
            if (task != null) {
                return task;
            }
        }
        return null;
    }

    private boolean isOpen(int subproblem) {
        return subproblem == BranchTable.UNKNOWN || branches.result(subproblem) == BranchTable.CLAIMED;
    }
}
