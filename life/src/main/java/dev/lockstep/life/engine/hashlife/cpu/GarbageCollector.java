package dev.lockstep.life.engine.hashlife.cpu;

import static dev.lockstep.life.engine.hashlife.cpu.BranchTable.MEMO;
import static dev.lockstep.life.engine.hashlife.cpu.BranchTable.RESULT;
import static dev.lockstep.life.engine.hashlife.cpu.BranchTable.UNKNOWN;

import dev.lockstep.runtime.host.Workers;
import java.util.Arrays;

/**
 * One mark-and-compact garbage collection of a {@link NodeStore}. It runs on the store's threads, and nothing else may
 * use the store meanwhile.
 *
 * <p>The pattern must survive. So must the unfinished subproblems of an aborted attempt, with the results that they
 * have, or the next attempt might never get further. Other results survive only if that leaves enough room to work in.
 */
final class GarbageCollector {
    /** All the results of live nodes are kept if the store is then no fuller than this. */
    private static final double MAX_OCCUPANCY_WITH_RESULTS = 0.6;

    /** How many nodes a thread visits before the work that is left is divided up again. */
    private static final int NODES_PER_ROUND = 1 << 16;

    /** How many nodes are loaded together. */
    private static final int BATCH = 64;

    private final BranchTable branches;
    private final LeafTable leaves;
    private final MarkBits liveBranches;
    private final MarkBits liveLeaves;
    private final Workers workers;

    /** The share of the memory that is marked, or of a full index if that share is larger. */
    private final double occupancy;

    private GarbageCollector(NodeStore store, int root, int[] subproblems, boolean withAllResults) {
        branches = store.branches();
        leaves = store.leaves();
        liveBranches = new MarkBits(branches.count());
        liveLeaves = new MarkBits(leaves.count());
        workers = store.workers();
        var roots = new Marker(withAllResults);
        roots.mark(root);
        for (int subproblem : subproblems) {
            roots.mark(subproblem);
            roots.mark(branches.get(subproblem, RESULT));
        }
        trace(roots.unvisited(), withAllResults);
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

    /**
     * Marks all that can be reached from some marked branches. In each round the threads divide up the branches that
     * are marked but not yet visited, and each follows its own share for a while.
     */
    private void trace(int[] roots, boolean withResults) {
        Workers threads = branches.worthUsing(workers);
        for (int[] left = roots; left.length > 0; ) {
            int[] round = left;
            int[][] rest = new int[Math.min(round.length, threads.threads())][];
            threads.forEach(rest.length, (_, share) -> {
                var marker = new Marker(withResults);
                for (int i = share; i < round.length; i += rest.length) {
                    marker.push(round[i]);
                }
                // A round with too few branches for all the threads is kept short.
                marker.visit(rest.length < threads.threads() ? BATCH : NODES_PER_ROUND);
                rest[share] = marker.unvisited();
            });
            left = Arrays.stream(rest).flatMapToInt(Arrays::stream).toArray();
        }
    }

    /** One thread's stack of the branches that are marked, but whose quarters may not be. */
    private final class Marker {
        private final boolean withResults;
        private final int[] fields = new int[BATCH * BranchTable.INTS];
        private int[] stack = new int[BATCH * BranchTable.INTS];
        private int top;

        Marker(boolean withResults) {
            this.withResults = withResults;
        }

        void mark(int node) {
            if (node > 0 && liveBranches.add(node)) {
                push(node);
            } else if (node < 0 && node > MEMO) {
                liveLeaves.add(-node);
            }
        }

        void push(int branch) {
            if (top == stack.length) {
                stack = Arrays.copyOf(stack, 2 * top);
            }
            stack[top++] = branch;
        }

        int[] unvisited() {
            return Arrays.copyOf(stack, top);
        }

        /** Visits branches until none is left, or until it has visited about this many. */
        void visit(int limit) {
            for (int visited = 0; top > 0 && visited < limit; ) {
                int size = Math.min(top, BATCH);
                visitBatch(size);
                visited += size;
            }
        }

        private void visitBatch(int size) {
            for (int i = 0; i < size; i++) {
                int node = stack[--top];
                for (int field = 0; field < BranchTable.INTS; field++) {
                    fields[i * BranchTable.INTS + field] = branches.get(node, field);
                }
            }
            for (int at = 0; at < size * BranchTable.INTS; at += BranchTable.INTS) {
                for (int field = 0; field < BranchTable.nodeFields(fields[at + 3]); field++) {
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
        branches.compact(liveBranches, this::renumberFields, workers);
        leaves.compact(liveLeaves, _ -> {}, workers);
    }

    private void renumberFields(int node) {
        int[] chunk = branches.chunk(node);
        int at = branches.offset(node);
        int nodes = BranchTable.nodeFields(chunk[at + 3]);
        for (int field = 0; field < nodes; field++) {
            chunk[at + field] = renumbered(chunk[at + field]);
        }
        chunk[at + RESULT] = survives(chunk[at + RESULT]) ? renumbered(chunk[at + RESULT]) : UNKNOWN;
    }

    private boolean survives(int result) {
        return result >= 0 ? liveBranches.has(result) : result > MEMO && liveLeaves.has(-result);
    }

    int renumbered(int node) {
        return node >= 0 ? liveBranches.rank(node) : -liveLeaves.rank(-node);
    }
}
