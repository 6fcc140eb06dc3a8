package dev.lockstep.life.kernel.gpu;

import dev.lockstep.life.circuit.Gate;
import dev.lockstep.life.kernel.count.BitCircuit;
import java.util.HexFormat;
import java.util.function.IntFunction;

/** Writes a {@link BitCircuit}, whose inputs are CUDA expressions, as CUDA statements. */
final class GateText {
    private GateText() {}

    /** Returns statements that compute the outputs, and then assign each to the variable that {@code target} names for it. */
    static String of(BitCircuit<String> circuit, int[] outputs, IntFunction<String> target) {
        var text = new StringBuilder();
        for (int signal : circuit.neededFor(outputs)) {
            text.append("const Word ").append(name(signal)).append(" = ");
            text.append(expression(circuit.node(signal))).append(";\n");
        }
        for (int i = 0; i < outputs.length; i++) {
            text.append(target.apply(i)).append(" = ").append(name(outputs[i])).append(";\n");
        }
        return text.toString();
    }

    /** Loads the elements of an array. */
    static int[] inputs(BitCircuit<String> circuit, String array, int count) {
        int[] signals = new int[count];
        for (int i = 0; i < count; i++) {
            signals[i] = circuit.input(array + "[" + i + "]");
        }
        return signals;
    }

    /** A gate of two inputs is left as an operator, so that the compiler can merge it with another into one LOP3. */
    private static String expression(BitCircuit.Node<String> node) {
        return switch (node) {
            case BitCircuit.Input<String>(String source) -> source;
            case BitCircuit.Parity<String>(int a, int b, int c) ->
                BitCircuit.isConstant(a) ? name(b) + " ^ " + name(c) : lop3(Gate.A ^ Gate.B ^ Gate.C, a, b, c);
            case BitCircuit.Majority<String>(int a, int b, int c)
            when BitCircuit.isConstant(a) -> name(b) + (a == BitCircuit.TRUE ? " | " : " & ") + name(c);
            case BitCircuit.Majority<String>(int a, int b, int c) -> {
                int x = BitCircuit.isComplement(a) ? ~Gate.A : Gate.A;
                int y = BitCircuit.isComplement(b) ? ~Gate.B : Gate.B;
                int z = BitCircuit.isComplement(c) ? ~Gate.C : Gate.C;
                yield lop3((x & y) | (x & z) | (y & z), a, b, c);
            }
        };
    }

    private static String lop3(int table, int a, int b, int c) {
        return "lop3<0x" + HexFormat.of().toHexDigits((byte) table) + ">(" + nodeName(a) + ", " + nodeName(b) + ", "
                + nodeName(c) + ")";
    }

    private static String name(int signal) {
        return (BitCircuit.isComplement(signal) ? "~" : "") + nodeName(signal);
    }

    private static String nodeName(int signal) {
        return BitCircuit.isConstant(signal) ? "0u" : "v" + BitCircuit.number(signal);
    }
}
