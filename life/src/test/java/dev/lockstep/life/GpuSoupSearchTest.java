package dev.lockstep.life;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Needs;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests that a census on a GPU equals the CPU's. */
@Tag("gpu")
class GpuSoupSearchTest {
    private static final SoupSearchOptions ON_GPU = SoupSearchOptions.DEFAULT.withDevice(Device.GPU);

    @Test
    void aMillionSoupsHaveCatagoluesShares() {
        Needs.gpu();
        SoupSearchTest.checkShares(ON_GPU, 1_000_000);
    }

    @ParameterizedTest
    @CsvSource({
        "B3/S23, C1, 400000",
        "B3/S23, C2_2, 30000",
        "B3/S23, C4_1, 20000",
        "B3/S23, D2_+1, 30000",
        "B3/S23, D4_x4, 20000",
        "B3/S23, D8_1, 20000",
        "B3/S23, 1x256, 20000",
        "B3/S23, iiD2_+1_gO1s1, 5000",
        "B3/S23, iiiiC1, 2000",
        "B2/S34H, C1, 30000",
        "B2o/S2m34H, C6, 3000",
        "B36/S23, C1, 5000",
        "B3678/S34678, C1, 30000",
        "B3/S2-i34q, C1, 30000",
        "B368/S245, D2_x, 30000"
    })
    void theGpuCensusEqualsTheCpuCensus(String rule, String symmetry, long soups) {
        Needs.gpu();
        var range = new SoupRange("same", 0, soups);
        assertThat(SoupSearchTest.count(rule, symmetry, range, ON_GPU))
                .isEqualTo(SoupSearchTest.count(rule, symmetry, range, SoupSearchTest.ON_CPU));
    }

    /** A seed of 56 bytes or more takes a second block of SHA-256, and here the numbers cross that length. */
    @ParameterizedTest
    @CsvSource({"0, 0", "53, 0", "61, 0", "117, 0", "256, 0", "5, 9223372036854775000"})
    void theGpuHashesAnySeed(int rootLength, long first) {
        Needs.gpu();
        var range = new SoupRange((rootLength == 256 ? "€" : "r").repeat(rootLength), first, 200);
        assertThat(SoupSearchTest.count("B3/S23", "C1", range, ON_GPU))
                .isEqualTo(SoupSearchTest.count("B3/S23", "C1", range, SoupSearchTest.ON_CPU));
    }

    /** About one soup in 1,500 has gliders that fly too close together to be removed one by one, and one in 2,000 a large ash. */
    @Test
    void theGpuFinishesFlotillasAndLargeAshesItself() {
        Needs.gpu();
        try (var search = SoupSearch.of(Rule.LIFE, "C1", ON_GPU)) {
            search.count(new SoupRange("own", 0, 1_000_000));
            assertThat(search.reason()).containsPattern("the CPU finished 0\\.0[01]%");
        }
    }

    @Test
    void aSearchCanCountEarlierSoupsAfterLaterOnes() {
        Needs.gpu();
        try (var search = SoupSearch.of(Rule.LIFE, "C1", ON_GPU.withVerification(true))) {
            Census later = search.count(new SoupRange("back", 20_000, 20_000));
            assertThat(later.merge(search.count(new SoupRange("back", 0, 20_000))))
                    .isEqualTo(SoupSearchTest.count(
                            "B3/S23", "C1", new SoupRange("back", 0, 40_000), SoupSearchTest.ON_CPU));
        }
    }
}
