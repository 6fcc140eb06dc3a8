package dev.lockstep.life.engine.hashlife.cpu;

import dev.lockstep.life.engine.hashlife.cpu.StepPlan.Reach;
import dev.lockstep.life.kernel.cpu.WindowKernels;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.host.Workers;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * The threads that work on a step. The first starts at the root, and any that sees another idle gives it half a batch.
 *
 * <p>A thread that needs the answer to a question which another has claimed waits for it, and meanwhile takes errands of
 * no higher a level. What it has left unanswered is all higher, so no thread waits for one that waits for it.
 */
@SuppressWarnings("ArrayRecordComponent") // Its records are never compared.
final class StepThreads {
    /** Claimed questions that one thread gives to another. */
    record Errand(int[] questions, int level, Reach reach) {}

    /** What an attempt came to: a result, or else the questions that were open. */
    sealed interface Outcome {
        record Solved(int result) implements Outcome {}

        record Halted(int[] questions) implements Outcome {}
    }

    private static final int BUSY = 0;
    private static final int ANY_LEVEL = Integer.MAX_VALUE;

    /** The least that is worth handing over, in questions of the lowest level. A level higher counts double. */
    private static final int WORTH_SHARING = 32;

    private static final int SPINS_BEFORE_YIELDING = 200;

    /** Ints between the seats' entries, so that each has a cache line. */
    private static final int SPACING = 16;

    private final BranchTable branches;
    private final StepRecursion[] solvers;

    /** For each seat, the highest level of errand that it is waiting for. */
    private final AtomicIntegerArray wanted;

    private final AtomicReferenceArray<@Nullable Errand> errands;
    private final AtomicInteger idle = new AtomicInteger();
    private Monitor monitor = Monitor.NONE;
    private volatile boolean over;
    private int seated;

    StepThreads(NodeStore store, WindowKernels kernels, int threads) {
        branches = store.branches();
        wanted = new AtomicIntegerArray(threads * SPACING);
        errands = new AtomicReferenceArray<>(threads * SPACING);
        solvers = new StepRecursion[threads];
        Arrays.setAll(solvers, seat -> new StepRecursion(store, kernels, this, seat));
    }

    /** Tries to step a root, with so many of the threads. */
    Outcome attempt(int root, int level, StepPlan leap, int threads, Monitor watcher) {
        monitor = watcher;
        over = false;
        seated = threads;
        idle.set(0);
        for (int seat = 0; seat < seated; seat++) {
            wanted.set(seat * SPACING, BUSY);
            errands.set(seat * SPACING, null);
        }
        int[] result = {BranchTable.UNKNOWN};
        new Workers(seated).forEach(seated, (_, seat) -> {
            try {
                if (seat == 0) {
                    result[0] = solvers[0].solve(root, level, leap);
                } else {
                    await(seat, BranchTable.UNKNOWN, ANY_LEVEL, leap);
                }
            } catch (StepAborted _) {
                // The stacks tell how far it got.
            } finally {
                over = true;
            }
        });
        int[] open = {};
        for (StepRecursion solver : solvers) {
            int[] more = solver.abandon();
            open = Arrays.copyOf(open, open.length + more.length);
            System.arraycopy(more, 0, open, open.length - more.length, more.length);
        }
        return result[0] == BranchTable.UNKNOWN ? new Outcome.Halted(open) : new Outcome.Solved(result[0]);
    }

    /** Throws {@link StepAborted} if the attempt is over or cancelled. */
    void poll() {
        if (over || monitor.cancelled()) {
            throw StepAborted.INSTANCE;
        }
    }

    /** Gives the last of some claimed questions to an idle thread, if that pays, and says how many. */
    int share(int[] questions, int from, int to, int level, Reach reach) {
        int half = (to - from) / 2;
        if ((long) half << Math.min(level - LeafTable.LEVEL - 1, Integer.SIZE) < WORTH_SHARING || idle.get() == 0) {
            return 0;
        }
        for (int at = 0; at < seated * SPACING; at += SPACING) {
            int highest = wanted.get(at);
            if (highest >= level && wanted.compareAndSet(at, highest, BUSY)) {
                idle.decrementAndGet();
                errands.set(at, new Errand(Arrays.copyOfRange(questions, to - half, to), level, reach));
                return half;
            }
        }
        return 0;
    }

    /** Runs errands until a question is answered. With {@link BranchTable#UNKNOWN} for one, until the attempt is over. */
    @SuppressWarnings("ThreadPriorityCheck") // Yielding lets the awaited thread run where cores are too few.
    void await(int seat, int question, int level, StepPlan leap) {
        int at = seat * SPACING;
        while (isOpen(question)) {
            idle.incrementAndGet();
            wanted.set(at, level);
            Errand errand;
            for (int spins = 0; (errand = errands.get(at)) == null; spins++) {
                if (over) {
                    throw StepAborted.INSTANCE;
                }
                if (!isOpen(question) && wanted.compareAndSet(at, level, BUSY)) {
                    idle.decrementAndGet();
                    return;
                }
                if (spins < SPINS_BEFORE_YIELDING) {
                    Thread.onSpinWait();
                } else {
                    Thread.yield();
                }
            }
            errands.set(at, null);
            solvers[seat].help(errand, leap);
        }
    }

    private boolean isOpen(int question) {
        return question == BranchTable.UNKNOWN || branches.result(question) == BranchTable.CLAIMED;
    }
}
