package dev.lockstep.life.circuit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.life.circuit.Circuit.Lines;
import dev.lockstep.life.rule.CircuitTransition;
import dev.lockstep.life.rule.NeighbourhoodTable;
import dev.lockstep.life.rule.RandomRules;
import dev.lockstep.life.rule.RuleParser;
import dev.lockstep.runtime.Sampled;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks compiled circuits against their rules' tables, and their lengths against known good ones. */
class CircuitCompilerTest {
    private final SplittableRandom random = new SplittableRandom(11);

    @ParameterizedTest
    @EnumSource
    void quickCircuitsAreRightOnAllNeighbourhoods(RandomRules.Family family) {
        for (int i = 0; i < 8; i++) {
            CircuitTransition transition = (CircuitTransition)
                    RuleParser.parse(RandomRules.of(family, random)).transition();
            GateSet gateSet = List.of(GateSet.values()).get(i % GateSet.values().length);
            Lines lines = i % 4 < 2 ? Lines.ROWS : Lines.COLUMNS;
            List<Circuit> circuits = CircuitCompiler.quick(transition, gateSet, lines);
            for (int phase = 0; phase < circuits.size(); phase++) {
                check(circuits.get(phase), transition, transition.tables().get(phase), gateSet, lines);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    @Sampled(oneIn = 4)
    void searchedCircuitsAreRightOnAllNeighbourhoods(RandomRules.Family family) {
        searchAndCheck(RandomRules.of(family, random));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"B/S", "B/S012345678", "B12345678/S012345678", "B012345678/S", "//2", "//256", "B/SHistory"})
    void rulesThatNeedFewGatesOrNoneAreRight(String rule) {
        searchAndCheck(rule);
    }

    /** Eight gates is the fewest known for Life. The GPU's speed is inversely proportional to the number of gates. */
    @ParameterizedTest
    @CsvSource({"Life,8", "HighLife,9", "Day & Night,10", "B2-a/S12,13", "tlife,14", "Brian's Brain,10", "Star Wars,14"
    })
    void wellKnownRulesGetShortCircuits(String rule, int gates) {
        assertThat(search(rule).gates()).isLessThanOrEqualTo(gates);
    }

    @Test
    void aRuleAlwaysGetsTheSameCircuitAndTheCacheKeepsIt() {
        Circuit circuit = search("B368/S245");
        CircuitTransition transition =
                (CircuitTransition) RuleParser.parse("B368/S245").transition();
        for (int time = 0; time < 2; time++) {
            assertThat(CircuitCompiler.thorough(transition, GateSet.TERNARY, Lines.COLUMNS))
                    .containsExactly(circuit);
        }
    }

    private static Circuit search(String rule) {
        CircuitTransition transition =
                (CircuitTransition) RuleParser.parse(rule).transition();
        return CircuitCompiler.search(transition, transition.tables().getFirst(), GateSet.TERNARY, Lines.COLUMNS);
    }

    private void searchAndCheck(String rule) {
        CircuitTransition transition =
                (CircuitTransition) RuleParser.parse(rule).transition();
        NeighbourhoodTable table = transition.tables().getLast();
        for (GateSet gateSet : GateSet.values()) {
            Lines lines = gateSet == GateSet.TERNARY ? Lines.COLUMNS : Lines.ROWS;
            check(CircuitCompiler.search(transition, table, gateSet, lines), transition, table, gateSet, lines);
        }
    }

    /** Checks all 512 neighbourhoods, with every possible state in the centre and random states around it. */
    private void check(
            Circuit circuit, CircuitTransition transition, NeighbourhoodTable table, GateSet gateSet, Lines lines) {
        int[] alive = IntStream.range(0, transition.states())
                .filter(transition::isAlive)
                .toArray();
        int[] dead = IntStream.range(0, transition.states())
                .filter(state -> !transition.isAlive(state))
                .toArray();
        for (int neighbourhood = 0; neighbourhood < NeighbourhoodTable.SIZE; neighbourhood++) {
            for (int centre : (neighbourhood & NeighbourhoodTable.CENTRE) != 0 ? alive : dead) {
                int[] square = new int[9];
                for (int i = 0; i < 9; i++) {
                    int[] states = (neighbourhood << i & 256) != 0 ? alive : dead;
                    square[i] = i == 4 ? centre : states[random.nextInt(states.length)];
                }
                int expected = transition.next(
                        centre,
                        table.lives(neighbourhood),
                        IntStream.range(0, 9)
                                .anyMatch(
                                        i -> transition.blocks(square[i]) && (transition.blockers() << i & 256) != 0));
                int actual = run(circuit, square, lines);
                if (actual != expected) {
                    assertThat(actual)
                            .as("%s on %s", transition, Arrays.toString(square))
                            .isEqualTo(expected);
                }
            }
        }
        if (gateSet != GateSet.TERNARY) {
            int andNot = gateSet == GateSet.BINARY ? Gate.AND : Gate.AND_NOT;
            assertThat(List.of(circuit.line(), circuit.cell()))
                    .flatMap(Netlist::gates)
                    .allMatch(gate -> List.of(Gate.ZERO, Gate.AND, Gate.OR, Gate.XOR, andNot)
                            .contains(gate.table()));
        }
    }

    private static int run(Circuit circuit, int[] square, Lines lines) {
        int planes = circuit.planes();
        int[] signals = new int[3 * circuit.signals()];
        for (int line = 0; line < 3; line++) {
            int[] bits = new int[3 * planes];
            for (int i = 0; i < bits.length; i++) {
                int along = i / planes;
                bits[i] = square[lines == Lines.ROWS ? 3 * line + along : 3 * along + line] >> (i % planes) & 1;
            }
            System.arraycopy(run(circuit.line(), bits), 0, signals, line * circuit.signals(), circuit.signals());
        }
        int[] next = run(circuit.cell(), signals);
        return IntStream.range(0, planes).map(plane -> next[plane] << plane).sum();
    }

    /** Evaluates a netlist one bit at a time, by looking it up in each gate's table, as CUDA defines LOP3. */
    private static int[] run(Netlist netlist, int[] inputs) {
        int[] values = Arrays.copyOf(inputs, inputs.length + netlist.gates().size());
        int next = inputs.length;
        for (Gate gate : netlist.gates()) {
            values[next++] = gate.table() >> (4 * values[gate.a()] + 2 * values[gate.b()] + values[gate.c()]) & 1;
        }
        return netlist.outputs().stream().mapToInt(output -> values[output]).toArray();
    }
}
