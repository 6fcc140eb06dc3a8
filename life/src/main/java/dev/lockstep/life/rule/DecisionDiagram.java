package dev.lockstep.life.rule;

import java.util.Arrays;
import java.util.List;
import java.util.Set;

/**
 * A transition that reads the states of some cells in a fixed order, and follows one edge of a graph for each. Any table
 * of states can be written this way, as Golly's rule trees are.
 *
 * <p>There is a layer of nodes for each input, and the walk starts at node 0 of the first. Entry
 * {@code node * states + state} of a layer is the node to go to in the next layer or, in the last layer, the cell's next state.
 */
public final class DecisionDiagram implements Transition {
    private final int states;
    private final List<Offset> inputs;
    private final int[][] layers;
    private final Set<Symmetry> symmetries;
    private final int range;

    /**
     * Checks and copies a diagram.
     *
     * @param inputs the cells that are read, one for each layer
     * @param symmetries those that the rule is known to have, besides the identity. They are taken on trust.
     * @throws IllegalArgumentException if an edge leads nowhere, or empty space would not stay empty
     */
    public DecisionDiagram(int states, List<Offset> inputs, List<int[]> layers, Set<Symmetry> symmetries) {
        if (states < 2 || states > MAX_STATES) {
            throw new IllegalArgumentException("a rule has from 2 to " + MAX_STATES + " states, not " + states);
        }
        if (inputs.isEmpty() || inputs.size() != layers.size()) {
            throw new IllegalArgumentException("a diagram needs one layer for each of its inputs");
        }
        this.states = states;
        this.inputs = List.copyOf(inputs);
        this.layers = layers.stream().map(int[]::clone).toArray(int[][]::new);
        this.symmetries = Set.copyOf(symmetries);
        range = inputs.stream().mapToInt(Offset::distance).reduce(1, Math::max);
        int afterEmptyCells = 0;
        for (int i = 0; i < this.layers.length; i++) {
            int[] layer = this.layers[i];
            int targets = i + 1 < this.layers.length ? this.layers[i + 1].length / states : states;
            if (layer.length == 0
                    || layer.length % states != 0
                    || Arrays.stream(layer).anyMatch(target -> target < 0 || target >= targets)) {
                throw new IllegalArgumentException(
                        "layer " + i + " needs an edge for each state of each node, to a node or state that exists");
            }
            afterEmptyCells = layer[afterEmptyCells * states];
        }
        if (afterEmptyCells != 0) {
            throw new IllegalArgumentException("empty space must stay empty");
        }
    }

    /** The cells that are read, in order. */
    public List<Offset> inputs() {
        return inputs;
    }

    /** A copy of the layer for one of the {@link #inputs}. */
    public int[] layer(int input) {
        return layers[input].clone();
    }

    @Override
    public int states() {
        return states;
    }

    @Override
    public int range() {
        return range;
    }

    @Override
    public boolean isAlive(int state) {
        return state != 0;
    }

    @Override
    public boolean has(Symmetry symmetry) {
        return symmetry.equals(Symmetry.IDENTITY) || symmetries.contains(symmetry);
    }

    @Override
    public int next(int phase, int[][] cells, int x, int y) {
        int node = 0;
        for (int i = 0; i < layers.length; i++) {
            Offset input = inputs.get(i);
            node = layers[i][node * states + cells[y + input.dy()][x + input.dx()]];
        }
        return node;
    }
}
