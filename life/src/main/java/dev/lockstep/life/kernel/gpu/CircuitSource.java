package dev.lockstep.life.kernel.gpu;

import dev.lockstep.life.circuit.Circuit;
import dev.lockstep.life.circuit.Gate;
import dev.lockstep.life.circuit.Netlist;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** Writes circuits as the header of a {@link GpuRule}, with one LOP3 instruction for each gate. */
final class CircuitSource {
    private CircuitSource() {}

    static String of(Circuit even, Circuit odd) {
        return struct("EvenRule", even) + struct("OddRule", odd);
    }

    private static String struct(String name, Circuit circuit) {
        var cellInputs = new ArrayList<String>();
        for (String line : List.of("before", "own", "after")) {
            cellInputs.addAll(elements(line, circuit.signals()));
        }
        return "struct " + name + " {\n"
                + "    static constexpr int SIGNALS = " + circuit.signals() + ";\n"
                + "    static constexpr unsigned READ_BEFORE = " + signalsRead(circuit, Circuit.BEFORE) + ";\n"
                + "    static constexpr unsigned READ_AFTER = " + signalsRead(circuit, Circuit.AFTER) + ";\n"
                + "    DEVICE static void line(const Word* cells, Word* out) {\n"
                + body(circuit.line(), elements("cells", circuit.line().inputs()))
                + "    }\n"
                + "    DEVICE static void cell(const Word* before, const Word* own, const Word* after, Word* out) {\n"
                + body(circuit.cell(), cellInputs)
                + "    }\n};\n";
    }

    private static int signalsRead(Circuit circuit, int whichLine) {
        int mask = 0;
        for (int signal = 0; signal < circuit.signals(); signal++) {
            mask |= circuit.reads(whichLine, signal) ? 1 << signal : 0;
        }
        return mask;
    }

    private static List<String> elements(String array, int count) {
        var names = new ArrayList<String>();
        for (int i = 0; i < count; i++) {
            names.add(array + "[" + i + "]");
        }
        return names;
    }

    private static String body(Netlist netlist, List<String> inputs) {
        var names = new ArrayList<>(inputs);
        var text = new StringBuilder();
        for (Gate gate : netlist.gates()) {
            String value = "v" + names.size();
            String expression = lop3(gate, names);
            var carry = new Gate(Gate.MAJORITY, gate.a(), gate.b(), gate.c());
            if (gate.table() == Gate.PARITY && netlist.gates().contains(carry)) {
                // The compiler merges the two copies of the carry.
                expression = "sumBit(" + operands(gate, names) + ", " + lop3(carry, names) + ")";
            }
            text.append("        const Word " + value + " = " + expression + ";\n");
            names.add(value);
        }
        for (int i = 0; i < netlist.outputs().size(); i++) {
            text.append(
                    "        out[" + i + "] = " + names.get(netlist.outputs().get(i)) + ";\n");
        }
        return text.toString();
    }

    private static String lop3(Gate gate, List<String> names) {
        return "lop3<0x" + HexFormat.of().toHexDigits((byte) gate.table()) + ">(" + operands(gate, names) + ")";
    }

    private static String operands(Gate gate, List<String> names) {
        return names.get(gate.a()) + ", " + names.get(gate.b()) + ", " + names.get(gate.c());
    }
}
