package dev.lockstep.life.kernel.gpu;

import dev.lockstep.life.circuit.Circuit;
import dev.lockstep.life.circuit.CircuitCompiler;
import dev.lockstep.life.circuit.DiagramCircuit;
import dev.lockstep.life.circuit.GateSet;
import dev.lockstep.life.circuit.Netlist;
import dev.lockstep.life.circuit.PairCompiler;
import dev.lockstep.life.circuit.ReducedDiagram;
import dev.lockstep.life.rule.CircuitTransition;
import dev.lockstep.life.rule.DecisionDiagram;
import dev.lockstep.life.rule.RangeCount;
import dev.lockstep.life.rule.Transition;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.KernelSource;
import dev.lockstep.runtime.host.Workers;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A rule as the {@code rule.cuh} that a stepping kernel includes. This is where a case of {@link Transition} gets its GPU
 * code, and all that a GPU engine knows of how a rule is computed. Only numbers go into the header, never a name.
 *
 * <p>The header declares {@code EvenRule} and {@code OddRule}, for two generations in turn, in one of two forms. Both work
 * on words of 32 independent cells.
 *
 * <ul>
 *   <li>With {@code RULE_IS_CIRCUIT} each has the {@code line} and {@code cell} functions of a {@link Circuit}. An engine
 *       keeps the cells in registers, and runs several generations on them.
 *   <li>Otherwise each has {@code next(words, out)}, which writes the planes of the next state. It calls
 *       {@code words(dx, dy, plane)} for the neighbours that it needs, at most {@link #range} cells away.
 * </ul>
 *
 * <p>A large decision diagram has the second form. Its code reads a table, which {@link #kernel} puts on the GPU.
 */
public final class GpuRule {
    private final Transition transition;
    private final boolean circuit;
    private final double gates;

    /** Generates the header, given the phase that {@code EvenRule} is to step. */
    private final IntFunction<String> header;

    private final @Nullable LookupSource lookup;

    private GpuRule(Transition transition, boolean circuit, double gates, IntFunction<String> header) {
        this(transition, circuit, gates, header, null);
    }

    private GpuRule(
            Transition transition,
            boolean circuit,
            double gates,
            IntFunction<String> header,
            @Nullable LookupSource lookup) {
        this.lookup = lookup;
        this.transition = transition;
        this.circuit = circuit;
        this.gates = gates;
        this.header = header;
    }

    /**
     * Generates a rule's code. The first search for a rule's circuit takes about half a second.
     *
     * @param lines whether the engine feeds a circuit with rows or with columns of three cells
     */
    public static GpuRule of(Transition transition, Circuit.Lines lines) {
        return switch (transition) {
            case CircuitTransition rule -> ofCircuits(rule, CircuitCompiler.thorough(rule, GateSet.TERNARY, lines));
            case RangeCount rule -> {
                var source = new RangeWindowSource(rule);
                yield new GpuRule(rule, false, source.gates(), source::header);
            }
            case DecisionDiagram rule -> ofDiagram(rule, lines);
        };
    }

    /**
     * Generates a rule's code for the dense engine. A circuit reads columns, and if {@link PairCompiler} saves gates, it also
     * has {@code STEPS_PAIRS} and the function {@code pair}.
     */
    public static GpuRule forDenseEngine(Transition transition) {
        if (!(transition instanceof CircuitTransition.TwoState rule)) {
            return of(transition, Circuit.Lines.COLUMNS);
        }
        CompletableFuture<List<Netlist>> search = CompletableFuture.supplyAsync(
                () -> rule.tables().stream()
                        .flatMap(table -> PairCompiler.thorough(table).stream())
                        .toList(),
                Workers::inBackground);
        List<Circuit> circuits = CircuitCompiler.thorough(rule, GateSet.TERNARY, Circuit.Lines.COLUMNS);
        GpuRule single = ofCircuits(rule, circuits);
        List<Netlist> pairs = search.join();
        double gates = pairs.stream()
                .mapToDouble(pair -> PairCompiler.LINE_GATES + pair.gates().size() / 2.0)
                .max()
                .orElse(single.gates);
        return pairs.size() == circuits.size() && gates < single.gates
                ? new GpuRule(rule, true, gates, phase -> CircuitSource.of(circuits, pairs, phase))
                : single;
    }

    private static GpuRule ofCircuits(Transition transition, List<Circuit> circuits) {
        int gates = circuits.stream().mapToInt(Circuit::gates).max().orElseThrow();
        return new GpuRule(transition, true, gates, phase -> CircuitSource.of(circuits, List.of(), phase));
    }

    private static GpuRule ofDiagram(DecisionDiagram rule, Circuit.Lines lines) {
        List<ReducedDiagram> phases = ReducedDiagram.byPhase(rule);
        Optional<List<Circuit>> circuits = DiagramCircuit.of(phases, GateSet.TERNARY, lines);
        if (circuits.isPresent()) {
            return ofCircuits(rule, circuits.get());
        }
        var lookup = new LookupSource(phases);
        return new GpuRule(rule, false, lookup.gates(), lookup::header, lookup);
    }

    /** Compiles a source that has this rule's header, and gives the kernel the rule's table if it has one. */
    public Kernel kernel(Gpu gpu, KernelSource source, String function) {
        if (lookup != null) {
            lookup.upload(gpu, source);
        }
        return gpu.kernel(source, function);
    }

    /** Adds this rule's header to a kernel's source. {@code EvenRule} steps the given phase. */
    public KernelSource addTo(KernelSource source, int phase) {
        return source.withHeader("rule.cuh", header.apply(phase)).with("RULE_IS_CIRCUIT", circuit ? 1 : 0);
    }

    /** Whether the header has the form of a circuit, and not that with {@code next}. */
    public boolean isCircuit() {
        return circuit;
    }

    /** The instructions that one generation of 32 cells costs, from which engines size their launches. */
    public int gates() {
        return (int) Math.ceil(gates);
    }

    /** The same without rounding up. Two words may share a gate. */
    public double exactGates() {
        return gates;
    }

    /** See {@link Transition#range}. */
    public int range() {
        return transition.range();
    }

    /** See {@link Transition#planes}. */
    public int planes() {
        return transition.planes();
    }

    /** See {@link Transition#phases}. */
    public int phases() {
        return transition.phases();
    }
}
