package dev.lockstep.life.engine;

import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Leaf;
import dev.lockstep.life.cells.Node;
import dev.lockstep.life.engine.dense.BitRows;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.random.Philox;
import dev.lockstep.runtime.host.HostMemory;
import dev.lockstep.runtime.host.Workers;
import java.math.BigInteger;

/** Generates the soup that {@link InitialState.Random} defines on the CPU, 32 cells at a time. */
public final class SoupFiller {
    private static final int ROWS_PER_TASK = 256;

    private SoupFiller() {}

    /** Returns a job's first cells as a quadtree, for an engine that has no board to fill. */
    public static Cells firstCells(Job job) {
        return switch (job.start()) {
            case InitialState.Given(Cells cells) -> cells;
            case InitialState.Random random -> asTree(random, job.workers());
        };
    }

    private static Cells asTree(InitialState.Random start, Workers workers) {
        int width = start.soup().width();
        int height = start.soup().height();
        int columns = Math.ceilDiv(width, Leaf.SIDE);
        int rows = Math.ceilDiv(height, Leaf.SIDE);
        HostMemory.requireHeap("a " + width + "x" + height + " soup", (long) columns * rows * Leaf.BYTES_PER_PLANE);
        Node[] leaves = new Node[Math.multiplyExact(columns, rows)];
        workers.forEach(leaves.length, (_, index) -> {
            int left = index % columns * Leaf.SIDE;
            int top = index / columns * Leaf.SIDE;
            int[] digits = new int[4];
            long[] words = new long[Leaf.SIDE];
            for (int y = 0; y < Math.min(Leaf.SIDE, height - top); y++) {
                for (int x = 0; x < Math.min(Leaf.SIDE, width - left); x += Integer.SIZE) {
                    words[y] |= cells(start, left + x, top + y, digits) << x;
                }
            }
            leaves[index] = Leaf.of(words);
        });
        return Cells.ofLeaves(leaves, columns)
                .translate(BigInteger.valueOf(start.left()), BigInteger.valueOf(start.top()));
    }

    /** Writes a soup onto an empty board. */
    public static void fill(BitRows board, Topology grid, InitialState.Random start, Workers workers) {
        int width = start.soup().width();
        int height = start.soup().height();
        int left = start.left() - grid.left();
        int top = start.top() - grid.top();
        workers.forEach(Math.ceilDiv(height, ROWS_PER_TASK), (_, task) -> {
            int[] digits = new int[4];
            for (int y = task * ROWS_PER_TASK; y < Math.min(height, (task + 1) * ROWS_PER_TASK); y++) {
                for (int x = 0; x < width; x += Integer.SIZE) {
                    board.or(top + y, 0, left + x, cells(start, x, y, digits));
                }
            }
        });
    }

    /**
     * Returns 32 cells of the soup from (x, y) rightwards, where x is a multiple of 32. Cells past its width are dead.
     */
    private static long cells(InitialState.Random start, int x, int y, int[] digits) {
        int drawn = draw(start.soup().seed(), start.threshold(), x / Integer.SIZE, y, digits);
        return Integer.toUnsignedLong(drawn)
                & (-1L >>> -Math.min(Integer.SIZE, start.soup().width() - x));
    }

    /** Compares 32 random numbers with the threshold, from the top digit down, and stops once all are decided. */
    private static int draw(long seed, long threshold, int group, int y, int[] digits) {
        if (threshold >> Integer.SIZE != 0) {
            return -1;
        }
        int below = 0;
        int equal = -1;
        int rest = (int) threshold;
        for (int block = 0; rest != 0 && equal != 0; block++) {
            Philox.generate(seed, group, y, block, 0, digits);
            for (int digit : digits) {
                int wanted = rest >> 31;
                below |= equal & wanted & ~digit;
                equal &= ~(wanted ^ digit);
                rest <<= 1;
            }
        }
        return below;
    }
}
