package dev.lockstep.life.rule;

import dev.lockstep.life.rule.RangeCount.Outcomes;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Seeded rules that count over a range. Any error in a sum is likely to change a cell. */
public final class RandomCounts {
    /** A kind of neighbourhood. Between them they have edges of every direction, holes, and signed weights. */
    public enum Shape {
        SQUARE,
        DIAMOND,
        DISC,
        HEXAGON,
        CHECKERBOARD,
        STAR,
        TRIANGLE,
        WEIGHTED;

        Weights weights(int range, SplittableRandom random) {
            int centre = random.nextInt(2);
            return new Weights(range, (dx, dy) -> dx == 0 && dy == 0 ? centre : weight(range, dx, dy, random));
        }

        private int weight(int range, int dx, int dy, SplittableRandom random) {
            boolean inside = switch (this) {
                case SQUARE, WEIGHTED -> true;
                case DIAMOND -> Math.abs(dx) + Math.abs(dy) <= range;
                case DISC -> dx * dx + dy * dy <= range * range + range;
                case HEXAGON -> Math.abs(dx - dy) <= range;
                case CHECKERBOARD -> (dx + dy) % 2 != 0;
                case STAR -> dx == 0 || dy == 0 || Math.abs(dx) == Math.abs(dy);
                case TRIANGLE -> dy <= range / 2 && Math.abs(dx) <= dy + range / 2;
            };
            return !inside ? 0 : this == WEIGHTED ? random.nextInt(-9, 20) : 1;
        }
    }

    /** How many stretches of sums have their own random outcome. */
    private static final int STRETCHES = 24;

    private RandomCounts() {}

    /** The seed decides the number of states, their weights and the number of phases. A triangle flips on odd cells. */
    public static RangeCount of(Shape shape, int range, long seed) {
        var random = new SplittableRandom(seed);
        Weights weights = shape.weights(range, random);
        int states = List.of(2, 2, 2, 3, 5, 200).get(random.nextInt(6));
        int[] stateWeights =
                random.nextInt(4) == 0 ? random.ints(states, 0, 16).toArray() : RangeCount.onlyStateOne(states);
        int empty = stateWeights[0] * (weights.positiveTotal() + weights.negativeTotal());
        int span = (weights.positiveTotal() - weights.negativeTotal())
                * IntStream.of(stateWeights).max().orElseThrow();
        List<Outcomes> outcomes = IntStream.range(0, random.nextInt(4) == 0 ? 2 : 1)
                .mapToObj(_ -> new Outcomes(sums(span, random).and(sum -> sum != empty), sums(span, random)))
                .toList();
        return new RangeCount(weights, shape == Shape.TRIANGLE, stateWeights, outcomes);
    }

    /** The high digits of a sum pick a stretch, and the parity of its low digits flips the outcome. */
    private static IntPredicate sums(int span, SplittableRandom random) {
        int stretch = Integer.highestOneBit(span / STRETCHES + 1);
        long outcomes = random.nextLong();
        return sum -> ((outcomes >>> Math.floorDiv(sum, stretch)) + Integer.bitCount(sum & (stretch - 1))) % 2 != 0;
    }
}
