package dev.lockstep.life.rule;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;

/** Seeded decision diagrams over the neighbourhoods of Golly's rule tables. */
public final class RandomDiagrams {
    /** The neighbours that a diagram reads, as pairs of offsets. */
    public enum Shape {
        MOORE(-1, -1, 0, -1, 1, -1, -1, 0, 1, 0, -1, 1, 0, 1, 1, 1),
        VON_NEUMANN(0, -1, -1, 0, 1, 0, 0, 1),
        HEXAGONAL(-1, -1, 0, -1, -1, 0, 1, 0, 0, 1, 1, 1),
        ONE_DIMENSIONAL(-1, 0, 1, 0);

        @SuppressWarnings("ImmutableEnumChecker") // The array is never changed.
        private final int[] offsets;

        Shape(int... offsets) {
            this.offsets = offsets;
        }

        public static Shape random(SplittableRandom random) {
            List<Shape> shapes = List.of(values());
            return shapes.get(random.nextInt(shapes.size()));
        }

        private List<Offset> shuffledWithCentreLast(SplittableRandom random) {
            var inputs = new ArrayList<Offset>();
            for (int i = 0; i < offsets.length; i += 2) {
                inputs.add(new Offset(offsets[i], offsets[i + 1]));
            }
            Collections.shuffle(inputs, random);
            inputs.add(new Offset(0, 0));
            return inputs;
        }
    }

    private RandomDiagrams() {}

    /** A diagram whose edges are all random, so that nearly every cell changes in every generation. */
    public static DecisionDiagram chaotic(int states, Shape shape, int nodesPerLayer, long seed) {
        return of(states, shape, nodesPerLayer, 0, seed);
    }

    /** A diagram under which most cells keep their state, as they do under most real tables. */
    public static DecisionDiagram calm(int states, Shape shape, int nodesPerLayer, long seed) {
        return of(states, shape, nodesPerLayer, 0.85, seed);
    }

    /** A diagram that counts, modulo 3, the neighbours that are in a random set of states. Its circuit is short. */
    public static DecisionDiagram counting(int states, Shape shape, long seed) {
        var random = new SplittableRandom(seed);
        List<Offset> inputs = shape.shuffledWithCentreLast(random);
        int period = random.nextInt(2, 5);
        int[] count = new int[3 * states];
        int[] last = new int[3 * states];
        for (int i = 0; i < count.length; i++) {
            count[i] = (i / states + (i % states % period == 1 ? 1 : 0)) % 3;
            last[i] = i / states == 0 ? i % states / 2 : i / states == 1 ? states - 1 : 1;
        }
        var layers = new ArrayList<>(Collections.nCopies(inputs.size() - 1, count));
        layers.add(last);
        return new DecisionDiagram(states, inputs, layers, Set.of());
    }

    private static DecisionDiagram of(int states, Shape shape, int nodes, double shareKept, long seed) {
        var random = new SplittableRandom(seed);
        List<Offset> inputs = shape.shuffledWithCentreLast(random);
        var layers = new ArrayList<int[]>();
        for (int input = 0; input < inputs.size(); input++) {
            boolean last = input == inputs.size() - 1;
            int[] layer = new int[nodes * states];
            for (int i = 1; i < layer.length; i++) {
                layer[i] = last && random.nextDouble() < shareKept ? i % states : random.nextInt(last ? states : nodes);
            }
            layers.add(layer);
        }
        return new DecisionDiagram(states, inputs, layers, Set.of());
    }
}
