package dev.lockstep.life.kernel.gpu;

import dev.lockstep.life.kernel.count.BitCircuit;
import dev.lockstep.life.kernel.count.CellLogic;

/** Writes a {@link CellLogic} as CUDA functions. */
final class CellLogicText {
    /** A longer function is called, since a copy of it for each neighbour would take minutes to compile. */
    private static final int MAX_GATES_TO_INLINE = 24;

    private CellLogicText() {}

    /** Declares {@code weightOf(state, weight)}, which writes the planes of the weight of a state. */
    static String weightOf(CellLogic logic, int planes) {
        var circuit = new BitCircuit<String>();
        int[] weight = logic.weightOf(circuit, GateText.inputs(circuit, "state", planes));
        return (circuit.neededFor(weight).size() > MAX_GATES_TO_INLINE ? "__device__ __noinline__" : "DEVICE")
                + " void weightOf(const Word* state, Word* weight) {\n"
                + GateText.of(circuit, weight, plane -> "weight[" + plane + "]") + "}\n";
    }

    /** Declares a function {@code name(state, sum, next)}, which writes the planes of the next state. */
    static String next(String name, CellLogic logic, int phase, int planes, int sumPlanes) {
        var circuit = new BitCircuit<String>();
        int[] state = GateText.inputs(circuit, "state", planes);
        int[] next = logic.next(circuit, phase, state, GateText.inputs(circuit, "sum", sumPlanes));
        return "DEVICE void " + name + "(const Word* state, const Word* sum, Word* next) {\n"
                + GateText.of(circuit, next, plane -> "next[" + plane + "]") + "}\n";
    }
}
