package dev.lockstep.life.rule;

import dev.lockstep.life.rule.RangeCount.Outcomes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Transitions that are not circuits, made without a parser. */
public final class TestRules {
    private TestRules() {}

    /** Larger than Life's R5,C0,M1,S34..58,B34..45,NM. */
    public static RangeCount bosco() {
        return new RangeCount(new Weights(5, (_, _) -> 1), 2, new Outcomes(sums(34, 45), sums(34, 58)));
    }

    /** Larger than Life's R2,C4,M0,S3..6,B4..5,NN. */
    public static RangeCount decayingDiamond() {
        var diamond = new Weights(2, (dx, dy) -> (dx != 0 || dy != 0) && Math.abs(dx) + Math.abs(dy) <= 2 ? 1 : 0);
        return new RangeCount(diamond, 4, new Outcomes(sums(4, 5), sums(3, 6)));
    }

    /** A rule under which every live neighbour matters. It has all symmetries or none, and its corners reach the range. */
    public static RangeCount parity(int range, int states, boolean symmetric) {
        var weights = new Weights(
                range,
                (dx, dy) -> dx % range != 0 || dy % range != 0 ? 0 : symmetric || dx != range || dy != 0 ? 1 : 2);
        return new RangeCount(weights, states, new Outcomes(sum -> sum % 2 == 1, sum -> sum % 2 == 1));
    }

    /** 1 is an electron's head, 2 its tail and 3 a wire, which becomes a head beside one or two heads. */
    public static DecisionDiagram wireWorld() {
        var inputs = new ArrayList<>(
                square(1).stream().filter(at -> at.distance() == 1).toList());
        var layers = new ArrayList<int[]>();
        // A node's number is the heads seen so far, up to three.
        inputs.forEach(_ -> layers.add(IntStream.range(0, 16)
                .map(i -> Math.min(3, i / 4 + (i % 4 == 1 ? 1 : 0)))
                .toArray()));
        inputs.add(new Offset(0, 0));
        layers.add(new int[] {0, 2, 3, 3, 0, 2, 3, 1, 0, 2, 3, 1, 0, 2, 3, 3});
        return new DecisionDiagram(4, inputs, layers, Set.of());
    }

    /** Random edges over five cells, of which two are as far off as the range allows. */
    public static DecisionDiagram randomDiagram(int states, int range, long seed) {
        var random = new SplittableRandom(seed);
        var inputs = List.of(
                new Offset(-range, range),
                new Offset(0, -1),
                new Offset(0, 0),
                new Offset(1, 0),
                new Offset(range, -range));
        var layers = new ArrayList<int[]>();
        for (int i = 0; i < inputs.size(); i++) {
            int[] layer = random.ints(6L * states, 0, i + 1 < inputs.size() ? 6 : states)
                    .toArray();
            layer[0] = 0;
            layers.add(layer);
        }
        return new DecisionDiagram(states, inputs, layers, Set.of());
    }

    private static List<Offset> square(int range) {
        int side = 2 * range + 1;
        return IntStream.range(0, side * side)
                .mapToObj(i -> new Offset(i % side - range, i / side - range))
                .toList();
    }

    private static IntPredicate sums(int min, int max) {
        return sum -> sum >= min && sum <= max;
    }
}
