package dev.lockstep.life.rule;

import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Recognises the rules that are meant for hexagons. As in Golly, those are squares that do not touch at NE and SW. */
public final class HexagonalRules {
    /** Matches the end of a higher-range rule with one of the hexagonal neighbourhoods. */
    private static final Pattern RANGE = Pattern.compile(",N(?:[HA3]|[@W][0-9A-Fa-f,]*+H)(?:$|[,|])");

    private HexagonalRules() {}

    public static boolean includes(RuleSpec rule) {
        return switch (rule.transition()) {
            case RangeCount _ -> RANGE.matcher(rule.name()).find();
            case CircuitTransition circuit -> isHexagon(offset -> reads(circuit, offset));
            case DecisionDiagram diagram -> isHexagon(offset -> reads(diagram, offset));
        };
    }

    private static boolean isHexagon(Predicate<Offset> reads) {
        return !reads.test(new Offset(1, -1))
                && !reads.test(new Offset(-1, 1))
                && reads.test(new Offset(-1, -1))
                && reads.test(new Offset(1, 1));
    }

    private static boolean reads(CircuitTransition rule, Offset offset) {
        int bit = NeighbourhoodTable.bit(offset.dx(), offset.dy());
        return rule.tables().stream()
                .anyMatch(table -> IntStream.range(0, NeighbourhoodTable.SIZE)
                        .anyMatch(cells -> table.lives(cells) != table.lives(cells ^ bit)));
    }

    /** An input matters if some node of its layer has edges to different places. */
    private static boolean reads(DecisionDiagram rule, Offset offset) {
        DecisionDiagram first = rule.inPhase(0);
        int input = first.inputs().indexOf(offset);
        int[] layer = input < 0 ? new int[0] : first.layer(input);
        return IntStream.range(0, layer.length).anyMatch(edge -> layer[edge] != layer[edge - edge % rule.states()]);
    }
}
