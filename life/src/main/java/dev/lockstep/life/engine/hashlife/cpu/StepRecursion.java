package dev.lockstep.life.engine.hashlife.cpu;

import static dev.lockstep.life.engine.hashlife.cpu.BranchTable.CLAIMED;
import static dev.lockstep.life.engine.hashlife.cpu.BranchTable.RESULT;
import static dev.lockstep.life.engine.hashlife.cpu.BranchTable.UNKNOWN;

import dev.lockstep.life.engine.hashlife.StepPlan;
import dev.lockstep.life.engine.hashlife.StepPlan.Extent;
import dev.lockstep.life.engine.hashlife.cpu.TaskStack.Task;
import dev.lockstep.life.kernel.cpu.WindowKernels;
import dev.lockstep.life.kernel.cpu.Windows;
import java.lang.invoke.VarHandle;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One thread's part of the HashLife recursion, which works on a batch of subproblems of one level at a time.
 *
 * <p>The unfinished subproblems of every level lie on an explicit stack. A {@link StepAborted} leaves that stack as it
 * is, so that the claims can be released and the garbage collector knows what to keep.
 */
final class StepRecursion {
    /** The minimum work that is worth a task, in subproblems of the lowest level. Each level higher counts double. */
    private static final int MIN_WORK_PER_TASK = 32;

    // The unfinished subproblems of all levels survive a collection, so a low memory limit gets smaller batches.
    private static final int BYTES_PER_BATCH_ENTRY = 1 << 16;
    private static final int MIN_FULL_BATCH = 48;

    /** How many solved subproblems are counted against the quota at a time. */
    private static final int QUOTA_LOT = 1 << 12;

    private static final int RECENT_SLOTS = 1 << 12;

    private final NodeStore store;
    private final WindowKernels kernels;
    private final BranchTable branches;
    private final LookupBatch batch;
    private final Squares squares;
    private final BaseCase baseCase;

    /** Null unless the leaves are small. With large leaves, stepping their cells takes most of a small batch's time. */
    private final @Nullable NarrowRecursion narrow;

    private final StepThreads stepThreads;
    private final TaskStack tasks = new TaskStack();
    private final WorkLog log = new WorkLog();
    private final int worker;

    /** The level of a node whose quarters are leaves. */
    private final int windowLevel;

    private final int maxBatchSize;

    /** Passes a batch of nodes or results from one method to the next. Any later call overwrites it. */
    private final int[] scratch = new int[LookupBatch.SIZE];

    /** A small hash table of positions in a batch, which finds most of the batch's duplicates. */
    private final short[] recent = new short[RECENT_SLOTS];

    private StepPlan plan = new StepPlan(BigInteger.ZERO, 0, LeafTable.LEVEL, 0, 0, new StepPlan.MemoIds());
    private @Nullable PairRecursion pairs;
    private int[] stack = new int[4 * LookupBatch.SIZE];
    private int top;
    private int[] aside = new int[4 * LookupBatch.SIZE];
    private int asideTop;
    private long solved;

    StepRecursion(NodeStore store, WindowKernels kernels, StepThreads stepThreads, int worker) {
        this.store = store;
        this.kernels = kernels;
        branches = store.branches();
        batch = new LookupBatch(store);
        squares = new Squares(branches, batch);
        windowLevel = store.leaves().level + 1;
        baseCase = store.hasSmallLeaves()
                ? new SmallLeafStepper(store, batch, kernels.cellLookups())
                : new LeafStepper(store, batch, kernels);
        narrow = store.hasSmallLeaves() ? new NarrowRecursion(this, store, batch, baseCase) : null;
        this.stepThreads = stepThreads;
        this.worker = worker;
        long affordable = store.allocator().limit() / store.workers().threads() / BYTES_PER_BATCH_ENTRY;
        maxBatchSize = Math.clamp(affordable, MIN_FULL_BATCH, LookupBatch.MAX_SUBPROBLEMS);
    }

    /** Says which step the next attempt is for, and along which axes it separates streams. */
    void prepare(StepPlan stepPlan, List<Velocity> axes) {
        plan = stepPlan;
        pairs = axes.isEmpty() ? null : new PairRecursion(this, store, batch, kernels, plan, axes);
    }

    /** Computes the result of a root. */
    int solve(int root, int level) {
        int result = pairs == null ? advance(new int[] {root}, level, Extent.PARTIAL)[0] : pairs.solve(root, level);
        top = 0;
        return result;
    }

    /** Computes what is still unclaimed of another thread's task. */
    void help(Task task) {
        int size = task.subproblems().length;
        System.arraycopy(task.subproblems(), 0, scratch, 0, size);
        int at = push(size);
        computeAll(at, size, task.level(), task.operation());
        top = at;
    }

    WorkLog log() {
        return log;
    }

    TaskStack tasks() {
        return tasks;
    }

    /** How many subproblems this thread has computed. */
    long solved() {
        return solved;
    }

    /** Releases this thread's claims after a {@link StepAborted}, and returns the subproblems that were unfinished. */
    int[] abandon() {
        int[] inFrames = narrow == null ? new int[0] : narrow.abandon();
        int[] open = Arrays.copyOf(stack, top + inFrames.length);
        System.arraycopy(inFrames, 0, open, top, inFrames.length);
        for (int subproblem : open) {
            if (branches.result(subproblem) == CLAIMED) {
                branches.setResult(subproblem, UNKNOWN);
            }
        }
        top = 0;
        asideTop = 0;
        tasks.clear();
        return open;
    }

    /** Returns the results of some nodes under plain HashLife. */
    int[] advance(int[] nodes, int level, Extent extent) {
        System.arraycopy(nodes, 0, scratch, 0, nodes.length);
        advance(nodes.length, level, extent);
        return Arrays.copyOf(scratch, nodes.length);
    }

    /** Returns the results of some subproblems, which stay on the stack until those that need them are computed. */
    int[] results(int[] subproblems, int level, Operation operation) {
        System.arraycopy(subproblems, 0, scratch, 0, subproblems.length);
        findResults(subproblems.length, level, operation);
        return Arrays.copyOf(scratch, subproblems.length);
    }

    /** Like {@link #results}, for a caller that itself keeps the subproblems for the garbage collector. */
    int[] resultsOnce(int[] subproblems, int level, Operation operation) {
        int savedTop = top;
        int[] results = results(subproblems, level, operation);
        top = savedTop;
        return results;
    }

    /** Returns the result of a subproblem that another thread has claimed, and helps the others meanwhile. */
    int await(int subproblem, int rank) {
        stepThreads.await(worker, subproblem, rank);
        return branches.result(subproblem);
    }

    /** Replaces the first nodes in {@link #scratch} with their results. */
    private void advance(int size, int level, Extent extent) {
        if (extent == Extent.ZERO && level > windowLevel) {
            squares.middles(scratch, size);
            return;
        }
        int memo = plan.memo(extent, level);
        if (memo != StepPlan.NO_MEMO) {
            squares.memos(scratch, size, memo);
        }
        findResults(size, level, new Operation.Step(extent));
    }

    /** Pushes the first {@code size} entries of {@link #scratch} onto the stack, and returns where they start. */
    private int push(int size) {
        if (top + size > stack.length) {
            stack = Arrays.copyOf(stack, 2 * (top + size));
        }
        System.arraycopy(scratch, 0, stack, top, size);
        top += size;
        return top - size;
    }

    /**
     * Pushes the first subproblems in {@link #scratch}, and replaces them there with their results. It computes those
     * that are unknown, and waits for those that another thread has claimed.
     */
    private void findResults(int size, int level, Operation operation) {
        int at = push(size);
        int missing = readResults(at, size);
        if (missing == 0) {
            return;
        }
        int kept = setAside(size, missing);
        int distinct = listDistinct(at, missing);
        int first = push(distinct);
        computeAll(first, distinct, level, operation);
        top = first;
        while (!readMissing(at, kept, size, missing)) {
            for (int i = 0; i < size; i++) {
                stepThreads.await(worker, stack[at + i], operation.rank(level));
            }
        }
        asideTop = kept;
    }

    /**
     * Sets aside the results in {@link #scratch} and the positions of the missing ones, and returns where. That is
     * cheaper than reading all the results again, when their records have left the cache.
     */
    private int setAside(int size, int missing) {
        int at = asideTop;
        asideTop += size + missing;
        if (asideTop > aside.length) {
            aside = Arrays.copyOf(aside, 2 * asideTop);
        }
        System.arraycopy(scratch, 0, aside, at, size);
        System.arraycopy(batch.pending, 0, aside, at + size, missing);
        return at;
    }

    /** Puts the results that were set aside into {@link #scratch}, reads the others, and returns whether all are known. */
    private boolean readMissing(int at, int kept, int size, int missing) {
        System.arraycopy(aside, kept, scratch, 0, size);
        int min = 0;
        for (int i = 0; i < missing; i++) {
            int position = aside[kept + size + i];
            int result = branches.get(stack[at + position], RESULT);
            scratch[position] = result;
            min = Math.min(min, result);
        }
        VarHandle.acquireFence();
        return min > CLAIMED;
    }

    /**
     * Copies the stored results of some subproblems into {@link #scratch}. Lists the positions of those that are
     * missing as the batch's pending ones, and returns their number.
     */
    private int readResults(int at, int size) {
        int missing = 0;
        for (int i = 0; i < size; i++) {
            int result = branches.get(stack[at + i], RESULT);
            scratch[i] = result;
            batch.pending[missing] = i;
            missing += BranchTable.isMissing(result);
        }
        VarHandle.acquireFence();
        return missing;
    }

    /** Copies the subproblems at the pending positions into {@link #scratch}, but few of them twice. Returns their number. */
    private int listDistinct(int at, int size) {
        int[] positions = batch.pending;
        for (int i = 0; i < size; i++) {
            int position = positions[i];
            recent[stack[at + position] & (RECENT_SLOTS - 1)] = (short) position;
        }
        int distinct = 0;
        for (int i = 0; i < size; i++) {
            int position = positions[i];
            int subproblem = stack[at + position];
            int last = recent[subproblem & (RECENT_SLOTS - 1)];
            int other = stack[at + last] ^ subproblem;
            scratch[distinct] = subproblem;
            // This adds 1, unless the hash table has a later position with the same subproblem.
            distinct += (-other | ((last ^ position) - 1)) >>> 31;
        }
        return distinct;
    }

    /**
     * Computes those of some subproblems on the stack that no other thread claims first. It takes a batch at a time,
     * and offers the later batches to other threads meanwhile.
     */
    private void computeAll(int at, int size, int level, Operation operation) {
        int batchSize = batchSize(size, level, operation);
        int batches = Math.ceilDiv(size, batchSize);
        boolean offered = stepThreads.isParallel();
        for (int i = batches - 1; i > 0 && offered; i--) {
            int[] later = Arrays.copyOfRange(stack, at + i * batchSize, at + Math.min(size, (i + 1) * batchSize));
            tasks.push(new Task(later, level, operation));
        }
        for (int i = 0; i < batches; i++) {
            if (i > 0 && offered) {
                tasks.pop();
            }
            stepThreads.poll();
            int savedTop = top;
            int claimed = claimAll(at + i * batchSize, Math.min(batchSize, size - i * batchSize));
            if (claimed > 0) {
                compute(push(claimed), claimed, level, operation);
            }
            // Popping the parts of the results is safe, now that the results are stored.
            top = savedTop;
        }
    }

    /** Large batches wait less for memory, so they are made smaller only to give idle threads a share. */
    private int batchSize(int size, int level, Operation operation) {
        if (narrow != null && size <= NarrowRecursion.MAX_SIZE) {
            // So few subproblems overlap and lead to the same ones below, so threads would only wait for each other.
            return size;
        }
        // A pair has two nodes, and its results are sorted too, so it counts as two levels higher.
        int doublings = level - windowLevel + (operation instanceof Operation.PairStep ? 2 : 0);
        long work = (long) size << Math.min(doublings, Integer.SIZE);
        int shares = (int) Math.min(stepThreads.idle() + 1, work / MIN_WORK_PER_TASK);
        int even = Math.ceilDiv(size, Math.max(shares, Math.ceilDiv(size, maxBatchSize)));
        return level == windowLevel ? Math.ceilDiv(even, Windows.COUNT) * Windows.COUNT : even;
    }

    /** Tries to claim some subproblems on the stack. Puts those that it got into {@link #scratch}, and counts them. */
    private int claimAll(int at, int size) {
        int unknown = 0;
        for (int i = 0; i < size; i++) {
            int subproblem = stack[at + i];
            int result = branches.get(subproblem, RESULT);
            scratch[unknown] = subproblem;
            // UNKNOWN is the only number whose lowest set bit is its sign.
            unknown += (result & ~(result - 1)) >>> 31;
        }
        int claimed = 0;
        for (int i = 0; i < unknown; i++) {
            int subproblem = scratch[i];
            scratch[claimed] = subproblem;
            claimed += branches.claim(subproblem) ? 1 : 0;
        }
        return claimed;
    }

    /** Computes and stores the results of claimed subproblems, which are both on the stack and in {@link #scratch}. */
    private void compute(int at, int size, int level, Operation operation) {
        if (operation instanceof Operation.Step(Extent extent)) {
            step(size, level, extent);
        } else {
            int[] results = Objects.requireNonNull(pairs).compute(Arrays.copyOf(scratch, size), level, operation);
            System.arraycopy(results, 0, scratch, 0, size);
        }
        for (int i = 0; i < size; i++) {
            branches.setResult(stack[at + i], scratch[i]);
        }
        countSolved(size);
    }

    /** Counts subproblems whose results are stored. Throws {@link StepAborted} if it finds that the attempt is over. */
    void countSolved(int size) {
        solved += size;
        if (solved / QUOTA_LOT != (solved - size) / QUOTA_LOT) {
            stepThreads.spend(QUOTA_LOT);
            if (narrow != null) {
                stepThreads.poll();
            }
        }
    }

    /** Replaces the first subproblems in {@link #scratch} with their results, which it computes from the level below. */
    private void step(int size, int level, Extent extent) {
        if (plan.memo(extent, level) != StepPlan.NO_MEMO) {
            for (int i = 0; i < size; i++) {
                scratch[i] = branches.get(scratch[i], 0);
            }
        }
        if (level == windowLevel) {
            baseCase.step(scratch, size, plan.windowDistance(extent), plan.phase());
        } else if (narrow != null
                && size <= NarrowRecursion.MAX_SIZE
                && extent == Extent.FULL
                && plan.memo(extent, level) == StepPlan.NO_MEMO) {
            narrow.step(scratch, size, level, plan.phase());
        } else {
            if (level > ShipSorter.LEVEL && extent == Extent.FULL) {
                log.addComputed(scratch, size, level);
            }
            squares.nine(scratch, size);
            advance(9 * size, level - 1, plan.firstHalf(extent, level));
            squares.four(scratch, size);
            advance(4 * size, level - 1, plan.secondHalf(extent, level));
            squares.join(scratch, size);
        }
    }
}
