package dev.lockstep.life.engine.hashlife.cpu;

import static dev.lockstep.life.engine.hashlife.cpu.BranchTable.MEMO;
import static dev.lockstep.life.engine.hashlife.cpu.BranchTable.RESULT;
import static dev.lockstep.life.engine.hashlife.cpu.BranchTable.UNKNOWN;

import java.util.Arrays;

/**
 * One mark-and-compact garbage collection of a {@link NodeStore}. No other thread may use the store meanwhile.
 *
 * <p>The pattern must survive. So must the unfinished subproblems of an aborted attempt, with the results that they
 * have, or the next attempt might never get further. Other results survive only if that leaves enough room to work in.
 */
final class GarbageCollector {
    /** All the results of live nodes are kept if the store is then no fuller than this. */
    private static final double MAX_OCCUPANCY_WITH_RESULTS = 0.6;

    private final BranchTable branches;
    private final LeafTable leaves;
    private final MarkBits liveBranches;
    private final MarkBits liveLeaves;
    private int[] queue = new int[1024];
    private int queued;

    /** The share of the memory that is marked, or of a full index if that share is larger. */
    private final double occupancy;

    private GarbageCollector(NodeStore store, int root, int[] subproblems, boolean withAllResults) {
        branches = store.branches();
        leaves = store.leaves();
        liveBranches = new MarkBits(branches.count());
        liveLeaves = new MarkBits(leaves.count());
        mark(root);
        for (int subproblem : subproblems) {
            mark(subproblem);
            mark(branches.get(subproblem, RESULT));
        }
        trace(withAllResults);
        int keptBranches = liveBranches.count();
        int keptLeaves = liveLeaves.count();
        long kept = branches.bytesFor(keptBranches) + leaves.bytesFor(keptLeaves);
        long made = branches.bytesFor(branches.count()) + leaves.bytesFor(leaves.count());
        occupancy = Math.max(
                (double) kept / made, Math.max(shareOfIndex(branches, keptBranches), shareOfIndex(leaves, keptLeaves)));
    }

    /** Marks the nodes that will survive. Nothing changes until {@link #sweep}. */
    static GarbageCollector mark(NodeStore store, int root, int[] subproblems) {
        var withResults = new GarbageCollector(store, root, subproblems, true);
        return withResults.occupancy <= MAX_OCCUPANCY_WITH_RESULTS
                ? withResults
                : new GarbageCollector(store, root, subproblems, false);
    }

    private static double shareOfIndex(RecordTable table, int kept) {
        return table.indexIsFull() ? (double) kept / table.count() : 0;
    }

    /** How full the store will be after the sweep, from 0 to 1. */
    double occupancy() {
        return occupancy;
    }

    private void mark(int node) {
        if (node > 0 && liveBranches.add(node)) {
            if (queued == queue.length) {
                queue = Arrays.copyOf(queue, 2 * queued);
            }
            queue[queued++] = node;
        } else if (node < 0 && node > MEMO) {
            liveLeaves.add(-node);
        }
    }

    private void trace(boolean withResults) {
        int[] fields = new int[LookupBatch.MAX_SUBPROBLEMS * BranchTable.INTS];
        while (queued > 0) {
            int size = Math.min(queued, LookupBatch.MAX_SUBPROBLEMS);
            for (int i = 0; i < size; i++) {
                int node = queue[--queued];
                for (int field = 0; field < BranchTable.INTS; field++) {
                    fields[i * BranchTable.INTS + field] = branches.get(node, field);
                }
            }
            for (int at = 0; at < size * BranchTable.INTS; at += BranchTable.INTS) {
                for (int field = 0; field < (fields[at + 3] == MEMO ? 1 : 4); field++) {
                    mark(fields[at + field]);
                }
                mark(withResults ? fields[at + RESULT] : 0);
            }
        }
    }

    /**
     * Frees what is not marked, and moves the rest together. Node numbers held elsewhere must then be
     * {@link #renumbered}.
     */
    void sweep() {
        branches.compact(liveBranches);
        leaves.compact(liveLeaves);
        for (int node = 1; node < branches.count(); node++) {
            int[] chunk = branches.chunk(node);
            int at = branches.offset(node);
            int quarters = chunk[at + 3] == MEMO ? 1 : 4;
            for (int field = 0; field < quarters; field++) {
                chunk[at + field] = renumbered(chunk[at + field]);
            }
            chunk[at + RESULT] = survives(chunk[at + RESULT]) ? renumbered(chunk[at + RESULT]) : UNKNOWN;
        }
        branches.reindexAll();
        leaves.reindexAll();
    }

    private boolean survives(int result) {
        return result >= 0 ? liveBranches.has(result) : result > MEMO && liveLeaves.has(-result);
    }

    int renumbered(int node) {
        return node >= 0 ? liveBranches.rank(node) : -liveLeaves.rank(-node);
    }
}
