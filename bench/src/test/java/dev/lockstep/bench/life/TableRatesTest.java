package dev.lockstep.bench.life;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.lockstep.life.Pattern;
import dev.lockstep.life.Rule;
import org.junit.jupiter.api.Test;

class TableRatesTest {
    @Test
    void theBoardFillsItsTorusWithAllTheStatesInEqualShares() {
        Rule rule = Rule.parse("WireWorld:T256,256");
        Pattern board = TableRates.fullBoard(rule, 8);
        assertThat(board.box()).isEqualTo(rule.grid());
        int[] counts = new int[rule.states()];
        for (int i = 0; i < 256 * 256; i++) {
            counts[board.state(i % 256 - 128, i / 256 - 128)]++;
        }
        for (int count : counts) {
            assertThat(count).isCloseTo(256 * 256 / 4, withinPercentage(8));
        }
    }
}
