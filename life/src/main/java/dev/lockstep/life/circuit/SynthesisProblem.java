package dev.lockstep.life.circuit;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Boolean functions that are to be built from gates. It has the value of each input and each wanted output in every
 * case, as {@link Goal} defines cases. The outputs need to be right only in the cases of {@code careSet}.
 */
final class SynthesisProblem {
    final GateSet gateSet;
    final List<long[]> inputs;
    final List<long[]> outputs;
    final long[] careSet;

    SynthesisProblem(GateSet gateSet, List<long[]> inputs, List<long[]> outputs, long[] careSet) {
        this.gateSet = gateSet;
        this.inputs = inputs;
        this.outputs = outputs;
        this.careSet = careSet;
    }

    /** Evaluates every value of a netlist in every case. */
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

    /** Returns the cases of the care set in which a netlist with these values gives a wrong output. */
    long[] errors(Netlist netlist, long[][] values) {
        long[] wrong = new long[careSet.length];
        for (int output = 0; output < outputs.size(); output++) {
            long[] actual = values[netlist.outputs().get(output)];
            long[] wanted = outputs.get(output);
            for (int i = 0; i < wrong.length; i++) {
                wrong[i] |= (actual[i] ^ wanted[i]) & careSet[i];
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

    /** Picks as many of the values as a {@link GateFinder} takes, at random and in random order. */
    static int[] sampleCandidates(List<Integer> values, SplittableRandom random) {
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
