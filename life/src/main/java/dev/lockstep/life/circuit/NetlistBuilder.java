package dev.lockstep.life.circuit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Builds a {@link Netlist}. It reuses equal gates, and drops those that the outputs do not need. */
final class NetlistBuilder {
    private final int inputs;
    private final GateSet gateSet;
    private final List<Gate> gates;

    NetlistBuilder(int inputs, GateSet gateSet) {
        this(inputs, gateSet, List.of());
    }

    NetlistBuilder(int inputs, GateSet gateSet, List<Gate> gates) {
        this.inputs = inputs;
        this.gateSet = gateSet;
        this.gates = new ArrayList<>(gates);
    }

    /** Returns how many values there are so far. */
    int size() {
        return inputs + gates.size();
    }

    Gate gate(int value) {
        return gates.get(value - inputs);
    }

    /** Adds one gate as it is, unless an equal one exists, and returns the number of its value. */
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

    /** Adds a function of three values, in the fewest gates of the gate set. */
    int add(int table, int a, int b, int c) {
        return gateSet.expand(table, a, b, c, this);
    }

    /** Adds a copy of a netlist with these values as its inputs, and returns its outputs. */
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

    /** Returns whether a value is the other value, or is computed from it. */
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

    /** Builds as {@link #build} does, but replaces every use of one value with another, which must not depend on it. */
    Netlist buildReplacing(List<Integer> outputs, int replaced, int replacement) {
        var sorter = new Sorter(replaced, replacement);
        var results = new ArrayList<Integer>();
        for (int output : outputs) {
            results.add(sorter.place(output));
        }
        return new Netlist(inputs, sorter.placed, results);
    }

    /** Puts gates in depth-first order, which also keeps few values live at once. */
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
