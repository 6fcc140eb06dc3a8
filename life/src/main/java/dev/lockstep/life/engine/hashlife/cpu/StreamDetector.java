package dev.lockstep.life.engine.hashlife.cpu;

import static dev.lockstep.life.engine.hashlife.cpu.LeafStepper.WINDOW_LEVEL;
import static dev.lockstep.life.engine.hashlife.cpu.LeafTable.SIDE;

import dev.lockstep.life.kernel.cpu.WindowKernels;
import dev.lockstep.life.kernel.cpu.Windows;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Guesses from a few of a node's leaves whether it holds nothing but spaceships that fly both ways along one axis. */
final class StreamDetector {
    private final BranchTable branches;
    private final MotionWindows windows;
    private final SplittableRandom random = new SplittableRandom(1);
    private final int[] shipRows = new int[SIDE];
    private final int[] otherRows = new int[SIDE];

    StreamDetector(NodeStore store, WindowKernels kernels) {
        branches = store.branches();
        windows = new MotionWindows(store.leaves(), kernels);
    }

    /** Returns the axis of the opposed streams in a node that is not empty, or null if it seems to hold anything else. */
    @Nullable
    Velocity axisOf(int node, int level) {
        int count = 0;
        for (int i = 0; i < 2 * Windows.COUNT && count < Windows.COUNT; i++) {
            count += fillAroundRandomLeaf(count, node, level) ? 1 : 0;
        }
        windows.step(count);
        for (Velocity axis : Velocity.AXES) {
            if (fliesBothWays(count, axis)) {
                return axis;
            }
        }
        return null;
    }

    private boolean fliesBothWays(int count, Velocity axis) {
        boolean forward = false;
        boolean backward = false;
        for (int window = 0; window < count; window++) {
            forward |= windows.findShips(window, axis, shipRows);
            backward |= windows.findShips(window, axis.opposite(), otherRows);
            for (int row = 0; row < SIDE; row++) {
                if ((shipRows[row] | otherRows[row]) != windows.middleRow(window, row)) {
                    return false;
                }
            }
        }
        return forward && backward;
    }

    /**
     * Walks down from a node, each time into a random quarter that is not empty, and fills a window with the leaf that
     * it reaches in the middle. Returns false if that leaf is at the node's edge, where its surroundings are unknown.
     */
    private boolean fillAroundRandomLeaf(int window, int node, int nodeLevel) {
        int[] around = new int[9];
        around[4] = node;
        int quartersInAll = 3;
        int quartersInAny = 0;
        for (int level = nodeLevel; level >= WINDOW_LEVEL; level--) {
            int quarter;
            do {
                quarter = random.nextInt(4);
            } while (branches.get(around[4], quarter) == 0);
            quartersInAll &= quarter;
            quartersInAny |= quarter;
            int[] below = new int[9];
            for (int i = 0; i < 9; i++) {
                // The nine nodes have 6×6 quarters, and this is one's position among them.
                int x = 1 + quarter % 2 + i % 3;
                int y = 1 + quarter / 2 + i / 3;
                below[i] = branches.get(around[y / 2 * 3 + x / 2], y % 2 * 2 + x % 2);
            }
            around = below;
        }
        // A leaf is at an edge if the walk always went the same way along one of the axes.
        if (quartersInAll != 0 || quartersInAny != 3) {
            return false;
        }
        windows.fill(window, around, 3, SIDE / 2, SIDE / 2);
        return true;
    }
}
