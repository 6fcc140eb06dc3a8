package dev.lockstep.life.engine.hashlife.cpu;

import static dev.lockstep.life.engine.hashlife.cpu.LeafStepper.WINDOW_LEVEL;

import dev.lockstep.life.kernel.cpu.Windows;
import java.util.Arrays;

/**
 * Finds out whether nodes are streams, and which lanes they use, for one thread.
 *
 * <p>Under a rule of range 1, a node determines a cell at generation t if the cell has at least t others between it and
 * each side of the node. Write X(t, c) for the state of such a cell c. The node is a <em>stream</em> that moves by v in
 * each {@linkplain Velocity#PERIOD period} P if X(P, c) = X(0, c − v) for each cell that it determines at generation P.
 *
 * <p>A stream keeps moving: X(t + P, c) = X(t, c − v) for each cell that it determines at generation t + P. This is
 * because X(t + P, c) follows from the cells within t of c at generation P. All of those are determined, so they equal
 * the cells within t of c − v at generation 0, from which X(t, c − v) follows by the same rule. As c − v lies on the
 * same lane as c, a determined cell is always empty unless the stream used its lane in the first P generations.
 *
 * <p>A node's nine squares overlap by at least 32 cells, which is more than 2P. So whatever a node determines up to
 * generation P, one of its squares does. Hence a node is a stream if all nine are, and uses the lanes that they use.
 * Windows are simply stepped, so nothing is assumed about which spaceships the rule has, or how wide they are.
 */
final class LaneRecursion {
    /** The highest level whose lanes, and the differences between them, fit an {@code int}. */
    static final int MAX_LEVEL = 29;

    // The positions of a node's nine squares, in quarters of its side, in the order of Squares.nine.
    private static final int[] SQUARE_X = {0, 2, 0, 2, 1, 0, 1, 2, 1};
    private static final int[] SQUARE_Y = {0, 0, 2, 2, 0, 1, 1, 1, 2};

    private final StepRecursion recursion;
    private final BranchTable branches;
    private final LeafTable leaves;
    private final LookupBatch batch;
    private final Squares squares;
    private final MotionWindows windows;
    private final Lanes lanes;

    LaneRecursion(StepRecursion recursion, NodeStore store, LookupBatch batch, MotionWindows windows) {
        this.recursion = recursion;
        branches = store.branches();
        leaves = store.leaves();
        this.batch = batch;
        squares = new Squares(branches, batch);
        this.windows = windows;
        lanes = new Lanes(leaves);
    }

    /**
     * Returns, for each pair of nodes, whether they are streams that move in opposite directions and never meet. The
     * reason why this test is enough is given in {@link PairRecursion}.
     */
    boolean[] neverMeet(int[] forward, int[] backward, int level, Velocity axis) {
        int[] backwardLanes = find(backward, level, axis.opposite());
        int[] worthTesting = new int[forward.length];
        for (int i = 0; i < forward.length; i++) {
            worthTesting[i] = lanes.isStream(backwardLanes[i]) ? forward[i] : 0;
        }
        int[] forwardLanes = find(worthTesting, level, axis);
        boolean[] apart = new boolean[forward.length];
        for (int i = 0; i < apart.length; i++) {
            apart[i] = lanes.areApart(forwardLanes[i], backwardLanes[i], axis.neighbourhoodLanes());
        }
        return apart;
    }

    /** Returns the stored {@link Lanes} of each node. */
    private int[] find(int[] nodes, int level, Velocity velocity) {
        int[] memos = nodes.clone();
        squares.memos(memos, memos.length, StreamMemoIds.lanes(velocity));
        return recursion.results(memos, level, new Operation.FindLanes(velocity));
    }

    /** Computes the results of claimed memos. */
    int[] compute(int[] memos, int level, Velocity velocity) {
        int size = memos.length;
        int[] nodes = squares.fields(memos, 0);
        if (level == WINDOW_LEVEL) {
            stepWindows(nodes, velocity);
        } else {
            combineSquares(nodes, level, velocity);
        }
        int[] results = new int[size];
        leaves.intern(batch, size, results);
        return results;
    }

    /** Writes the lanes of each window into the batch. */
    private void stepWindows(int[] nodes, Velocity velocity) {
        int[] quarters = new int[4];
        for (int first = 0; first < nodes.length; first += Windows.COUNT) {
            int count = Math.min(Windows.COUNT, nodes.length - first);
            for (int window = 0; window < count; window++) {
                for (int i = 0; i < 4; i++) {
                    quarters[i] = branches.get(nodes[first + window], i);
                }
                windows.fill(window, quarters, 2, 0, 0);
            }
            windows.stepAndTrace(count);
            for (int window = 0; window < count; window++) {
                if (windows.isStream(window, velocity)) {
                    windows.addLanes(window, velocity, lanes);
                } else {
                    lanes.setNotAStream();
                }
                lanes.moveTo(batch.rows, (first + window) * leaves.ints);
            }
        }
    }

    /**
     * Writes the lanes of each larger node into the batch. The corners come first: they exist already, and if one of
     * them is not a stream, the five squares between them need not be made.
     */
    private void combineSquares(int[] nodes, int level, Velocity velocity) {
        int size = nodes.length;
        int[] corners = Arrays.copyOf(nodes, 4 * size);
        squares.corners(corners, size);
        int[] cornerLanes = find(corners, level - 1, velocity);
        int[] nine = Arrays.copyOf(nodes, 9 * size);
        for (int i = 0; i < 4 * size; i++) {
            if (!lanes.isStream(cornerLanes[i])) {
                nine[i / 4] = 0;
            }
        }
        squares.nine(nine, size);
        int[] otherLanes = find(Arrays.copyOfRange(nine, 4 * size, 9 * size), level - 1, velocity);
        for (int i = 0; i < size; i++) {
            for (int square = 0; square < 9; square++) {
                lanes.addAll(
                        square < 4 ? cornerLanes[4 * i + square] : otherLanes[5 * i + square - 4],
                        velocity.lane(SQUARE_X[square], SQUARE_Y[square]) << (level - 2));
            }
            lanes.moveTo(batch.rows, i * leaves.ints);
        }
    }
}
