package dev.lockstep.life.engine.hashlife.cpu;

import static dev.lockstep.life.engine.hashlife.cpu.LeafTable.SIDE;

import dev.lockstep.life.kernel.cpu.Windows;
import java.util.Arrays;
import java.util.List;

/**
 * Divides the result of a full step into the spaceships that move backward and everything else, for one thread.
 *
 * <p>A cell of the result counts as backward if the cell that it would have come from was part of a backward spaceship.
 * That is decided in the node before the step, because there the whole surroundings of the cell are known, so all the
 * nodes that share a spaceship agree about it. This is only a guess, and a wrong one costs time but changes no result.
 */
final class ShipSorter {
    /** The level of the nodes whose results are sorted. */
    static final int LEVEL = 8;

    private static final int LEAVES_PER_ROW = 1 << (LEVEL - LeafTable.LEVEL);
    private static final int RESULT_LEAVES_PER_ROW = LEAVES_PER_ROW / 2;
    private static final int RESULT_LEAVES = RESULT_LEAVES_PER_ROW * RESULT_LEAVES_PER_ROW;
    private static final int PERIODS = (1 << (LEVEL - 2)) / Velocity.PERIOD;

    private static final int[] NO_ROWS = new int[SIDE];

    private final BranchTable branches;
    private final LeafTable leaves;
    private final LookupBatch batch;
    private final Squares squares;
    private final MotionWindows windows;
    private final List<Velocity> axes;

    // The leaves of the node and of its result, row by row.
    private final int[] before = new int[LEAVES_PER_ROW * LEAVES_PER_ROW];
    private final int[] after = new int[RESULT_LEAVES];

    /** The rows of the backward cells in each leaf of the result. */
    private final int[] backwardRows = new int[RESULT_LEAVES * SIDE];

    private final int[] leafOfWindow = new int[Windows.COUNT];
    private final int[] shipRows = new int[SIDE];

    ShipSorter(NodeStore store, LookupBatch batch, MotionWindows windows, List<Velocity> axes) {
        branches = store.branches();
        leaves = store.leaves();
        this.batch = batch;
        squares = new Squares(branches, batch);
        this.windows = windows;
        this.axes = axes;
    }

    /** Moves the backward spaceships of {@code results[i]}, which is the result of a node, to {@code backward[i]}. */
    void sort(int node, int[] results, int[] backward, int i) {
        if (results[i] == 0) {
            return;
        }
        Arrays.fill(before, 0);
        Arrays.fill(after, 0);
        Arrays.fill(backwardRows, 0);
        listLeaves(node, LEAVES_PER_ROW, before, 0, LEAVES_PER_ROW);
        listLeaves(results[i], RESULT_LEAVES_PER_ROW, after, 0, RESULT_LEAVES_PER_ROW);
        boolean any = false;
        for (Velocity axis : axes) {
            any |= findShips(axis.opposite());
        }
        if (any) {
            int[] parts = divide();
            results[i] = parts[0];
            backward[i] = parts[1];
        }
    }

    /** Writes the leaves of a node that is this many leaves wide into a square of leaves, from a position on. */
    private void listLeaves(int node, int width, int[] square, int at, int leavesPerRow) {
        if (width == 2) {
            for (int i = 0; i < 4; i++) {
                square[at + (i >> 1) * leavesPerRow + (i & 1)] = branches.get(node, i);
            }
        } else if (node != 0) {
            int half = width / 2;
            for (int i = 0; i < 4; i++) {
                listLeaves(
                        branches.get(node, i), half, square, at + (i / 2 * leavesPerRow + i % 2) * half, leavesPerRow);
            }
        }
    }

    /** Adds the cells that move at a velocity to {@link #backwardRows}, and returns whether there are any. */
    private boolean findShips(Velocity velocity) {
        boolean any = false;
        int count = 0;
        for (int leaf = 0; leaf < RESULT_LEAVES; leaf++) {
            int x = (leaf % RESULT_LEAVES_PER_ROW + LEAVES_PER_ROW / 4) * SIDE - PERIODS * velocity.dx;
            int y = (leaf / RESULT_LEAVES_PER_ROW + LEAVES_PER_ROW / 4) * SIDE - PERIODS * velocity.dy;
            if (after[leaf] != 0 && overlaps(after[leaf], x, y)) {
                windows.fill(count, before, LEAVES_PER_ROW, x - SIDE / 2, y - SIDE / 2);
                leafOfWindow[count++] = leaf;
            }
            if (count == Windows.COUNT || (count > 0 && leaf == RESULT_LEAVES - 1)) {
                windows.step(count);
                for (int window = 0; window < count; window++) {
                    any |= windows.findShips(window, velocity, shipRows);
                    for (int row = 0; row < SIDE; row++) {
                        backwardRows[leafOfWindow[window] * SIDE + row] |= shipRows[row];
                    }
                }
                count = 0;
            }
        }
        return any;
    }

    /** A quick test on the first plane: whether a leaf has any cell in common with the node's cells from (x, y) on. */
    private boolean overlaps(int leaf, int x, int y) {
        int at = y / SIDE * LEAVES_PER_ROW + x / SIDE;
        int rowsAbove = SIDE - y % SIDE;
        return overlaps(leaf, 0, rowsAbove, at, x % SIDE, y % SIDE)
                || overlaps(leaf, rowsAbove, SIDE - rowsAbove, at + LEAVES_PER_ROW, x % SIDE, 0);
    }

    /** Compares some rows of a leaf with those from (x, y) on in two of the node's leaves, which lie side by side. */
    private boolean overlaps(int leaf, int firstRow, int rows, int westPosition, int x, int y) {
        int west = -before[westPosition];
        int east = -before[westPosition + 1];
        if ((west | east) == 0) {
            return false;
        }
        int[] leafRows = leaves.chunkOf(-leaf);
        int[] westRows = leaves.chunkOf(west);
        int[] eastRows = leaves.chunkOf(east);
        int leafAt = leaves.offsetOf(-leaf) + firstRow;
        int westAt = leaves.offsetOf(west) + y;
        int eastAt = leaves.offsetOf(east) + y;
        int common = 0;
        for (int row = 0; row < rows; row++) {
            common |= leafRows[leafAt + row]
                    & (int) (LeafTable.join(westRows[westAt + row], eastRows[eastAt + row]) >>> x);
        }
        return common != 0;
    }

    /** Returns two nodes: the result without {@link #backwardRows}, and the result within them. */
    private int[] divide() {
        int[] parts = new int[2 * RESULT_LEAVES];
        int[] positions = new int[2 * RESULT_LEAVES];
        int made = 0;
        for (int i = 0; i < RESULT_LEAVES; i++) {
            // The leaves are taken quarter by quarter, which is the order in which they are joined.
            int leaf = (i & 9) | (i & 2) << 1 | (i & 4) >> 1;
            parts[i] = after[leaf];
            if (Arrays.mismatch(backwardRows, leaf * SIDE, (leaf + 1) * SIDE, NO_ROWS, 0, SIDE) >= 0) {
                int[] rows = leaves.chunkOf(-after[leaf]);
                int at = leaves.offsetOf(-after[leaf]);
                for (int row = 0; row < leaves.ints; row++) {
                    int mask = backwardRows[leaf * SIDE + row % SIDE];
                    batch.rows[made * leaves.ints + row] = rows[at + row] & ~mask;
                    batch.rows[(made + 1) * leaves.ints + row] = rows[at + row] & mask;
                }
                positions[made++] = i;
                positions[made++] = RESULT_LEAVES + i;
            }
        }
        int[] numbers = new int[made];
        leaves.intern(batch, made, numbers);
        for (int i = 0; i < made; i++) {
            parts[positions[i]] = numbers[i];
        }
        squares.join(parts, 8);
        squares.join(parts, 2);
        return parts;
    }
}
