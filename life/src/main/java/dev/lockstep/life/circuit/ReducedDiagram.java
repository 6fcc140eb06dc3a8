package dev.lockstep.life.circuit;

import dev.lockstep.life.rule.DecisionDiagram;
import dev.lockstep.life.rule.Offset;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A {@link DecisionDiagram} without the nodes that cannot be reached, the nodes that equal another, and the inputs that never
 * matter. Circuits and lookup tables are both made from this form.
 */
public final class ReducedDiagram {
    private final int states;
    private final int planes;
    private final List<Offset> inputs = new ArrayList<>();
    private final List<int[]> layers = new ArrayList<>();

    /** Reduces each phase of a diagram, in time that is linear in its edges. */
    public static List<ReducedDiagram> byPhase(DecisionDiagram diagram) {
        return IntStream.range(0, diagram.phases())
                .mapToObj(phase -> new ReducedDiagram(diagram.inPhase(phase)))
                .toList();
    }

    private ReducedDiagram(DecisionDiagram diagram) {
        states = diagram.states();
        planes = diagram.planes();
        int[][] original = IntStream.range(0, diagram.inputs().size())
                .mapToObj(diagram::layer)
                .toArray(int[][]::new);
        List<BitSet> reachable = reachable(original);
        int[] numbers = IntStream.range(0, states).toArray();
        for (int input = original.length - 1; input >= 0; input--) {
            int[] edges = original[input];
            for (int i = 0; i < edges.length; i++) {
                edges[i] = numbers[edges[i]];
            }
            // A rule that ignores all its inputs keeps one layer, so that there is always a node to start from.
            if (matters(edges, reachable.get(input)) || (input == 0 && layers.isEmpty())) {
                inputs.addFirst(diagram.inputs().get(input));
                numbers = addLayer(edges, reachable.get(input));
            } else {
                numbers = IntStream.range(0, edges.length / states)
                        .map(node -> edges[node * states])
                        .toArray();
            }
        }
    }

    /** Returns the nodes of each layer to which a path leads. */
    private List<BitSet> reachable(int[][] original) {
        var all = new ArrayList<>(List.of(BitSet.valueOf(new long[] {1})));
        for (int[] edges : original) {
            BitSet nodes = all.getLast();
            var targets = new BitSet();
            for (int node = nodes.nextSetBit(0); node >= 0; node = nodes.nextSetBit(node + 1)) {
                for (int state = 0; state < states; state++) {
                    targets.set(edges[node * states + state]);
                }
            }
            all.add(targets);
        }
        return all;
    }

    /** Whether any of some nodes has edges to two different targets. */
    private boolean matters(int[] edges, BitSet nodes) {
        for (int node = nodes.nextSetBit(0); node >= 0; node = nodes.nextSetBit(node + 1)) {
            for (int state = 1; state < states; state++) {
                if (edges[node * states + state] != edges[node * states]) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Adds the distinct ones of some nodes as the first layer, and returns the new number of each node. */
    private int[] addLayer(int[] edges, BitSet nodes) {
        var known = new HashMap<IntBuffer, Integer>();
        int[] numbers = new int[edges.length / states];
        for (int node = nodes.nextSetBit(0); node >= 0; node = nodes.nextSetBit(node + 1)) {
            Integer equal = known.putIfAbsent(IntBuffer.wrap(edges, node * states, states), known.size());
            numbers[node] = equal == null ? known.size() - 1 : equal;
        }
        int[] layer = new int[known.size() * states];
        known.forEach((row, number) -> row.get(layer, number * states, states));
        layers.addFirst(layer);
        return numbers;
    }

    /** How many bits a state takes. */
    public int planes() {
        return planes;
    }

    /** The cells that are read, one for each layer. The walk starts at node 0 of the first layer. */
    public List<Offset> inputs() {
        return List.copyOf(inputs);
    }

    /** How many nodes a layer has. */
    public int nodes(int layer) {
        return layers.get(layer).length / states;
    }

    /**
     * Follows an edge, to a node of the next layer or, from the last layer, to the next state. The invalid part of a halo may
     * hold any bits, so every value of {@link #planes} bits has an edge, and one that is no state counts as 0.
     */
    public int target(int layer, int node, int bits) {
        return layers.get(layer)[node * states + (bits < states ? bits : 0)];
    }
}
