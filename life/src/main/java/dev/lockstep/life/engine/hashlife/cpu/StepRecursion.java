package dev.lockstep.life.engine.hashlife.cpu;

import static dev.lockstep.life.engine.hashlife.cpu.BranchTable.CLAIMED;
import static dev.lockstep.life.engine.hashlife.cpu.BranchTable.MEMO;
import static dev.lockstep.life.engine.hashlife.cpu.BranchTable.RESULT;
import static dev.lockstep.life.engine.hashlife.cpu.BranchTable.UNKNOWN;

import dev.lockstep.life.engine.hashlife.StepPlan;
import dev.lockstep.life.engine.hashlife.StepPlan.Extent;
import dev.lockstep.life.kernel.cpu.WindowKernels;
import java.lang.invoke.VarHandle;
import java.util.Arrays;

/**
 * One thread's part of the HashLife recursion, which works on a batch of nodes of one level at a time.
 *
 * <p>The unfinished subproblems of every level lie on an explicit stack. A {@link StepAborted} leaves that stack as it
 * is, so that the claims can be released and the garbage collector knows what to keep.
 */
final class StepRecursion {
    private static final int WINDOW_LEVEL = LeafTable.LEVEL + 1;

    private final BranchTable branches;
    private final LookupBatch batch;
    private final LeafStepper leafStepper;
    private final StepThreads stepThreads;
    private final int worker;

    /** Passes a batch of nodes or results from one method to the next. Any later call overwrites it. */
    private final int[] scratch = new int[LookupBatch.SIZE];

    private int[] stack = new int[4 * LookupBatch.SIZE];
    private int top;
    private long solved;

    StepRecursion(NodeStore store, WindowKernels kernels, StepThreads stepThreads, int worker) {
        branches = store.branches();
        batch = new LookupBatch(store);
        leafStepper = new LeafStepper(store, batch, kernels);
        this.stepThreads = stepThreads;
        this.worker = worker;
    }

    /** Computes the result of a root. */
    int solve(int root, int level, StepPlan plan) {
        scratch[0] = root;
        findResults(push(1), 1, level, Extent.PARTIAL, plan);
        top = 0;
        return scratch[0];
    }

    /** Computes subproblems that another thread has claimed and handed over. */
    void help(StepThreads.Task task, StepPlan plan) {
        int size = task.subproblems().length;
        System.arraycopy(task.subproblems(), 0, scratch, 0, size);
        int at = push(size);
        computeAll(at, size, task.level(), task.extent(), plan);
        top = at;
    }

    /** How many subproblems this thread has computed. */
    long solved() {
        return solved;
    }

    /** Releases this thread's claims after a {@link StepAborted}, and returns the subproblems that were unfinished. */
    int[] abandon() {
        int[] open = Arrays.copyOf(stack, top);
        for (int subproblem : open) {
            if (branches.result(subproblem) == CLAIMED) {
                branches.setResult(subproblem, UNKNOWN);
            }
        }
        top = 0;
        return open;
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
     * Puts the results of some nodes on the stack into {@link #scratch}. It computes those that are unknown, and waits
     * for those that another thread has claimed.
     */
    private void findResults(int at, int size, int level, Extent extent, StepPlan plan) {
        if (extent == Extent.ZERO && level > WINDOW_LEVEL) {
            middles(at, size);
            return;
        }
        int memo = plan.memo(extent, level);
        if (memo != StepPlan.NO_MEMO) {
            replaceWithMemos(at, size, memo);
        }
        if (readResults(at, size)) {
            return;
        }
        int claimed = claimUnknown(at, size);
        int first = push(claimed);
        computeAll(first, claimed, level, extent, plan);
        top = first;
        while (!readResults(at, size)) {
            for (int i = 0; i < size; i++) {
                if (branches.result(stack[at + i]) == CLAIMED) {
                    stepThreads.await(worker, stack[at + i], level, plan);
                }
            }
        }
    }

    /** Puts the middle square of each of some nodes on the stack into {@link #scratch}. */
    private void middles(int at, int size) {
        for (int i = 0; i < 4 * size; i++) {
            batch.quarters[i] = branches.get(branches.get(stack[at + (i >> 2)], i & 3), ~i & 3);
        }
        branches.intern(batch, size, scratch, 0);
    }

    private void replaceWithMemos(int at, int size, int memo) {
        for (int i = 0; i < size; i++) {
            int node = stack[at + i];
            batch.put(i, node, 0, node == 0 ? 0 : memo, node == 0 ? 0 : MEMO);
        }
        branches.intern(batch, size, scratch, 0);
        System.arraycopy(scratch, 0, stack, at, size);
    }

    /**
     * Copies the stored results of some subproblems into {@link #scratch}, and returns whether all of them are known.
     */
    private boolean readResults(int at, int size) {
        int min = 0;
        for (int i = 0; i < size; i++) {
            int result = branches.get(stack[at + i], RESULT);
            scratch[i] = result;
            min = Math.min(min, result);
        }
        VarHandle.acquireFence();
        return min > CLAIMED;
    }

    /**
     * Tries to claim each subproblem whose result was unknown. Overwrites {@link #scratch} with those that it claimed,
     * and returns their number.
     */
    private int claimUnknown(int at, int size) {
        int unknown = 0;
        for (int i = 0; i < size; i++) {
            int result = scratch[i];
            scratch[unknown] = stack[at + i];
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

    private void computeAll(int at, int size, int level, Extent extent, StepPlan plan) {
        int end = at + size;
        for (int first = at; first < end; ) {
            end -= stepThreads.share(stack, first, end, level, extent);
            int count = Math.min(LookupBatch.MAX_SUBPROBLEMS, end - first);
            compute(first, count, level, extent, plan);
            first += count;
        }
    }

    /** Computes and stores the results of some subproblems on the stack, which this thread has claimed. */
    private void compute(int at, int size, int level, Extent extent, StepPlan plan) {
        stepThreads.poll();
        boolean memos = plan.memo(extent, level) != StepPlan.NO_MEMO;
        for (int i = 0; i < size; i++) {
            scratch[i] = memos ? branches.get(stack[at + i], 0) : stack[at + i];
        }
        if (level == WINDOW_LEVEL) {
            leafStepper.step(scratch, size, plan.windowDistance(extent), plan.phase());
        } else {
            int savedTop = top;
            nineSquares(size);
            findResults(push(9 * size), 9 * size, level - 1, plan.firstHalf(extent, level), plan);
            quarters(size);
            findResults(push(4 * size), 4 * size, level - 1, plan.secondHalf(extent, level), plan);
            System.arraycopy(scratch, 0, batch.quarters, 0, 4 * size);
            branches.intern(batch, size, scratch, 0);
            // The results are not stored yet, but popping their parts is safe: nothing can abort before they are.
            top = savedTop;
        }
        for (int i = 0; i < size; i++) {
            branches.setResult(stack[at + i], scratch[i]);
        }
        solved += size;
    }

    /**
     * Replaces each of the first nodes in {@link #scratch} with its nine overlapping squares of half the side. The four
     * corner squares of all the nodes come first, and then the five squares between the corners of each.
     */
    private void nineSquares(int size) {
        for (int i = size - 1; i >= 0; i--) {
            int[] chunk = branches.chunk(scratch[i]);
            int at = branches.offset(scratch[i]);
            for (int corner = 0; corner < 4; corner++) {
                scratch[4 * i + corner] = chunk[at + corner];
            }
        }
        branches.prefetchAll(scratch, 4 * size);
        for (int i = 0; i < size; i++) {
            between(i);
        }
        branches.intern(batch, 5 * size, scratch, 4 * size);
    }

    /** Puts the quarters of one node's north, west, middle, east and south squares in the batch. */
    private void between(int i) {
        int[] nw = branches.chunk(scratch[4 * i]);
        int[] ne = branches.chunk(scratch[4 * i + 1]);
        int[] sw = branches.chunk(scratch[4 * i + 2]);
        int[] se = branches.chunk(scratch[4 * i + 3]);
        int a = branches.offset(scratch[4 * i]);
        int b = branches.offset(scratch[4 * i + 1]);
        int c = branches.offset(scratch[4 * i + 2]);
        int d = branches.offset(scratch[4 * i + 3]);
        batch.put(5 * i, nw[a + 1], ne[b], nw[a + 3], ne[b + 2]);
        batch.put(5 * i + 1, nw[a + 2], nw[a + 3], sw[c], sw[c + 1]);
        batch.put(5 * i + 2, nw[a + 3], ne[b + 2], sw[c + 1], se[d]);
        batch.put(5 * i + 3, ne[b + 2], ne[b + 3], se[d], se[d + 1]);
        batch.put(5 * i + 4, sw[c + 1], se[d], sw[c + 3], se[d + 2]);
    }

    /**
     * Replaces the results of the {@link #nineSquares} of each node with the four overlapping squares that they form.
     */
    private void quarters(int size) {
        for (int i = 0; i < size; i++) {
            int at = 4 * size + 5 * i;
            int north = scratch[at];
            int west = scratch[at + 1];
            int middle = scratch[at + 2];
            int east = scratch[at + 3];
            int south = scratch[at + 4];
            batch.put(4 * i, scratch[4 * i], north, west, middle);
            batch.put(4 * i + 1, north, scratch[4 * i + 1], middle, east);
            batch.put(4 * i + 2, west, middle, scratch[4 * i + 2], south);
            batch.put(4 * i + 3, middle, east, south, scratch[4 * i + 3]);
        }
        branches.intern(batch, 4 * size, scratch, 0);
    }
}
