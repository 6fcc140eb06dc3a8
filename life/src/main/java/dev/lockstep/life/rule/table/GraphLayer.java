package dev.lockstep.life.rule.table;

import java.util.Arrays;

/**
 * The nodes of one layer of a {@link LayeredGraph}. Most edges of a node lead where the edge before them does, so they are stored
 * as <em>runs</em> of states with one target. A table of many states then costs little more than one of few.
 */
final class GraphLayer {
    /** A run is an {@code int} that holds its target above its last state. */
    private static final int STATE_BITS = 8;

    private int[] runs = new int[16];
    private int runCount;

    /** The index of each node's first run, and then that of the node which is being added. */
    private int[] starts = new int[4];

    private int nodes;

    int nodes() {
        return nodes;
    }

    int runCount() {
        return runCount;
    }

    int firstRun(int node) {
        return starts[node];
    }

    int lastState(int run) {
        return runs[run] & (1 << STATE_BITS) - 1;
    }

    int target(int run) {
        return runs[run] >>> STATE_BITS;
    }

    int follow(int node, int state) {
        int low = starts[node];
        for (int high = starts[node + 1] - 1; low < high; ) {
            int middle = (low + high) >>> 1;
            if (lastState(middle) < state) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return target(low);
    }

    /** Gives a target to the new node's states, from the first that has none up to {@code lastState}. */
    void addRun(int lastState, int target) {
        if (runCount > starts[nodes] && target(runCount - 1) == target) {
            runCount--;
        } else if (runCount == runs.length) {
            runs = Arrays.copyOf(runs, runCount + runCount / 2);
        }
        runs[runCount++] = target << STATE_BITS | lastState;
    }

    /** Ends the new node, and returns how many runs it has. */
    int endNode() {
        if (++nodes == starts.length) {
            starts = Arrays.copyOf(starts, nodes + nodes / 2);
        }
        starts[nodes] = runCount;
        return runCount - starts[nodes - 1];
    }

    /**
     * Renumbers the targets, and keeps only the first of each set of nodes that are then equal.
     *
     * @param targets the new number of each target
     * @return the new number of each node
     */
    int[] reduce(int[] targets) {
        int[] oldStarts = starts.clone();
        int[] numbers = new int[nodes];
        int[] index = new int[Integer.highestOneBit(nodes) << 2];
        nodes = 0;
        runCount = 0;
        // The layer is rewritten in place, which is safe because it can only shrink.
        for (int node = 0; node < numbers.length; node++) {
            for (int run = oldStarts[node]; run < oldStarts[node + 1]; run++) {
                addRun(lastState(run), targets[target(run)]);
            }
            int slot = slotOfNewNode(index);
            if (index[slot] == 0) {
                endNode();
                index[slot] = nodes;
            } else {
                runCount = starts[nodes];
            }
            numbers[node] = index[slot] - 1;
        }
        runs = Arrays.copyOf(runs, runCount);
        starts = Arrays.copyOf(starts, nodes + 1);
        return numbers;
    }

    /** Finds the new node, or a free slot for it, in an open-addressed index of node numbers plus one. */
    private int slotOfNewNode(int[] index) {
        int from = starts[nodes];
        long hash = 0;
        for (int run = from; run < runCount; run++) {
            hash = (Long.rotateLeft(hash, 23) + runs[run]) * 0x9E3779B97F4A7C15L;
        }
        int slot = (int) (hash >>> 36) & (index.length - 1);
        while (index[slot] != 0
                && !Arrays.equals(runs, from, runCount, runs, starts[index[slot] - 1], starts[index[slot]])) {
            slot = (slot + 1) & (index.length - 1);
        }
        return slot;
    }

    /** Returns an edge for each state of each node, as a {@link dev.lockstep.life.rule.DecisionDiagram} has them. */
    int[] toEdges(int states) {
        int[] edges = new int[nodes * states];
        for (int node = 0; node < nodes; node++) {
            for (int run = starts[node], state = 0; run < starts[node + 1]; state = lastState(run++) + 1) {
                Arrays.fill(edges, node * states + state, node * states + lastState(run) + 1, target(run));
            }
        }
        return edges;
    }

    /** Compares two reduced layers. */
    boolean isSameAs(GraphLayer other) {
        return Arrays.equals(runs, other.runs);
    }
}
