package dev.lockstep.life.engine.cpu;

import dev.lockstep.life.circuit.Basis;
import dev.lockstep.life.circuit.Circuit;
import dev.lockstep.life.circuit.Circuit.Lines;
import dev.lockstep.life.circuit.CircuitCompiler;
import dev.lockstep.life.rule.Transition;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;

/**
 * A rule's kernels, one for each of its tables.
 *
 * @param lanes how many {@code long}s wide they are
 */
record Kernels(List<ColumnKernel> byPhase, int lanes) {
    private static final int KEPT = 32;

    /** Kernels used lately, because a new one runs slowly until the JIT has compiled it. */
    private static final LinkedHashMap<List<Object>, Kernels> RECENT = new LinkedHashMap<>();

    /** Kernels that are ready at once: 64-bit words, and no search for a short circuit. */
    static Kernels quick(Transition transition, ColumnKernel.Words words) {
        return generate(CircuitCompiler.quick(transition, Basis.BINARY, Lines.ROWS), words, Long.SIZE);
    }

    static Kernels tuned(Transition transition, ColumnKernel.Words words, int bits) {
        return generate(CircuitCompiler.thorough(transition, Basis.BINARY, Lines.ROWS), words, bits);
    }

    private static synchronized Kernels generate(List<Circuit> circuits, ColumnKernel.Words words, int bits) {
        var key = new ArrayList<Object>(List.of(words, bits));
        for (Circuit circuit : circuits) {
            key.add(circuit.encode());
        }
        Kernels kernels = RECENT.remove(key);
        if (kernels == null) {
            var byPhase = new ArrayList<ColumnKernel>();
            for (Circuit circuit : circuits) {
                byPhase.add(KernelGenerator.generate(circuit, words, bits));
            }
            kernels = new Kernels(byPhase, bits / Long.SIZE);
        }
        RECENT.put(key, kernels);
        if (RECENT.size() > KEPT) {
            RECENT.pollFirstEntry();
        }
        return kernels;
    }
}
