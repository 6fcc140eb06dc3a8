package dev.lockstep.life.circuit;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Functions to be made of gates: what each input and each output is in every case, and which cases matter. */
final class SynthesisProblem {
    final GateSet basis;
    final List<long[]> inputs;
    final List<long[]> outputs;
    final long[] matter;

    SynthesisProblem(GateSet basis, List<long[]> inputs, List<long[]> outputs, long[] matter) {
        this.basis = basis;
        this.inputs = inputs;
        this.outputs = outputs;
        this.matter = matter;
    }

    /** Every value of a netlist, in every case. */
    long[][] simulate(List<Gate> gates) {
        long[][] values = inputs.toArray(new long[inputs.size() + gates.size()][]);
        for (int i = 0; i < gates.size(); i++) {
            values[inputs.size() + i] = apply(gates.get(i), values);
        }
        return values;
    }

    static long[] apply(Gate gate, long[][] values) {
        long[] a = values[gate.a()];
        long[] b = values[gate.b()];
        long[] c = values[gate.c()];
        long[] result = new long[a.length];
        for (int i = 0; i < result.length; i++) {
            result[i] = gate.apply(a[i], b[i], c[i]);
        }
        return result;
    }

    /** The cases that matter in which a netlist with these values gives a wrong output. */
    long[] errors(Netlist netlist, long[][] values) {
        long[] wrong = new long[matter.length];
        for (int output = 0; output < outputs.size(); output++) {
            long[] actual = values[netlist.outputs().get(output)];
            long[] wanted = outputs.get(output);
            for (int i = 0; i < wrong.length; i++) {
                wrong[i] |= (actual[i] ^ wanted[i]) & matter[i];
            }
        }
        return wrong;
    }

    boolean isSolvedBy(Netlist netlist) {
        for (long wrong : errors(netlist, simulate(netlist.gates()))) {
            if (wrong != 0) {
                return false;
            }
        }
        return true;
    }

    /** As many of the values as a {@link GateFinder} takes, drawn at random and in random order. */
    static int[] draw(List<Integer> values, SplittableRandom random) {
        var rest = new ArrayList<>(values);
        int[] drawn = new int[Math.min(rest.size(), GateFinder.MAX_CANDIDATES)];
        for (int i = 0; i < drawn.length; i++) {
            int index = random.nextInt(rest.size());
            drawn[i] = rest.set(index, rest.getLast());
            rest.removeLast();
        }
        return drawn;
    }
}
