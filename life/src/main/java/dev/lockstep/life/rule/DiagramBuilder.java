package dev.lockstep.life.rule;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Builds the layers of a {@link DecisionDiagram} for a rule that is defined in code.
 *
 * <p>The rule reads its inputs one by one, and keeps a short <em>summary</em> of what matters among those read so far. Each
 * summary that can occur becomes a node, so the work grows with the size of the diagram and not with the number of
 * neighbourhoods. Nodes with the same edges are then merged.
 */
final class DiagramBuilder {
    /** A rule that reads one cell at a time. The first summary is 0. */
    interface Reader {
        /** Returns the summary after one more input, which is in this state. */
        long read(long summary, int input, int state);

        /** Returns the cell's next state, given the summary of all inputs. */
        int result(long summary);
    }

    private DiagramBuilder() {}

    static List<int[]> layers(int states, int inputs, Reader rule) {
        var layers = new ArrayList<int[]>();
        Map<Long, Integer> nodes = Map.of(0L, 0);
        for (int input = 0; input < inputs; input++) {
            int[] layer = new int[nodes.size() * states];
            var next = new LinkedHashMap<Long, Integer>();
            int edge = 0;
            for (long summary : nodes.keySet()) {
                for (int state = 0; state < states; state++) {
                    long after = rule.read(summary, input, state);
                    layer[edge++] = input == inputs - 1 ? rule.result(after) : number(after, next);
                }
            }
            layers.add(layer);
            nodes = next;
        }
        for (int input = inputs - 1; input > 0; input--) {
            layers.set(input, merge(layers.get(input), states, layers.get(input - 1)));
        }
        return layers;
    }

    /** Returns a layer without its repeated nodes, and redirects the edges of the layer before it. */
    private static int[] merge(int[] layer, int states, int[] before) {
        var distinct = new HashMap<IntBuffer, Integer>();
        int[] renumbered = new int[layer.length / states];
        for (int node = 0; node < renumbered.length; node++) {
            renumbered[node] = number(IntBuffer.wrap(layer, node * states, states), distinct);
        }
        int[] merged = new int[distinct.size() * states];
        for (int node = 0; node < renumbered.length; node++) {
            System.arraycopy(layer, node * states, merged, renumbered[node] * states, states);
        }
        for (int edge = 0; edge < before.length; edge++) {
            before[edge] = renumbered[before[edge]];
        }
        return merged;
    }

    /** Numbers keys in the order in which they are first seen. */
    private static <K> int number(K key, Map<K, Integer> numbers) {
        Integer known = numbers.putIfAbsent(key, numbers.size());
        return known == null ? numbers.size() - 1 : known;
    }
}
