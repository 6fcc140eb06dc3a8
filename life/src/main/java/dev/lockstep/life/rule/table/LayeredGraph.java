package dev.lockstep.life.rule.table;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A decision diagram under construction, with a layer of nodes for each input. Its result may also be {@link #NO_MATCH}.
 *
 * <p>It is always reduced: no two nodes of a layer have the same edges. The nodes of a layer are numbered in the order in which
 * the layer above first refers to them. So two graphs of one function have equal layers.
 */
final class LayeredGraph {
    /** The result for a neighbourhood that no transition matches. */
    static final int NO_MATCH = 256;

    private static final int[] RESULTS = IntStream.rangeClosed(0, NO_MATCH).toArray();

    /** Describes a graph whose nodes have {@code long} keys. */
    interface Edges {
        /** Returns the key of the node that an edge leads to or, from the last layer, the result. */
        long follow(int layer, long node, int state);
    }

    private final int states;
    private final GraphLayer[] layers;

    /** Says for each node whether every path from it ends in a state. */
    private final boolean[][] complete;

    /** Reduces layers whose nodes are numbered in the order of their first use. It takes them over. */
    LayeredGraph(int states, GraphLayer[] layers) {
        this.states = states;
        this.layers = layers;
        complete = new boolean[layers.length][];
        int[] numbers = RESULTS;
        for (int i = layers.length - 1; i >= 0; i--) {
            numbers = layers[i].reduce(numbers);
            complete[i] = new boolean[layers[i].nodes()];
            for (int node = 0; node < complete[i].length; node++) {
                complete[i][node] = isComplete(i, node);
            }
        }
    }

    /** Builds the part of a graph that can be reached from its root. */
    static LayeredGraph explore(int states, int depth, long root, Edges edges, CompileBudget budget) {
        return build(states, depth, root, budget, (input, node, layer, below) -> {
            budget.spend(states);
            for (int state = 0; state < states; state++) {
                long key = edges.follow(input, node, state);
                layer.addRun(state, input + 1 < depth ? below.numberOf(key) : (int) key);
            }
        });
    }

    private interface NodeBuilder {
        /** Adds the runs of the node with this key to its layer, and numbers the keys of the nodes that they lead to. */
        void addRuns(int input, long node, GraphLayer layer, KeyNumbers below);
    }

    private static LayeredGraph build(int states, int depth, long root, CompileBudget budget, NodeBuilder builder) {
        long mark = budget.mark();
        var layers = new GraphLayer[depth];
        var nodes = new KeyNumbers();
        nodes.numberOf(root);
        for (int input = 0; input < depth; input++) {
            layers[input] = new GraphLayer();
            var below = new KeyNumbers();
            for (int node = 0; node < nodes.size(); node++) {
                int known = below.size();
                builder.addRuns(input, nodes.key(node), layers[input], below);
                budget.addToGraph(layers[input].endNode(), below.size() - known);
            }
            nodes = below;
        }
        return budget.releaseTo(mark, new LayeredGraph(states, layers));
    }

    /** Returns the graph that gives this one's result, or the other's where this one has no match. */
    LayeredGraph orElse(LayeredGraph other, CompileBudget budget) {
        return build(states, layers.length, 0, budget, (input, pair, layer, below) -> {
            int myRun = layers[input].firstRun((int) (pair >>> Integer.SIZE));
            int theirRun = other.layers[input].firstRun((int) pair);
            for (int end = -1; end < states - 1; ) {
                int mine = layers[input].target(myRun);
                int theirs = other.layers[input].target(theirRun);
                end = Math.min(layers[input].lastState(myRun), other.layers[input].lastState(theirRun));
                if (input + 1 == layers.length) {
                    layer.addRun(end, mine == NO_MATCH ? theirs : mine);
                } else {
                    // Below a complete node the other graph does not matter, so all such pairs are made alike.
                    layer.addRun(
                            end,
                            below.numberOf((long) mine << Integer.SIZE | (complete[input + 1][mine] ? 0 : theirs)));
                }
                myRun += layers[input].lastState(myRun) == end ? 1 : 0;
                theirRun += other.layers[input].lastState(theirRun) == end ? 1 : 0;
            }
        });
    }

    /** Returns the graph of the same function that reads the inputs of one layer and the next in the opposite order. */
    LayeredGraph swap(int upper, CompileBudget budget) {
        return explore(
                states,
                layers.length,
                0,
                (layer, node, state) -> {
                    if (layer == upper) {
                        return node * states + state;
                    }
                    return layer == upper + 1
                            ? follow(layer, follow(upper, (int) (node / states), state), (int) (node % states))
                            : follow(layer, (int) node, state);
                },
                budget);
    }

    int follow(int layer, int node, int state) {
        return layers[layer].follow(node, state);
    }

    int states() {
        return states;
    }

    long nodes() {
        return Arrays.stream(layers).mapToLong(GraphLayer::nodes).sum();
    }

    long runs() {
        return Arrays.stream(layers).mapToLong(GraphLayer::runCount).sum();
    }

    /** Returns the layers of a {@link dev.lockstep.life.rule.DecisionDiagram}. */
    List<int[]> toEdges() {
        return Arrays.stream(layers).map(layer -> layer.toEdges(states)).toList();
    }

    boolean isSameFunction(LayeredGraph other) {
        return IntStream.range(0, layers.length).allMatch(i -> layers[i].isSameAs(other.layers[i]));
    }

    private boolean isComplete(int input, int node) {
        GraphLayer layer = layers[input];
        for (int run = layer.firstRun(node); run < layer.firstRun(node + 1); run++) {
            if (input + 1 == layers.length ? layer.target(run) == NO_MATCH : !complete[input + 1][layer.target(run)]) {
                return false;
            }
        }
        return true;
    }
}
