package dev.lockstep.life;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** Tests the common names of objects, and the table that shows them. */
class ObjectNamesTest {
    @Test
    void otherRulesShareOnlyTheNamesThatFollowFromTheCells() {
        Rule highLife = Rule.parse("B36/S23");
        assertThat(ObjectNames.of(Rule.LIFE, "xp2_7e")).hasValue("toad");
        assertThat(ObjectNames.of(highLife, "xp2_7e")).isEmpty();
        assertThat(ObjectNames.of(highLife, "xs4_33")).hasValue("block");
        assertThat(ObjectNames.of(highLife, "xq4_153")).hasValue("glider");
        assertThat(ObjectNames.of(highLife, "yl144_16")).hasValue("linear growth");
        assertThat(ObjectNames.of(Rule.LIFE, "xs16_69egmiczx1")).isEmpty();
    }

    @Test
    void aTableHasCountsSharesNamesAndRemarks() {
        var objects = new TreeMap<>(Map.of("xp2_7", 9_999L, "xs4_33", 1L));
        assertThat(ObjectTable.lines(Rule.LIFE, objects, apgcode -> apgcode.equals("xs4_33") ? "rare" : ""))
                .containsExactly(
                        "count        share  object",
                        "9,999      99.990%  xp2_7   blinker",
                        "    1  1 in 10,000  xs4_33  block; rare");
    }
}
