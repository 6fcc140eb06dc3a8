package dev.lockstep.life.kernel.cpu;

import dev.lockstep.life.circuit.Circuit;
import dev.lockstep.life.circuit.DiagramCircuit;
import dev.lockstep.life.circuit.GateSet;
import dev.lockstep.life.circuit.ReducedDiagram;
import dev.lockstep.life.kernel.lookup.LookupTable;
import dev.lockstep.life.rule.DecisionDiagram;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** A decision diagram's two forms on the CPU: a circuit if the diagram is small, and a lookup table in any case. */
final class CompiledDiagram {
    /** A stage of a lookup table is small enough to stay in the second cache, beside the others. */
    private static final int MAX_STAGE_ENTRIES = 1 << 15;

    /** A diagram is compiled once for all its engines, so that they share the code that the JIT has made. */
    private static final Map<DecisionDiagram, CompiledDiagram> KNOWN = Collections.synchronizedMap(new WeakHashMap<>());

    private final List<ReducedDiagram> phases;
    private final Map<List<Enum<?>>, Optional<List<Circuit>>> circuits = new HashMap<>();
    private @Nullable List<CellLookup> lookups;

    private CompiledDiagram(DecisionDiagram diagram) {
        phases = ReducedDiagram.byPhase(diagram);
    }

    static CompiledDiagram of(DecisionDiagram diagram) {
        return KNOWN.computeIfAbsent(diagram, CompiledDiagram::new);
    }

    /** A circuit for each phase, if the diagram is small. */
    synchronized Optional<List<Circuit>> circuits(GateSet gateSet, Circuit.Lines lines) {
        return circuits.computeIfAbsent(List.of(gateSet, lines), _ -> DiagramCircuit.of(phases, gateSet, lines));
    }

    /** A lookup for each phase. */
    synchronized List<CellLookup> lookups() {
        if (lookups == null) {
            lookups = phases.stream()
                    .map(phase -> LookupGenerator.generate(
                            new LookupTable(phase, LookupGenerator.MAX_KEY_BITS, MAX_STAGE_ENTRIES)))
                    .toList();
        }
        return lookups;
    }
}
