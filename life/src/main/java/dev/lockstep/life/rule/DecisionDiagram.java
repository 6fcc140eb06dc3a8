package dev.lockstep.life.rule;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A transition that reads the states of some cells of the 3×3 square in a fixed order, and follows one edge of a graph for each. Any table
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
    private final BitSet alive = new BitSet();

    /** The one-phase diagrams of two rules that alternate, or nothing. */
    private final List<DecisionDiagram> byPhase;

    /** A diagram under which every state but 0 is alive. */
    public DecisionDiagram(int states, List<Offset> inputs, List<int[]> layers, Set<Symmetry> symmetries) {
        this(states, inputs, layers, symmetries, state -> state != 0);
    }

    /**
     * Checks and copies a diagram.
     *
     * @param inputs the cells that are read, one for each layer
     * @param symmetries those that the rule is known to have, besides the identity. They are taken on trust.
     * @param isAlive tells which states count as alive
     * @throws IllegalArgumentException if an edge leads nowhere, or empty space would not stay empty
     */
    public DecisionDiagram(
            int states, List<Offset> inputs, List<int[]> layers, Set<Symmetry> symmetries, IntPredicate isAlive) {
        if (states < 2 || states > MAX_STATES) {
            throw new IllegalArgumentException("a rule has from 2 to " + MAX_STATES + " states, not " + states);
        }
        if (inputs.isEmpty() || inputs.size() != layers.size()) {
            throw new IllegalArgumentException("a diagram needs one layer for each of its inputs");
        }
        if (inputs.stream().anyMatch(input -> input.distance() > 1)) {
            throw new IllegalArgumentException("a diagram reads only the cells of the 3×3 square");
        }
        this.states = states;
        byPhase = List.of();
        this.inputs = List.copyOf(inputs);
        this.layers = layers.stream().map(int[]::clone).toArray(int[][]::new);
        this.symmetries = Set.copyOf(symmetries);
        IntStream.range(0, states).filter(isAlive).forEach(alive::set);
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

    private DecisionDiagram(DecisionDiagram even, DecisionDiagram odd) {
        states = even.states;
        inputs = even.inputs;
        layers = even.layers;
        symmetries = even.symmetries.stream().filter(odd::has).collect(Collectors.toUnmodifiableSet());
        alive.or(even.alive);
        byPhase = List.of(even, odd);
    }

    /** The rule that is this one in even generations, and in odd ones another with the same states and inputs. */
    DecisionDiagram alternatingWith(DecisionDiagram odd) {
        return new DecisionDiagram(this, odd);
    }

    /** The one-phase diagram that steps a phase. All phases have the same states and inputs. */
    public DecisionDiagram inPhase(int phase) {
        return byPhase.isEmpty() ? this : byPhase.get(phase);
    }

    @Override
    public int phases() {
        return Math.max(1, byPhase.size());
    }

    /** The cells that are read, in order. */
    public List<Offset> inputs() {
        return inputs;
    }

    /** A copy of the layer for one of the {@link #inputs}. A diagram with two phases has layers only {@link #inPhase}. */
    public int[] layer(int input) {
        if (phases() > 1) {
            throw new IllegalStateException("each phase has its own layers");
        }
        return layers[input].clone();
    }

    @Override
    public int states() {
        return states;
    }

    @Override
    public int range() {
        return 1;
    }

    @Override
    public boolean isAlive(int state) {
        return alive.get(state);
    }

    @Override
    public boolean has(Symmetry symmetry) {
        return symmetry.equals(Symmetry.IDENTITY) || symmetries.contains(symmetry);
    }

    @Override
    public int next(int phase, int[][] cells, int x, int y) {
        int[][] walked = inPhase(phase).layers;
        int node = 0;
        for (int i = 0; i < walked.length; i++) {
            Offset input = inputs.get(i);
            node = walked[i][node * states + cells[y + input.dy()][x + input.dx()]];
        }
        return node;
    }

    /** Diagrams are equal if they have the same nodes in the same order. Others may still give the same rule. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other == this
                || (other instanceof DecisionDiagram diagram
                        && states == diagram.states
                        && inputs.equals(diagram.inputs)
                        && symmetries.equals(diagram.symmetries)
                        && alive.equals(diagram.alive)
                        && byPhase.equals(diagram.byPhase)
                        && Arrays.deepEquals(layers, diagram.layers));
    }

    @Override
    public int hashCode() {
        return Arrays.deepHashCode(layers);
    }
}
