package dev.lockstep.life.engine.cpu;

import dev.lockstep.life.engine.Start;
import dev.lockstep.life.engine.dense.BitRows;
import dev.lockstep.life.rule.Topology;
import dev.lockstep.random.Philox;
import dev.lockstep.runtime.host.Workers;

/** Draws a soup on an empty board, 32 cells at a time. */
final class SoupFiller {
    private static final int ROWS_FOR_A_TASK = 256;

    private SoupFiller() {}

    static void fill(BitRows board, Topology grid, Start.Random start, Workers workers) {
        int width = start.soup().width();
        int height = start.soup().height();
        int left = start.left() - grid.left();
        int top = start.top() - grid.top();
        long threshold = start.threshold();
        workers.forEach(Math.ceilDiv(height, ROWS_FOR_A_TASK), (_, task) -> {
            int[] digits = new int[4];
            for (int y = task * ROWS_FOR_A_TASK; y < Math.min(height, (task + 1) * ROWS_FOR_A_TASK); y++) {
                for (int x = 0; x < width; x += Integer.SIZE) {
                    int drawn = draw(start.soup().seed(), threshold, x / Integer.SIZE, y, digits);
                    long cells = Integer.toUnsignedLong(drawn) & (-1L >>> -Math.min(Integer.SIZE, width - x));
                    board.or(top + y, 0, left + x, cells);
                }
            }
        });
    }

    /** Compares 32 numbers with the threshold, from the top digit down to where all are decided. */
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
