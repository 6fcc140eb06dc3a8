package dev.lockstep.life.engine.hashlife.cpu;

import static dev.lockstep.life.engine.hashlife.cpu.BranchTable.NOTE;
import static dev.lockstep.life.engine.hashlife.cpu.BranchTable.RESULT;
import static dev.lockstep.life.engine.hashlife.cpu.BranchTable.UNKNOWN;

import java.util.Arrays;

/**
 * One garbage collection, while no thread is at work. It marks what is to stay, and slides that together.
 *
 * <p>The pattern must stay, and so must the open questions of an attempt with the answers that they have, or the next
 * attempt might never get further. Other results stay as long as that leaves room to work in.
 */
final class GarbageCollector {
    /** The share of a table that may survive with all its results. */
    private static final double GENEROUS = 0.6;

    private final BranchTable branches;
    private final LeafTable leaves;
    private final MarkBits liveBranches;
    private final MarkBits liveLeaves;
    private int[] queue = new int[1024];
    private int queued;

    /** The share of the branches or of the leaves that is marked, whichever is more crowded. */
    private final double crowding;

    private GarbageCollector(NodeStore store, int root, int[] questions, boolean withAllResults) {
        branches = store.branches();
        leaves = store.leaves();
        liveBranches = new MarkBits(branches.count());
        liveLeaves = new MarkBits(leaves.count());
        mark(root);
        for (int question : questions) {
            mark(question);
            mark(branches.get(question, RESULT));
        }
        trace(withAllResults);
        int keptBranches = liveBranches.count();
        int keptLeaves = liveLeaves.count();
        long kept = branches.bytesFor(keptBranches) + leaves.bytesFor(keptLeaves);
        long made = branches.bytesFor(branches.count()) + leaves.bytesFor(leaves.count());
        crowding = Math.max(
                (double) kept / made, Math.max(shareOfIndex(branches, keptBranches), shareOfIndex(leaves, keptLeaves)));
    }

    /** Marks, but changes nothing until {@link #sweep}. */
    static GarbageCollector mark(NodeStore store, int root, int[] questions) {
        var generous = new GarbageCollector(store, root, questions, true);
        return generous.crowding <= GENEROUS ? generous : new GarbageCollector(store, root, questions, false);
    }

    private static double shareOfIndex(RecordTable table, int kept) {
        return table.indexIsFull() ? (double) kept / table.count() : 0;
    }

    /** How full the store will still be, from 0 to 1. */
    double crowding() {
        return crowding;
    }

    private void mark(int node) {
        if (node > 0 && liveBranches.add(node)) {
            if (queued == queue.length) {
                queue = Arrays.copyOf(queue, 2 * queued);
            }
            queue[queued++] = node;
        } else if (node < 0 && node > NOTE) {
            liveLeaves.add(-node);
        }
    }

    private void trace(boolean withResults) {
        int[] fields = new int[LookupBatch.QUESTIONS * BranchTable.INTS];
        while (queued > 0) {
            int size = Math.min(queued, LookupBatch.QUESTIONS);
            for (int i = 0; i < size; i++) {
                int node = queue[--queued];
                for (int field = 0; field < BranchTable.INTS; field++) {
                    fields[i * BranchTable.INTS + field] = branches.get(node, field);
                }
            }
            for (int at = 0; at < size * BranchTable.INTS; at += BranchTable.INTS) {
                for (int field = 0; field < (fields[at + 3] == NOTE ? 1 : 4); field++) {
                    mark(fields[at + field]);
                }
                mark(withResults ? fields[at + RESULT] : 0);
            }
        }
    }

    /** Frees what is not marked. Every node has a {@link #renumbered} number from then on. */
    void sweep() {
        branches.compact(liveBranches);
        leaves.compact(liveLeaves);
        for (int node = 1; node < branches.count(); node++) {
            int[] chunk = branches.chunk(node);
            int at = branches.place(node);
            int quarters = chunk[at + 3] == NOTE ? 1 : 4;
            for (int field = 0; field < quarters; field++) {
                chunk[at + field] = renumbered(chunk[at + field]);
            }
            chunk[at + RESULT] = survives(chunk[at + RESULT]) ? renumbered(chunk[at + RESULT]) : UNKNOWN;
        }
        branches.reindexAll();
        leaves.reindexAll();
    }

    private boolean survives(int result) {
        return result >= 0 ? liveBranches.has(result) : result > NOTE && liveLeaves.has(-result);
    }

    int renumbered(int node) {
        return node >= 0 ? liveBranches.rank(node) : -liveLeaves.rank(-node);
    }
}
