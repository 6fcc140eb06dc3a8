package dev.lockstep.life.kernel.lookup;

import dev.lockstep.life.circuit.ReducedDiagram;
import dev.lockstep.life.rule.Offset;
import java.util.ArrayList;
import java.util.List;

/**
 * A decision diagram as one array, in which a single lookup follows the edges of several layers.
 *
 * <p>The inputs are divided into <em>stages</em>. A stage's key is the states of its inputs side by side, with the first in the
 * highest bits. A walk starts with {@code value = 0}, and each stage sets {@code value = entries[value + key]}. The last value
 * is the next state. Every key of those bits is valid, even one that holds a state which the rule lacks.
 */
public final class LookupTable {
    private final ReducedDiagram diagram;
    private final List<List<Offset>> stages = new ArrayList<>();
    private final int[] entries;

    /**
     * Makes as few stages as two limits allow. A stage of a single input may exceed them.
     *
     * @param maxKeyBits the length of the longest key
     * @param maxStageEntries the size of the largest stage, which has an entry for each key at each node of its first layer
     */
    public LookupTable(ReducedDiagram diagram, int maxKeyBits, int maxStageEntries) {
        this.diagram = diagram;
        List<Offset> inputs = diagram.inputs();
        int size = 0;
        for (int first = 0; first < inputs.size(); first += stages.getLast().size()) {
            int bits = Math.min(maxKeyBits, log2(Math.max(1, maxStageEntries / diagram.nodes(first))));
            int count = Math.clamp(bits / planes(), 1, inputs.size() - first);
            stages.add(inputs.subList(first, first + count));
            size = Math.addExact(size, Math.multiplyExact(diagram.nodes(first), 1 << keyBits(stages.size() - 1)));
        }
        entries = new int[size];
        for (int stage = 0, layer = 0, at = 0; stage < stages.size(); stage++) {
            at = fill(stage, layer, at);
            layer += stages.get(stage).size();
        }
    }

    private static int log2(int number) {
        return Integer.SIZE - 1 - Integer.numberOfLeadingZeros(number);
    }

    /** Writes a stage's entries from {@code start} on, and returns where they end. */
    private int fill(int stage, int firstLayer, int start) {
        int planes = planes();
        int size = diagram.nodes(firstLayer);
        for (int node = 0; node < size; node++) {
            entries[start + node] = node;
        }
        // Each layer replaces every node with its targets. Going backwards overwrites only what has been read.
        for (int layer = firstLayer; layer < firstLayer + stages.get(stage).size(); layer++) {
            size <<= planes;
            for (int i = size - 1; i >= 0; i--) {
                entries[start + i] = diagram.target(layer, entries[start + (i >> planes)], i & ((1 << planes) - 1));
            }
        }
        int end = start + size;
        if (stage + 1 < stages.size()) {
            int nextBits = keyBits(stage + 1);
            for (int i = start; i < end; i++) {
                entries[i] = end + (entries[i] << nextBits);
            }
        }
        return end;
    }

    private int keyBits(int stage) {
        return stages.get(stage).size() * planes();
    }

    /** How many bits of a key each input takes. */
    public int planes() {
        return diagram.planes();
    }

    /** The inputs of each stage. */
    public List<List<Offset>> stages() {
        return List.copyOf(stages);
    }

    /** The array itself, which the caller must not change. */
    public int[] entries() {
        return entries;
    }
}
