package dev.lockstep.life.rule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.lockstep.life.rule.RangeCount.Neighbour;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Tests the range and symmetries that each kind of transition reports, and the transitions that are refused. */
class TransitionTest {
    private static final Offset EAST = new Offset(1, 0);

    @Test
    void eachCaseKnowsItsRange() {
        assertThat(RuleParser.parse("B3/S23").transition().range()).isEqualTo(1);
        assertThat(TestRules.bosco().range()).isEqualTo(5);
        assertThat(TestRules.randomDiagram(3, 4, 1).range()).isEqualTo(4);
    }

    @Test
    void aCountHasTheSymmetriesOfItsWeights() {
        assertThat(TestRules.bosco().has(Symmetry.CLOCKWISE)).isTrue();
        RangeCount heavierToTheEast = TestRules.parity(2, 2, false);
        assertThat(heavierToTheEast.has(Symmetry.MIRROR_Y)).isTrue();
        assertThat(heavierToTheEast.has(Symmetry.MIRROR_X)).isFalse();
    }

    @Test
    void aRuleThatWouldFillEmptySpaceIsRefused() {
        BitSet zero = BitSet.valueOf(new long[] {1});
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new RangeCount(List.of(new Neighbour(EAST, 1)), zero, zero, 2))
                .withMessageContaining("empty space");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new DecisionDiagram(2, List.of(EAST), List.of(new int[] {1, 0}), Set.of()))
                .withMessageContaining("empty space");
    }

    @Test
    void aDiagramWithAnEdgeToNowhereIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new DecisionDiagram(2, List.of(EAST), List.of(new int[] {0, 2}), Set.of()))
                .withMessageContaining("layer 0");
    }
}
