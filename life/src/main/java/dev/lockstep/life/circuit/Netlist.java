package dev.lockstep.life.circuit;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A list of gates, in an order in which they can be evaluated. Gates and outputs refer to <em>values</em> by number:
 * the inputs come first, and then the result of each gate.
 */
public record Netlist(int inputs, List<Gate> gates, List<Integer> outputs) {
    public Netlist {
        gates = List.copyOf(gates);
        outputs = List.copyOf(outputs);
    }

    /** Returns whether a gate or an output uses the value. */
    public boolean reads(int value) {
        for (Gate gate : gates) {
            if (gate.a() == value || gate.b() == value || gate.c() == value) {
                return true;
            }
        }
        return outputs.contains(value);
    }

    /** Encodes the netlist as one line: the number of inputs, then each gate's table and operands, then the outputs. */
    String encode() {
        return inputs + ";"
                + gates.stream()
                        .map(gate -> gate.table() + " " + gate.a() + " " + gate.b() + " " + gate.c())
                        .collect(Collectors.joining(" "))
                + ";" + outputs.stream().map(String::valueOf).collect(Collectors.joining(" "));
    }

    static Netlist decode(String line) {
        String[] parts = line.split(";", -1);
        List<Integer> numbers = numbers(parts[1]);
        var gates = new ArrayList<Gate>();
        for (int i = 0; i < numbers.size(); i += 4) {
            gates.add(new Gate(numbers.get(i), numbers.get(i + 1), numbers.get(i + 2), numbers.get(i + 3)));
        }
        return new Netlist(Integer.parseInt(parts[0]), gates, numbers(parts[2]));
    }

    private static List<Integer> numbers(String text) {
        var numbers = new ArrayList<Integer>();
        for (String number : text.split(" ", -1)) {
            if (!number.isEmpty()) {
                numbers.add(Integer.valueOf(number));
            }
        }
        return numbers;
    }
}
