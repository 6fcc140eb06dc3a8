package dev.lockstep.life.engine.hashlife.cpu;

import static dev.lockstep.life.engine.hashlife.cpu.LeafStepper.WINDOW_LEVEL;

import dev.lockstep.life.engine.hashlife.StepPlan;
import dev.lockstep.life.engine.hashlife.StepPlan.Extent;
import dev.lockstep.life.kernel.cpu.WindowKernels;
import java.util.Arrays;
import java.util.List;

/**
 * One thread's part of a step that keeps opposed streams of spaceships apart. The idea is that of Adam P. Goucher's
 * StreamLife.
 *
 * <p>Where two streams pass each other, each piece of one meets each piece of the other in some node, so plain HashLife
 * finds nothing that recurs. Here a square is instead a <em>pair</em> of nodes, which have no cell in common and are
 * laid on top of each other. The <em>backward</em> node has the spaceships that fly one way, and the <em>forward</em>
 * node has everything else. A pair is stored as a memo of its two nodes, and its result is another pair, which is found
 * in one of three ways:
 *
 * <ul>
 *   <li>If the two nodes are streams that never meet, each is just moved.
 *   <li>Otherwise a large pair is stepped as in HashLife, from thirteen pairs of the level below.
 *   <li>A small pair is merged into one node and stepped by plain HashLife, and {@link ShipSorter} divides the result.
 * </ul>
 *
 * <p>The last two are exact however the cells are divided. The first is used only when {@link LaneRecursion} has shown
 * that each node, stepped alone, keeps moving and stays on certain lanes, and when no 3×3 square can touch a lane of
 * both. Suppose that at some generation the cells that the square determines are those of the two nodes, each stepped
 * alone, as is true at generation 0. A cell that is determined at the next generation has only determined neighbours,
 * so it sees the cells of at most one node, and takes the state that it has in that one. In the other it sees empty
 * space, and stays empty. So the same holds at the next generation, and in the end for the result.
 *
 * <p>That needs a rule of range 1 with one phase, and nothing more. It may have any number of states.
 */
final class PairRecursion {
    private static final Operation MERGE = new Operation.Merge();

    private final StepRecursion recursion;
    private final BranchTable branches;
    private final LeafTable leaves;
    private final LookupBatch batch;
    private final Squares squares;
    private final LaneRecursion lanes;
    private final ShipSorter sorter;
    private final StreamMover mover;
    private final StepPlan plan;
    private final List<Velocity> axes;
    private final int pairId;

    PairRecursion(
            StepRecursion recursion,
            NodeStore store,
            LookupBatch batch,
            WindowKernels kernels,
            StepPlan plan,
            List<Velocity> axes) {
        this.recursion = recursion;
        branches = store.branches();
        leaves = store.leaves();
        this.batch = batch;
        squares = new Squares(branches, batch);
        var windows = new MotionWindows(leaves, kernels);
        lanes = new LaneRecursion(recursion, store, batch, windows);
        sorter = new ShipSorter(store, batch, windows, axes);
        mover = new StreamMover(branches, squares);
        this.plan = plan;
        this.axes = axes;
        pairId = StreamMemoIds.pair(axes);
    }

    /**
     * Computes the result of a root, whose level is at least {@link ShipSorter#LEVEL}. All its cells start in the
     * forward node, and are sorted in the first generations.
     */
    int solve(int root, int level) {
        int[] forward = {root};
        int[] backward = {0};
        advance(forward, backward, 1, level, Extent.PARTIAL);
        return merged(forward, backward, level - 1)[0];
    }

    /** Computes the results of claimed subproblems of any operation but a plain step. */
    int[] compute(int[] subproblems, int level, Operation operation) {
        if (operation instanceof Operation.PairStep(Extent extent)) {
            return step(subproblems, level, extent);
        }
        return operation instanceof Operation.FindLanes(Velocity velocity)
                ? lanes.compute(subproblems, level, velocity)
                : merge(subproblems, level);
    }

    /** Replaces the nodes of the first pairs with those of their results. */
    private void advance(int[] forward, int[] backward, int size, int level, Extent extent) {
        if (extent == Extent.ZERO) {
            squares.middles(forward, size);
            squares.middles(backward, size);
            return;
        }
        int[] subproblems = squares.memos(forward, backward, size, pairId);
        int memo = plan.memo(extent, level);
        if (memo != StepPlan.NO_MEMO) {
            squares.memos(subproblems, size, memo);
        }
        int[] results = recursion.results(subproblems, level, new Operation.PairStep(extent));
        branches.prefetchAll(results, size);
        for (int i = 0; i < size; i++) {
            forward[i] = branches.get(results[i], 0);
            backward[i] = branches.get(results[i], 1);
        }
    }

    private int[] step(int[] subproblems, int level, Extent extent) {
        int size = subproblems.length;
        int[] pairs = plan.memo(extent, level) == StepPlan.NO_MEMO ? subproblems : squares.fields(subproblems, 0);
        int[] forward = squares.fields(pairs, 0);
        int[] backward = squares.fields(pairs, 1);
        return level == ShipSorter.LEVEL
                ? stepMerged(merged(forward, backward, level), extent)
                : stepLarge(forward, backward, size, level, extent);
    }

    private int[] stepMerged(int[] nodes, Extent extent) {
        int[] forward = recursion.advance(nodes, ShipSorter.LEVEL, extent);
        int[] backward = new int[nodes.length];
        // Any other extent comes only at the end of a step, when the pair is about to be merged.
        for (int i = 0; i < nodes.length && extent == Extent.FULL; i++) {
            sorter.sort(nodes[i], forward, backward, i);
        }
        return squares.memos(forward, backward, nodes.length, pairId);
    }

    private int[] stepLarge(int[] forward, int[] backward, int size, int level, Extent extent) {
        // A pair that has been moved is replaced by an empty one, so that the recursion passes over it.
        int[] movedForward = new int[size];
        int[] movedBackward = new int[size];
        if (extent == Extent.FULL && level <= LaneRecursion.MAX_LEVEL) {
            for (Velocity axis : axes) {
                boolean[] apart = lanes.neverMeet(forward, backward, level, axis);
                for (int i = 0; i < size; i++) {
                    if (apart[i] && forward[i] != 0 && backward[i] != 0) {
                        recursion.log().addSeparated();
                    }
                }
                mover.move(forward, apart, axis, movedForward);
                mover.move(backward, apart, axis.opposite(), movedBackward);
            }
            recursion.log().addComputed(forward, size, level);
        }
        int[] first = Arrays.copyOf(forward, 9 * size);
        int[] second = Arrays.copyOf(backward, 9 * size);
        squares.nine(first, size);
        squares.nine(second, size);
        advance(first, second, 9 * size, level - 1, plan.firstHalf(extent, level));
        squares.four(first, size);
        squares.four(second, size);
        advance(first, second, 4 * size, level - 1, plan.secondHalf(extent, level));
        squares.join(first, size);
        squares.join(second, size);
        // Each pair was either stepped or moved, and the other result is 0.
        for (int i = 0; i < size; i++) {
            first[i] |= movedForward[i];
            second[i] |= movedBackward[i];
        }
        return squares.memos(first, second, size, pairId);
    }

    /** Returns the two nodes of each pair laid on top of each other. */
    private int[] merged(int[] forward, int[] backward, int level) {
        int size = forward.length;
        // Only the pairs in which neither node is empty need any work.
        int[] first = new int[size];
        int[] second = new int[size];
        for (int i = 0; i < size; i++) {
            if (forward[i] != 0 && backward[i] != 0) {
                first[i] = forward[i];
                second[i] = backward[i];
            }
        }
        int[] results = level < WINDOW_LEVEL
                ? mergedLeaves(first, second)
                : recursion.results(squares.memos(first, second, size, StreamMemoIds.MERGE), level, MERGE);
        for (int i = 0; i < size; i++) {
            if (first[i] == 0) {
                results[i] = forward[i] | backward[i];
            }
        }
        return results;
    }

    private int[] merge(int[] memos, int level) {
        int size = memos.length;
        int[] forward = Arrays.copyOf(squares.fields(memos, 0), 4 * size);
        int[] backward = Arrays.copyOf(squares.fields(memos, 1), 4 * size);
        squares.corners(forward, size);
        squares.corners(backward, size);
        int[] quarters = merged(forward, backward, level - 1);
        squares.join(quarters, size);
        return quarters;
    }

    private int[] mergedLeaves(int[] first, int[] second) {
        int[] results = new int[first.length];
        int[] made = new int[1];
        for (int i = 0; i < first.length; i++) {
            if (first[i] != 0) {
                int[] one = leaves.chunkOf(-first[i]);
                int[] other = leaves.chunkOf(-second[i]);
                int oneAt = leaves.offsetOf(-first[i]);
                int otherAt = leaves.offsetOf(-second[i]);
                for (int row = 0; row < leaves.ints; row++) {
                    batch.rows[row] = one[oneAt + row] | other[otherAt + row];
                }
                leaves.intern(batch, 1, made);
                results[i] = made[0];
            }
        }
        return results;
    }
}
