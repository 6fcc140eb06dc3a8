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

    /** Takes a circuit for each phase, and either a netlist for pairs of cells for each phase or none. */
    static String of(List<Circuit> circuits, List<Netlist> pairs, int phase) {
        var text = new StringBuilder();
        for (int turn = 0; turn < 2; turn++) {
            int own = (phase + turn) % circuits.size();
            text.append("struct " + (turn == 0 ? "EvenRule" : "OddRule") + " {\n");
            text.append("    static constexpr bool STEPS_PAIRS = " + !pairs.isEmpty() + ";\n");
            if (!pairs.isEmpty()) {
                text.append("    DEVICE static void pair(const Word* in, Word* out) {\n");
                text.append(body(pairs.get(own), elements("in", pairs.get(own).inputs())));
                text.append("    }\n");
            }
            text.append(members(circuits.get(own))).append("};\n");
        }
        return text.toString();
    }

    private static String members(Circuit circuit) {
        var cellInputs = new ArrayList<String>();
        for (String line : List.of("before", "own", "after")) {
            cellInputs.addAll(elements(line, circuit.signals()));
        }
        return "    static constexpr int SIGNALS = " + circuit.signals() + ";\n"
                + "    static constexpr unsigned READ_BEFORE = " + signalsRead(circuit, Circuit.BEFORE) + ";\n"
                + "    static constexpr unsigned READ_AFTER = " + signalsRead(circuit, Circuit.AFTER) + ";\n"
                + "    DEVICE static void line(const Word* cells, Word* out) {\n"
                + body(circuit.line(), elements("cells", circuit.line().inputs()))
                + "    }\n"
                + "    DEVICE static void cell(const Word* before, const Word* own, const Word* after, Word* out) {\n"
                + body(circuit.cell(), cellInputs)
                + "    }\n";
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
            text.append("        const Word " + value + " = lop3<0x"
                    + HexFormat.of().toHexDigits((byte) gate.table()) + ">(" + names.get(gate.a()) + ", "
                    + names.get(gate.b()) + ", " + names.get(gate.c()) + ");\n");
            names.add(value);
        }
        for (int i = 0; i < netlist.outputs().size(); i++) {
            text.append(
                    "        out[" + i + "] = " + names.get(netlist.outputs().get(i)) + ";\n");
        }
        return text.toString();
    }
}
