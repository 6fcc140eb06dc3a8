package dev.lockstep.life.circuit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Wires gates together, and keeps those that the outputs need. */
final class NetlistBuilder {
    private final int inputs;
    private final GateSet basis;
    private final List<Gate> gates;

    NetlistBuilder(int inputs, GateSet basis) {
        this(inputs, basis, List.of());
    }

    NetlistBuilder(int inputs, GateSet basis, List<Gate> gates) {
        this.inputs = inputs;
        this.basis = basis;
        this.gates = new ArrayList<>(gates);
    }

    /** How many values there are so far. */
    int size() {
        return inputs + gates.size();
    }

    Gate gate(int value) {
        return gates.get(value - inputs);
    }

    /** Adds one gate as it is, unless it is there already, and returns its value. */
    int add(Gate gate) {
        for (int i = 0; i < gates.size(); i++) {
            Gate old = gates.get(i);
            if (old.table() == gate.table() && old.a() == gate.a() && old.b() == gate.b() && old.c() == gate.c()) {
                return inputs + i;
            }
        }
        gates.add(gate);
        return size() - 1;
    }

    /** Adds a function of three values in the fewest gates of the basis. */
    int add(int table, int a, int b, int c) {
        return basis.expand(table, a, b, c, this);
    }

    /** Adds a copy of a netlist that reads these values, and returns its outputs. */
    List<Integer> add(Netlist netlist, List<Integer> operands) {
        var values = new ArrayList<>(operands);
        for (Gate gate : netlist.gates()) {
            values.add(add(new Gate(gate.table(), values.get(gate.a()), values.get(gate.b()), values.get(gate.c()))));
        }
        var results = new ArrayList<Integer>();
        for (int output : netlist.outputs()) {
            results.add(values.get(output));
        }
        return results;
    }

    /** Whether a value is another, or is made from it. */
    boolean dependsOn(int value, int other) {
        if (value <= other) {
            return value == other;
        }
        boolean[] dependent = new boolean[value + 1];
        dependent[other] = true;
        for (int i = Math.max(inputs, other + 1); i <= value; i++) {
            Gate gate = gate(i);
            dependent[i] = dependent[gate.a()] || dependent[gate.b()] || dependent[gate.c()];
        }
        return dependent[value];
    }

    Netlist build(List<Integer> outputs) {
        return buildReplacing(outputs, -1, -1);
    }

    /** As {@link #build}, with every use of one value turned to another that does not depend on it. */
    Netlist buildReplacing(List<Integer> outputs, int replaced, int replacement) {
        var sorter = new Sorter(replaced, replacement);
        var results = new ArrayList<Integer>();
        for (int output : outputs) {
            results.add(sorter.place(output));
        }
        return new Netlist(inputs, sorter.placed, results);
    }

    /** Puts gates in depth-first order, which also keeps few values alive at once. */
    private final class Sorter {
        final List<Gate> placed = new ArrayList<>();
        private final int[] numbers = new int[size()];
        private final int replaced;
        private final int replacement;

        Sorter(int replaced, int replacement) {
            this.replaced = replaced;
            this.replacement = replacement;
            Arrays.fill(numbers, -1);
        }

        int place(int wanted) {
            int value = wanted == replaced ? replacement : wanted;
            if (value < inputs) {
                return value;
            }
            if (numbers[value] < 0) {
                Gate gate = gate(value);
                placed.add(new Gate(gate.table(), place(gate.a()), place(gate.b()), place(gate.c())));
                numbers[value] = inputs + placed.size() - 1;
            }
            return numbers[value];
        }
    }
}
