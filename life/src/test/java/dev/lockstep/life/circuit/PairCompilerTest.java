package dev.lockstep.life.circuit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.life.rule.CircuitTransition;
import dev.lockstep.life.rule.NeighbourhoodTable;
import dev.lockstep.life.rule.RuleParser;
import java.util.ArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PairCompilerTest {
    /** Tries every block of four columns and three rows, whose cell (x, y) is bit 3x + y. */
    @ParameterizedTest
    @ValueSource(strings = {"B3/S23", "B2/S", "B/S", "B/S012345678", "B3678/S34678", "B0124/S27"})
    void bothCellsFollowTheTable(String rule) {
        NeighbourhoodTable table = table(rule);
        Netlist pair = PairCompiler.search(table);
        for (int block = 0; block < 1 << 12; block++) {
            var values = new ArrayList<Long>();
            for (int x = 0; x < 4; x++) {
                long sum = Integer.bitCount(block >> (3 * x) & 7);
                values.add(sum & 1);
                values.add(sum >> 1);
            }
            values.add(block >> 4 & 1L);
            values.add(block >> 7 & 1L);
            for (Gate gate : pair.gates()) {
                values.add(gate.apply(values.get(gate.a()), values.get(gate.b()), values.get(gate.c())) & 1);
            }
            for (int cell = 0; cell < 2; cell++) {
                // These rules are symmetric, so the block may be read as rows.
                assertThat(values.get(pair.outputs().get(cell)) == 1).isEqualTo(table.lives(block >> (3 * cell) & 511));
            }
        }
    }

    /** Two cells alone take six gates each. */
    @Test
    void lifeSharesAGate() {
        assertThat(PairCompiler.search(table("B3/S23")).gates()).hasSizeLessThan(12);
    }

    @ParameterizedTest
    @ValueSource(strings = {"B2-a/S12", "B2/S34H", "B2/S013V"})
    void aRuleThatDependsOnPositionsHasNoPairs(String rule) {
        assertThat(PairCompiler.thorough(table(rule))).isEmpty();
    }

    private static NeighbourhoodTable table(String rule) {
        return ((CircuitTransition) RuleParser.parse(rule).transition())
                .tables()
                .getFirst();
    }
}
