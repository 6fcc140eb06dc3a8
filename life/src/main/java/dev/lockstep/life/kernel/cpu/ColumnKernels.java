package dev.lockstep.life.kernel.cpu;

import dev.lockstep.life.circuit.Circuit;
import dev.lockstep.life.circuit.Circuit.Lines;
import dev.lockstep.life.circuit.CircuitCompiler;
import dev.lockstep.life.circuit.GateSet;
import dev.lockstep.life.rule.CircuitTransition;
import dev.lockstep.life.rule.DecisionDiagram;
import dev.lockstep.life.rule.RangeCount;
import dev.lockstep.life.rule.Transition;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A rule's CPU kernels, one for each of its phases. This is where a case of {@link Transition} gets its CPU code.
 *
 * @param lanes how many {@code long}s wide they are
 */
public record ColumnKernels(List<ColumnKernel> byPhase, int lanes) {
    private static final int MAX_CACHED = 32;

    /** Recently used kernels are cached, because a new one runs slowly until the JIT has compiled it. */
    private static final LinkedHashMap<List<Object>, ColumnKernels> RECENT = new LinkedHashMap<>();

    /** Returns kernels that are ready at once: they use 64-bit words, and skip the search for a short circuit. */
    public static ColumnKernels quick(Transition transition, ColumnKernel.WordLayout layout) {
        // Every run comes here, and a switch over types would cost it milliseconds to link.
        if (transition instanceof CircuitTransition circuit) {
            return generate(CircuitCompiler.quick(circuit, GateSet.BINARY, Lines.ROWS), layout, Long.SIZE);
        }
        return transition instanceof RangeCount count
                ? RangeWindows.kernels(count, layout, OptionalInt.empty())
                : tuned(transition, layout, Long.SIZE);
    }

    /** Returns the fastest bytecode for a transition, with vectors of at most the given number of bits. */
    public static ColumnKernels tuned(Transition transition, ColumnKernel.WordLayout layout, int bits) {
        return switch (transition) {
            case CircuitTransition circuit ->
                generate(CircuitCompiler.thorough(circuit, GateSet.BINARY, Lines.ROWS), layout, bits);
            case RangeCount count -> RangeWindows.kernels(count, layout, OptionalInt.of(bits));
            case DecisionDiagram diagram -> ofDiagram(diagram, layout, bits);
        };
    }

    private static ColumnKernels ofDiagram(DecisionDiagram diagram, ColumnKernel.WordLayout layout, int bits) {
        CompiledDiagram compiled = CompiledDiagram.of(diagram);
        Optional<List<Circuit>> circuits = compiled.circuits(GateSet.BINARY, Lines.ROWS);
        if (circuits.isPresent()) {
            return generate(circuits.get(), layout, bits);
        }
        var byPhase = new ArrayList<ColumnKernel>();
        for (CellLookup lookup : compiled.lookups()) {
            byPhase.add(new LookupKernel(lookup, diagram.planes(), layout));
        }
        return new ColumnKernels(byPhase, 1);
    }

    private static synchronized ColumnKernels generate(
            List<Circuit> circuits, ColumnKernel.WordLayout layout, int bits) {
        var key = new ArrayList<Object>(List.of(layout, bits));
        for (Circuit circuit : circuits) {
            key.add(circuit.encode());
        }
        ColumnKernels kernels = RECENT.remove(key);
        if (kernels == null) {
            var byPhase = new ArrayList<ColumnKernel>();
            for (Circuit circuit : circuits) {
                byPhase.add(KernelGenerator.generate(circuit, layout, bits));
            }
            kernels = new ColumnKernels(byPhase, bits / Long.SIZE);
        }
        RECENT.put(key, kernels);
        if (RECENT.size() > MAX_CACHED) {
            RECENT.pollFirstEntry();
        }
        return kernels;
    }
}
