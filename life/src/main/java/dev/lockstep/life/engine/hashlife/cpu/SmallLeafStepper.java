package dev.lockstep.life.engine.hashlife.cpu;

import static dev.lockstep.life.engine.hashlife.cpu.SmallLeaves.SIDE;
import static dev.lockstep.life.kernel.cpu.CellLookup.PITCH;

import dev.lockstep.life.kernel.cpu.CellLookup;
import java.util.List;

/** The base case for {@link SmallLeaves}. Four of them make a window whose rows are each one lookup of eight cells. */
final class SmallLeafStepper implements BaseCase {
    private final BranchTable branches;
    private final LeafTable leaves;
    private final LookupBatch batch;
    private final List<CellLookup> byPhase;

    /** The window in even and in odd generations. */
    private final long[][] copies = new long[2][2 * SIDE * PITCH];

    SmallLeafStepper(NodeStore store, LookupBatch batch, List<CellLookup> byPhase) {
        branches = store.branches();
        leaves = store.leaves();
        this.batch = batch;
        this.byPhase = byPhase;
    }

    private static int index(int row) {
        return row * PITCH + 1;
    }

    @Override
    public void step(int[] nodes, int size, int generations, int phase) {
        CellLookup first = byPhase.get(phase);
        CellLookup second = byPhase.get((phase + 1) % byPhase.size());
        int[] quarters = batch.quarters;
        for (int i = 0; i < 4 * size; i++) {
            quarters[i] = -branches.get(nodes[i >> 2], i & 3);
        }
        leaves.prefetchAll(quarters, 4 * size);
        for (int i = 0; i < size; i++) {
            fill(0, quarters[4 * i], quarters[4 * i + 1]);
            fill(SIDE, quarters[4 * i + 2], quarters[4 * i + 3]);
            for (int done = 0; done < generations; done++) {
                int skipped = SIDE / 2 - generations + done + 1;
                stepOnce(done == 0 ? first : second, copies[done & 1], copies[~done & 1], skipped);
            }
            copyMiddle(copies[generations & 1], i * SIDE);
        }
        leaves.intern(batch, size, nodes);
    }

    /** Copies two leaves that lie side by side into the window, from its row {@code top} on. */
    private void fill(int top, int west, int east) {
        int[] westRows = leaves.chunkOf(west);
        int[] eastRows = leaves.chunkOf(east);
        int westAt = leaves.offsetOf(west);
        int eastAt = leaves.offsetOf(east);
        for (int row = 0; row < SIDE; row++) {
            copies[0][index(top + row)] = LeafTable.join(westRows[westAt + row], eastRows[eastAt + row]);
        }
    }

    /** Steps all the rows but those at the top and the bottom that can no longer affect the result. */
    private static void stepOnce(CellLookup lookup, long[] from, long[] to, int skipped) {
        for (int row = skipped; row != 2 * SIDE - skipped; row++) {
            to[index(row)] = lookup.next(from, index(row));
        }
    }

    private void copyMiddle(long[] cells, int into) {
        for (int row = 0; row < SIDE; row++) {
            batch.rows[into + row] = (int) (cells[index(SIDE / 2 + row)] >>> (SIDE / 2 * Byte.SIZE));
        }
    }
}
