package dev.lockstep.life.kernel.lookup;

import dev.lockstep.life.circuit.Circuit;
import dev.lockstep.life.circuit.DiagramCircuit;
import dev.lockstep.life.circuit.GateSet;
import dev.lockstep.life.circuit.ReducedDiagram;
import dev.lockstep.life.rule.DecisionDiagram;
import dev.lockstep.life.rule.Transition;
import java.util.List;
import java.util.Optional;

/**
 * Estimates what a cell update costs under a decision diagram, as a multiple of its cost under Life on the same engine. The
 * figures for tables are from the sections {@code cpu-tables} and {@code gpu-tables} of the Life benchmark.
 *
 * @param dense on a dense board on the CPU
 * @param tiles for a cell of a tile that is awake, on the CPU. Only the cells near a change are looked up, so a table loses
 *     less here than on a board.
 * @param gpu on any engine on a GPU
 */
public record DiagramCost(double dense, double tiles, double gpu) {
    private static final double LIFE_GATES_ON_CPU = 25;
    private static final double LIFE_GATES_ON_GPU = 8;

    // What a table costs for each cell that it reads.
    private static final double DENSE_PER_INPUT = 150;
    private static final double TILES_PER_INPUT = 5;
    private static final double GPU_PER_INPUT = 20;

    /** Returns the costs of a rule that is a decision diagram, and nothing for any other. */
    public static Optional<DiagramCost> ifDiagram(Transition transition) {
        return transition instanceof DecisionDiagram diagram ? Optional.of(of(diagram)) : Optional.empty();
    }

    public static DiagramCost of(DecisionDiagram diagram) {
        List<ReducedDiagram> phases = ReducedDiagram.byPhase(diagram);
        int inputs = phases.getFirst().inputs().size();
        Optional<Double> onCpu = gates(phases, GateSet.BINARY).map(gates -> Math.max(1, gates / LIFE_GATES_ON_CPU));
        Optional<Double> onGpu = gates(phases, GateSet.TERNARY).map(gates -> Math.max(1, gates / LIFE_GATES_ON_GPU));
        return new DiagramCost(
                onCpu.orElse(inputs * DENSE_PER_INPUT),
                onCpu.orElse(inputs * TILES_PER_INPUT),
                onGpu.orElse(inputs * GPU_PER_INPUT));
    }

    private static Optional<Integer> gates(List<ReducedDiagram> phases, GateSet gateSet) {
        return DiagramCircuit.of(phases, gateSet, Circuit.Lines.ROWS)
                .map(circuits -> circuits.getFirst().gates());
    }
}
