package dev.lockstep.life.circuit;

import dev.lockstep.life.circuit.Circuit.Lines;
import dev.lockstep.life.rule.NeighbourhoodTable;
import java.util.ArrayList;
import java.util.List;

/** States a {@link NeighbourhoodTable} as a {@link SynthesisProblem} whose inputs are the signals of three lines. */
final class TableProblem {
    private TableProblem() {}

    /** The signals on offer for a line of live-or-dead cells: the cells, and each value of an adder over them. */
    static Netlist signals(GateSet basis) {
        var builder = new NetlistBuilder(3, basis);
        fullAdder(builder, basis, 0, 2, 1);
        var all = new ArrayList<Integer>();
        for (int value = 0; value < builder.size(); value++) {
            all.add(value);
        }
        return builder.build(all);
    }

    static SynthesisProblem of(NeighbourhoodTable table, GateSet basis, Lines lines) {
        Netlist signals = signals(basis);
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
                basis,
                inputs,
                List.of(Goal.cases(NeighbourhoodTable.SIZE, table::lives)),
                Goal.cases(NeighbourhoodTable.SIZE, _ -> true));
    }

    /** Gates that count the live cells, in one of the few ways that suit rules which depend mostly on that count. */
    static List<Gate> adders(GateSet basis, int way) {
        int signals = signals(basis).outputs().size();
        // The signals are the three cells and then the gates of fullAdder, in order.
        int sum = basis == GateSet.TERNARY ? 3 : 5;
        int carry = signals - 1;
        int before = Circuit.BEFORE * signals;
        int own = Circuit.OWN * signals;
        int after = Circuit.AFTER * signals;
        var builder = new NetlistBuilder(3 * signals, basis);
        int ownSum = own + sum;
        int ownCarry = own + carry;
        if (way % 2 == 0) {
            // Leave the centre out. A binary line has that half adder already.
            ownSum = basis == GateSet.TERNARY ? builder.add(Gate.XOR, own, own + 2, own + 2) : own + 3;
            ownCarry = basis == GateSet.TERNARY ? builder.add(Gate.AND, own, own + 2, own + 2) : own + 4;
        }
        int[] ones = fullAdder(builder, basis, before + sum, after + sum, ownSum);
        int[] twos = fullAdder(builder, basis, before + carry, after + carry, ownCarry);
        builder.add(Gate.XOR, ones[1], twos[0], twos[0]);
        builder.add(Gate.A ^ (Gate.B & Gate.C), twos[1], ones[1], twos[0]);
        var gates = new ArrayList<Gate>();
        for (int value = 3 * signals; value < builder.size(); value++) {
            gates.add(builder.gate(value));
        }
        return gates;
    }

    /** Returns the sum and the carry. In binary gates, a half adder over {@code a} and {@code b} comes first. */
    private static int[] fullAdder(NetlistBuilder builder, GateSet basis, int a, int b, int c) {
        if (basis == GateSet.TERNARY) {
            return new int[] {builder.add(Gate.PARITY, a, b, c), builder.add(Gate.MAJORITY, a, b, c)};
        }
        int half = builder.add(Gate.XOR, a, b, b);
        int both = builder.add(Gate.AND, a, b, b);
        int sum = builder.add(Gate.XOR, half, c, c);
        int rest = builder.add(Gate.AND, half, c, c);
        return new int[] {sum, builder.add(Gate.OR, both, rest, rest)};
    }
}
