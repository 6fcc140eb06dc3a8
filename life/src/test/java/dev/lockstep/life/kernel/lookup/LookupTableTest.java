package dev.lockstep.life.kernel.lookup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.life.circuit.Circuit.Lines;
import dev.lockstep.life.circuit.DiagramCircuit;
import dev.lockstep.life.circuit.GateSet;
import dev.lockstep.life.circuit.ReducedDiagram;
import dev.lockstep.life.engine.DiagramContract;
import dev.lockstep.life.rule.DecisionDiagram;
import dev.lockstep.life.rule.Offset;
import dev.lockstep.life.rule.RandomDiagrams;
import dev.lockstep.life.rule.TestRules;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class LookupTableTest {
    private static ReducedDiagram reduce(DecisionDiagram diagram) {
        return ReducedDiagram.byPhase(diagram).getFirst();
    }

    private static int walk(LookupTable table, int[][] square) {
        int value = 0;
        for (List<Offset> stage : table.stages()) {
            int key = 0;
            for (Offset input : stage) {
                key = key << table.planes() | square[1 + input.dy()][1 + input.dx()];
            }
            value = table.entries()[value + key];
        }
        return value;
    }

    @Test
    void aWalkGivesTheDiagramsStateAndReadsAStateThatDoesNotExistAsEmpty() {
        var random = new SplittableRandom(1);
        for (int seed = 0; seed < 200; seed++) {
            int states = random.nextInt(2, 1 + (2 << seed % 8));
            var shape = RandomDiagrams.Shape.random(random);
            DecisionDiagram diagram = RandomDiagrams.chaotic(states, shape, random.nextInt(1, 12), seed);
            var table = new LookupTable(reduce(diagram), random.nextInt(1, 16), 1 << random.nextInt(14));
            for (int trial = 0; trial < 100; trial++) {
                int[][] bits = new int[3][3];
                int[][] valid = new int[3][3];
                for (int i = 0; i < 9; i++) {
                    int cell = random.nextInt(1 << diagram.planes());
                    bits[i / 3][i % 3] = cell;
                    valid[i / 3][i % 3] = cell < states ? cell : 0;
                }
                assertThat(walk(table, bits)).as("seed %d", seed).isEqualTo(diagram.next(0, valid, 1, 1));
            }
        }
    }

    @Test
    void reducingDropsEqualNodesUnreachableNodesAndIdleInputs() {
        List<Offset> inputs = List.of(new Offset(-1, 0), new Offset(0, 0), new Offset(1, 0));
        // The first input leads to nodes 0 and 1, which are equal. The next state is the sum of the other two, modulo
        // 2.
        List<int[]> layers = List.of(new int[] {0, 1}, new int[] {0, 1, 0, 1, 2, 2}, new int[] {0, 1, 1, 0, 1, 1});
        ReducedDiagram reduced = reduce(new DecisionDiagram(2, inputs, layers, Set.of()));
        assertThat(reduced.inputs()).isEqualTo(inputs.subList(1, 3));
        assertThat(new int[] {reduced.nodes(0), reduced.nodes(1)}).containsExactly(1, 2);
    }

    @Test
    void theContractMeetsBothCircuitsAndTablesOnEachDevice() {
        for (GateSet gateSet : GateSet.values()) {
            assertThat(DiagramContract.diagrams())
                    .extracting(
                            named -> DiagramCircuit.of(ReducedDiagram.byPhase(named.getPayload()), gateSet, Lines.ROWS)
                                    .isPresent())
                    .as("%s", gateSet)
                    .containsExactly(true, true, true, true, false, false, false, false, false, false);
        }
    }

    @Test
    void aTableIsEstimatedToCostFarMoreThanACircuit() {
        DiagramCost circuit = DiagramCost.of(TestRules.wireWorld());
        DiagramCost table = DiagramCost.of(RandomDiagrams.calm(8, RandomDiagrams.Shape.VON_NEUMANN, 60, 1));
        assertThat(List.of(circuit.dense(), circuit.tiles(), circuit.gpu())).allMatch(cost -> cost >= 1 && cost < 6);
        assertThat(List.of(table.dense(), table.tiles(), table.gpu())).allMatch(cost -> cost > 12);
    }
}
