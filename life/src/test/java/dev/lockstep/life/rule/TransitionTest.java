package dev.lockstep.life.rule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.lockstep.life.rule.RangeCount.Outcomes;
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
        assertThat(TestRules.wireWorld().range()).isEqualTo(1);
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
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new RangeCount(new Weights(1, (_, _) -> 1), 2, new Outcomes(_ -> true, _ -> true)))
                .withMessageContaining("empty space");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new DecisionDiagram(2, List.of(EAST), List.of(new int[] {1, 0}), Set.of()))
                .withMessageContaining("empty space");
    }

    @Test
    void aDiagramThatReadsPastItsNeighboursIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(
                        () -> new DecisionDiagram(2, List.of(new Offset(0, 2)), List.of(new int[] {0, 1}), Set.of()))
                .withMessageContaining("3×3");
    }

    @Test
    void aDiagramWithAnEdgeToNowhereIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new DecisionDiagram(2, List.of(EAST), List.of(new int[] {0, 2}), Set.of()))
                .withMessageContaining("layer 0");
    }
}
