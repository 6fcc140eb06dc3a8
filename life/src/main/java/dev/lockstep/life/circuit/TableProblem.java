package dev.lockstep.life.circuit;

import dev.lockstep.life.circuit.Circuit.Lines;
import dev.lockstep.life.rule.NeighbourhoodTable;
import java.util.ArrayList;
import java.util.List;

/**
 * Expresses a {@link NeighbourhoodTable} as a {@link SynthesisProblem} whose inputs are the signals of a {@link
 * Circuit}'s three lines.
 */
final class TableProblem {
    private TableProblem() {}

    /**
     * Returns the signals that the search may use for a line of live or dead cells: the three cells, and every value of
     * a full adder over them.
     */
    static Netlist signals(GateSet gateSet) {
        var builder = new NetlistBuilder(3, gateSet);
        fullAdder(builder, gateSet, 0, 2, 1);
        var all = new ArrayList<Integer>();
        for (int value = 0; value < builder.size(); value++) {
            all.add(value);
        }
        return builder.build(all);
    }

    static SynthesisProblem of(NeighbourhoodTable table, GateSet gateSet, Lines lines) {
        Netlist signals = signals(gateSet);
        var inputs = new ArrayList<long[]>();
        for (int across = -1; across <= 1; across++) {
            long[][] values = new long[3 + signals.gates().size()][];
            for (int along = -1; along <= 1; along++) {
                int bit = lines.bit(along, across);
                values[along + 1] = Goal.cases(NeighbourhoodTable.SIZE, cells -> (cells & bit) != 0);
            }
            for (int value = 3; value < values.length; value++) {
                values[value] = SynthesisProblem.apply(signals.gates().get(value - 3), values);
            }
            inputs.addAll(List.of(values));
        }
        return new SynthesisProblem(
                gateSet,
                inputs,
                List.of(Goal.cases(NeighbourhoodTable.SIZE, table::lives)),
                Goal.cases(NeighbourhoodTable.SIZE, _ -> true));
    }

    /**
     * Returns gates that count the live cells, as hints for rules that depend mostly on that count. Even variants leave
     * the centre cell out of the count, and odd ones include it.
     */
    static List<Gate> adders(GateSet gateSet, int variant) {
        int signals = signals(gateSet).outputs().size();
        // The signals are the three cells and then the gates of fullAdder, in order.
        int sum = gateSet == GateSet.TERNARY ? 3 : 5;
        int carry = signals - 1;
        int before = Circuit.BEFORE * signals;
        int own = Circuit.OWN * signals;
        int after = Circuit.AFTER * signals;
        var builder = new NetlistBuilder(3 * signals, gateSet);
        int ownSum = own + sum;
        int ownCarry = own + carry;
        if (variant % 2 == 0) {
            // With binary gates, the line's signals already have the half adder of its outer cells.
            ownSum = gateSet == GateSet.TERNARY ? builder.add(Gate.XOR, own, own + 2, own + 2) : own + 3;
            ownCarry = gateSet == GateSet.TERNARY ? builder.add(Gate.AND, own, own + 2, own + 2) : own + 4;
        }
        int[] ones = fullAdder(builder, gateSet, before + sum, after + sum, ownSum);
        int[] twos = fullAdder(builder, gateSet, before + carry, after + carry, ownCarry);
        builder.add(Gate.XOR, ones[1], twos[0], twos[0]);
        builder.add(Gate.A ^ (Gate.B & Gate.C), twos[1], ones[1], twos[0]);
        var gates = new ArrayList<Gate>();
        for (int value = 3 * signals; value < builder.size(); value++) {
            gates.add(builder.gate(value));
        }
        return gates;
    }

    /**
     * Adds a full adder, and returns its sum and carry. With binary gates, a half adder over {@code a} and {@code b}
     * comes first.
     */
    private static int[] fullAdder(NetlistBuilder builder, GateSet gateSet, int a, int b, int c) {
        if (gateSet == GateSet.TERNARY) {
            return new int[] {builder.add(Gate.PARITY, a, b, c), builder.add(Gate.MAJORITY, a, b, c)};
        }
        int half = builder.add(Gate.XOR, a, b, b);
        int both = builder.add(Gate.AND, a, b, b);
        int sum = builder.add(Gate.XOR, half, c, c);
        int rest = builder.add(Gate.AND, half, c, c);
        return new int[] {sum, builder.add(Gate.OR, both, rest, rest)};
    }
}
