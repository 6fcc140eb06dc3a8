package dev.lockstep.life.kernel.cpu;

import dev.lockstep.life.circuit.Circuit;
import dev.lockstep.life.circuit.Circuit.Lines;
import dev.lockstep.life.circuit.CircuitCompiler;
import dev.lockstep.life.kernel.x86.Avx;
import dev.lockstep.life.kernel.x86.TileFunction;
import dev.lockstep.life.kernel.x86.WindowFunction;
import dev.lockstep.life.rule.CircuitTransition;
import dev.lockstep.life.rule.DecisionDiagram;
import dev.lockstep.life.rule.Transition;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A rule's machine code for windows and tiles. Each is generated when it is first asked for. */
public final class MachineCode implements WindowKernel {
    private final Avx avx;

    /** A circuit for each phase. */
    private final List<Circuit> circuits;

    // These are by the phase of the first generation. Threads may race to fill them, as any of their results will do.
    private final @Nullable WindowFunction[] windows;
    private final @Nullable TileFunction[] tiles;

    private MachineCode(Avx avx, List<Circuit> circuits) {
        this.avx = avx;
        this.circuits = circuits;
        windows = new WindowFunction[circuits.size()];
        tiles = new TileFunction[circuits.size()];
    }

    /**
     * Returns the machine code for a rule, unless it is no circuit or the instruction set has none.
     *
     * @param thorough whether to search for a short circuit
     */
    static Optional<MachineCode> of(Transition transition, InstructionSet set, boolean thorough) {
        return set.avx()
                .flatMap(avx -> circuits(transition, avx, Lines.ROWS, thorough).map(all -> new MachineCode(avx, all)));
    }

    /** Returns a rule's circuit for each phase, in the gates of an instruction set, unless the rule is no circuit. */
    static Optional<List<Circuit>> circuits(Transition transition, Avx avx, Lines lines, boolean thorough) {
        if (transition instanceof CircuitTransition rule) {
            return Optional.of(
                    thorough
                            ? CircuitCompiler.thorough(rule, avx.gateSet(), lines)
                            : CircuitCompiler.quick(rule, avx.gateSet(), lines));
        }
        return transition instanceof DecisionDiagram rule
                ? CompiledDiagram.of(rule).circuits(avx.gateSet(), lines)
                : Optional.empty();
    }

    /** The kernel for a pass over tiles that starts in the given phase. */
    public TileFunction tiles(int phase) {
        TileFunction function = tiles[phase];
        if (function == null) {
            function = new TileFunction(avx, circuitsFrom(phase));
            tiles[phase] = function;
        }
        return function;
    }

    @Override
    public void step(long[] words, int count, int[] heights, int from, int to, int phase) {
        int firstPhase = (phase + from) % circuits.size();
        WindowFunction function = windows[firstPhase];
        if (function == null) {
            function = new WindowFunction(avx, circuitsFrom(firstPhase));
            windows[firstPhase] = function;
        }
        for (int first = 0; first < count && from < to; first += avx.lanes()) {
            int height = WindowKernel.tallest(heights, first, avx.lanes(), count);
            function.step(words, Windows.index(first, from, 0), height - 2 * from, to - from);
        }
    }

    private List<Circuit> circuitsFrom(int phase) {
        return phase == 0 ? circuits : circuits.reversed();
    }
}
