package dev.lockstep.life;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.lockstep.life.Pictures.Cell;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;

/** Compares soups, names and counts with what apgluxe, the searcher behind Catagolue, gave for the same seeds. */
class ApgluxeTest {
    private static final Rule HEXAGONAL = Rule.parse("B2/S34H");

    private static Map<String, Long> parse(String objects) {
        return Arrays.stream(objects.split(" "))
                .map(entry -> entry.split(":", -1))
                .collect(Collectors.toMap(entry -> entry[0], entry -> Long.valueOf(entry[1])));
    }

    private static Census count(String rule, String symmetry, String root, long first, long soups) {
        return SoupSearchTest.count(rule, symmetry, new SoupRange(root, first, soups), SoupSearchTest.ON_CPU);
    }

    private static long sumOfCubes(Set<Cell> cells) {
        long left = cells.stream().mapToLong(Cell::x).min().orElseThrow();
        long top = cells.stream().mapToLong(Cell::y).min().orElseThrow();
        return cells.stream()
                .mapToLong(cell -> Math.powExact(1024 * (cell.y() - top) + cell.x() - left, 3))
                .sum();
    }

    @ParameterizedTest
    @CsvFileSource(resources = "/apgluxe-soups.tsv", delimiter = '\t')
    void aSoupIsTheSameInSomeOrientationAndOnHexagonsInItsOwn(String symmetry, String root, int population, long sum) {
        Set<Cell> onSquares = Pictures.cells(SoupSearch.soup(root + 0, symmetry, Rule.LIFE));
        assertThat(onSquares).hasSize(population);
        assertThat(IntStream.range(0, 8).mapToObj(way -> sumOfCubes(Pictures.turned(onSquares, way))))
                .contains(sum);
        assertThat(sumOfCubes(Pictures.cells(SoupSearch.soup(root + 0, symmetry, HEXAGONAL))))
                .isEqualTo(sum);
    }

    @ParameterizedTest(name = "{0} {1} {2} {3}")
    @CsvFileSource(resources = "/apgluxe-settled.tsv", delimiter = '\t', maxCharsPerColumn = 100_000)
    void soupsThatSettleHaveTheSameObjectsAndTallies(
            String rule, String symmetry, String root, long first, long soups, String objects) {
        assertThat(count(rule, symmetry, root, first, soups).objects()).isEqualTo(parse(objects));
    }

    /**
     * How much debris apgluxe counts depends on its build, by a sixth, and so does the number of parts that it cuts a replicator
     * into. All other objects must be the same.
     */
    @ParameterizedTest(name = "{0} {2} {3}")
    @CsvFileSource(resources = "/apgluxe-growing.tsv", delimiter = '\t')
    void soupsThatGrowHaveTheSameNamesAndAsh(
            String rule, String symmetry, String root, long first, long soups, String objects) {
        Census census = count(rule, symmetry, root, first, soups);
        Map<String, Long> expected = parse(objects);
        assertThat(census.unresolved()).isEmpty();
        assertThat(census.objects().keySet()).isEqualTo(expected.keySet());
        expected.forEach((apgcode, count) -> {
            if (count > 50) {
                assertThat(census.objects().get(apgcode)).as(apgcode).isCloseTo(count, withinPercentage(17));
            } else if (!apgcode.startsWith("zz")) {
                assertThat(census.objects()).containsEntry(apgcode, count);
            }
        });
    }

    @Test
    void aPufferOfLongPeriodHasItsName() {
        assertThat(count("B2-ak3ai/S12a", "C1", "k_t", 3171, 1).objects())
                .containsEntry("yl2112_6_5208_4f86e827772a7dc6e0f87c299da762f0", 1L)
                .containsOnlyKeys(
                        "yl2112_6_5208_4f86e827772a7dc6e0f87c299da762f0",
                        "xp12_3o3",
                        "xp2_13",
                        "xp3_505",
                        "xq22_255",
                        "xq4_15",
                        "xs2_3");
    }

    /** apgluxe stops in these soups while a glider is on its way. The counts are its own for generation 24,000 of each. */
    @ParameterizedTest
    @CsvSource({
        "C1, 96880, xp2_7:7 xq4_153:1 xs4_33:8 xs5_253:3",
        "C1, 120832, xp2_7:7 xq4_153:2 xs4_252:2 xs4_33:14 xs5_253:1 xs6_356:3 xs6_696:10 xs7_2596:4",
        "D4_+1, 209, xs4_33:36 xs6_356:4 xs6_696:12 xs7_2596:4"
    })
    void aLateCollisionIsWaitedFor(String symmetry, long soup, String objects) {
        assertThat(count("B3/S23", symmetry, "k", soup, 1).objects()).isEqualTo(parse(objects));
    }

    /** The object is a barge along the diagonal of a square. */
    @ParameterizedTest
    @CsvSource({"197, xs392_yzyzyzyzyvg8ka52z", "199, ov_s396"})
    void anObjectWithTooLargeABoxIsOversized(int side, String name) {
        String barge = IntStream.range(0, side - 2)
                .mapToObj(row -> "b".repeat(row) + "obo$\n")
                .collect(Collectors.joining("", "x = 0, y = 0\nbo$", side - 2 + "bo!"));
        try (var search = SoupSearch.ofStream(
                Rule.LIFE, "stdin", new ByteArrayInputStream(barge.getBytes(UTF_8)), "barge", SoupSearchTest.ON_CPU)) {
            assertThat(search.count(new SoupRange("", 0, 1)).objects().keySet())
                    .singleElement()
                    .asString()
                    .startsWith(name);
        }
    }

    @ParameterizedTest
    @CsvSource({"g5b3s2367, 300", "g8b34s23, 60", "b2os2m34h, 100", "r2b7t8s6t10, 50"})
    void eachApgcodeOpensAsTheObjectThatItNames(String rule, int soups) throws IOException {
        Census census = count(rule, "C1", "k", 0, soups);
        assertThat(census.objects()).isNotEmpty();
        for (String apgcode : census.objects().keySet()) {
            Pattern object = Pattern.parse(apgcode, ReadOptions.DEFAULT.withRule(census.rule()));
            assertThat(Analysis.of(object).apgcode()).hasValue(apgcode);
        }
    }
}
