package dev.lockstep.life.engine.hashlife.cpu;

import static dev.lockstep.life.engine.hashlife.cpu.LeafTable.SIDE;

import dev.lockstep.life.engine.hashlife.StepPlan;
import dev.lockstep.life.kernel.cpu.WindowKernels;
import dev.lockstep.life.kernel.cpu.Windows;
import java.util.Arrays;

/** The base case for leaves of bit planes. It steps four of them as a window, with the rule's kernel. */
final class LeafStepper implements BaseCase {
    /** The level of a node whose quarters are leaves. */
    static final int WINDOW_LEVEL = LeafTable.LEVEL + 1;

    private final BranchTable branches;
    private final LeafTable leaves;
    private final LookupBatch batch;
    private final Windows windows;
    private final int planes;
    private final int range;
    private final int[] heights = new int[Windows.COUNT];

    LeafStepper(NodeStore store, LookupBatch batch, WindowKernels kernels) {
        branches = store.branches();
        leaves = store.leaves();
        this.batch = batch;
        windows = new Windows(kernels);
        planes = leaves.ints / SIDE;
        range = kernels.range();
    }

    @Override
    public void step(int[] nodes, int size, int distance, int phase) {
        int generations = distance / StepPlan.speed(range);
        int reach = generations * range;
        int[] quarters = batch.quarters;
        for (int i = 0; i < size; i++) {
            int[] chunk = branches.chunk(nodes[i]);
            int at = branches.offset(nodes[i]);
            for (int quarter = 0; quarter < 4; quarter++) {
                quarters[4 * i + quarter] = -chunk[at + quarter];
            }
        }
        leaves.prefetchAll(quarters, 4 * size);
        // This many rows at the top and the bottom are too far away to affect the middle.
        int skipped = SIDE / 2 - reach;
        Arrays.fill(heights, 2 * (SIDE - skipped));
        for (int first = 0; first < size; first += Windows.COUNT) {
            int count = Math.min(Windows.COUNT, size - first);
            for (int window = 0; window < count; window++) {
                int at = 4 * (first + window);
                fill(window, 0, quarters[at], quarters[at + 1], skipped, SIDE);
                fill(window, SIDE - skipped, quarters[at + 2], quarters[at + 3], 0, SIDE - skipped);
            }
            windows.step(count, heights, 0, generations, phase);
            for (int window = 0; window < count; window++) {
                copyMiddle(window, reach, (first + window) * leaves.ints);
            }
        }
        leaves.intern(batch, size, nodes);
    }

    /** Copies some rows of two leaves that lie side by side into a window, from its row {@code top} on. */
    private void fill(int window, int top, int west, int east, int from, int to) {
        long[] words = windows.words();
        int[] westRows = leaves.chunkOf(west);
        int[] eastRows = leaves.chunkOf(east);
        for (int plane = 0; plane < planes; plane++) {
            int westAt = leaves.offsetOf(west) + plane * SIDE;
            int eastAt = leaves.offsetOf(east) + plane * SIDE;
            int at = Windows.index(window, top - from, plane);
            for (int row = from; row < to; row++) {
                words[at + row * Windows.PITCH] = LeafTable.join(westRows[westAt + row], eastRows[eastAt + row]);
            }
        }
    }

    private void copyMiddle(int window, int top, int into) {
        long[] words = windows.words();
        for (int plane = 0; plane < planes; plane++) {
            int at = Windows.index(window, top, plane);
            for (int row = 0; row < SIDE; row++) {
                batch.rows[into + plane * SIDE + row] = (int) (words[at + row * Windows.PITCH] >>> (SIDE / 2));
            }
        }
    }
}
