package dev.lockstep.life;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.lockstep.life.Pictures.Cell;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Sampled;
import dev.lockstep.runtime.UnavailableException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests the census on the CPU against Catagolue's shares, apgsearch's soups, and plain runs of each soup. */
class SoupSearchTest {
    static final SoupSearchOptions ON_CPU = SoupSearchOptions.DEFAULT.withDevice(Device.CPU);

    /** The ten commonest objects of B3/S23 C1 on Catagolue, from its users' searches, in percent. */
    private static final Map<String, Double> SHARES = Map.of(
            "xs4_33",
            30.888,
            "xp2_7",
            28.685,
            "xs6_696",
            16.369,
            "xq4_153",
            8.782,
            "xs7_2596",
            4.829,
            "xs5_253",
            4.465,
            "xs6_356",
            3.076,
            "xs4_252",
            0.972,
            "xs8_6996",
            0.946,
            "xs7_25ac",
            0.313);

    static Census count(String rule, String symmetry, SoupRange range, SoupSearchOptions options) {
        try (var search = SoupSearch.of(Rule.parse(rule), symmetry, options)) {
            return search.count(range);
        }
    }

    /** Objects come in groups, such as four blinkers, so the error is taken from the scatter of separate counts. */
    static void checkShares(SoupSearchOptions options, long soups) {
        int counts = 20;
        var parts = new ArrayList<Census>();
        try (var search = SoupSearch.of(Rule.LIFE, "C1", options)) {
            for (int i = 0; i < counts; i++) {
                parts.add(search.count(new SoupRange("shares", i * soups / counts, soups / counts)));
            }
        }
        Census all = parts.stream().reduce(Census::merge).orElseThrow();
        assertThat(all.unresolved()).isEmpty();
        assertThat(all.objects().keySet().stream().limit(10)).containsExactlyInAnyOrderElementsOf(SHARES.keySet());
        SHARES.forEach((apgcode, expected) -> {
            double mean = percent(all, apgcode);
            double squares = parts.stream()
                    .mapToDouble(part -> Math.pow(percent(part, apgcode) - mean, 2))
                    .sum();
            assertThat(mean).as(apgcode).isCloseTo(expected, within(4 * Math.sqrt(squares / (counts - 1) / counts)));
        });
    }

    private static double percent(Census census, String apgcode) {
        return 100.0
                * census.objects().getOrDefault(apgcode, 0L)
                / census.objects().values().stream()
                        .mapToDouble(Long::doubleValue)
                        .sum();
    }

    @Test
    void theCommonestObjectsHaveCatagoluesShares() {
        checkShares(ON_CPU, Long.getLong("lockstep.soups", 20_000));
    }

    /** The sums are from a Python model of apgsearch's soups. Each cell adds the cube of its place in the 32×32 square. */
    @ParameterizedTest
    @CsvSource({
        "C1, 124, 63710271118",
        "C2_1, 248, 68524834752",
        "C2_2, 248, 67453253632",
        "C2_4, 248, 67422940794",
        "C4_1, 484, 135112985568",
        "C4_4, 496, 135111239604",
        "D2_+1, 242, 68210292692",
        "D2_+2, 248, 67952777692",
        "D2_x, 140, 72282705660",
        "D4_+1, 474, 129926168064",
        "D4_+2, 484, 131971792030",
        "D4_+4, 496, 131494435380",
        "D4_x1, 484, 135345744864",
        "D4_x4, 496, 135377383284",
        "D8_1, 536, 146972403072",
        "D8_4, 560, 149011182540"
    })
    void soupsMatchThoseOfApgsearch(String symmetry, int population, long sum) {
        Set<Cell> cells = Pictures.cells(SoupSearch.soup("test0", symmetry, Rule.LIFE));
        assertThat(cells).hasSize(population);
        assertThat(cells.stream()
                        .mapToLong(cell -> Math.powExact(32L * (cell.y() + 16) + cell.x() + 16, 3))
                        .sum())
                .isEqualTo(sum);
    }

    @Test
    void thePublishedSoupsHaveTheirCells() {
        Pattern soup = SoupSearch.soup("k_pzG6NuYMwAv54020", "C1", Rule.LIFE);
        assertThat(soup.population()).isEqualTo(134);
        assertThat(IntStream.range(0, 16).mapToObj(x -> "" + soup.state(x, 0)).collect(Collectors.joining()))
                .isEqualTo("1001111001101101");
        try (var universe = Universe.of(SoupSearch.soup("test0", "C1", Rule.LIFE))) {
            universe.advance(10_000);
            assertThat(universe.population()).isEqualTo(68);
        }
    }

    /** The counted objects, in some phase and orientation each, must cover the cells of a long plain run exactly. */
    @ParameterizedTest
    @CsvSource({
        "B3/S23, C1, 60",
        "B3/S23, D8_1, 8",
        "B3/S23, C2_4, 10",
        "B36/S125, C1, 20",
        "B3678/S34678, D2_x, 20",
        "B3/S2-i34q, C4_1, 10"
    })
    void eachSoupsObjectsAreThoseOfAPlainRun(String ruleName, String symmetry, int soups) throws IOException {
        Rule rule = Rule.parse(ruleName);
        var forms = new HashMap<String, Set<SortedSet<Cell>>>();
        try (var search = SoupSearch.of(rule, symmetry, ON_CPU)) {
            for (int i = 0; i < soups; i++) {
                Census census = search.count(new SoupRange("plain", i, 1));
                for (String apgcode : census.objects().keySet()) {
                    if (!forms.containsKey(apgcode)) {
                        forms.put(apgcode, forms(apgcode, rule));
                    }
                }
                Pattern soup = SoupSearch.soup("plain" + i, symmetry, rule);
                try (var universe = Universe.of(
                        soup, UniverseOptions.DEFAULT.withEngine(Engine.SPARSE).withDevice(Device.CPU))) {
                    universe.advance(12_000);
                    assertThat(covers(Pictures.cells(universe.snapshot()), new HashMap<>(census.objects()), forms))
                            .as("soup " + i + ": " + census.objects())
                            .isTrue();
                }
            }
        }
    }

    private static Set<SortedSet<Cell>> forms(String apgcode, Rule rule) throws IOException {
        int period = apgcode.startsWith("xs") ? 1 : Integer.parseInt(apgcode.substring(2, apgcode.indexOf('_')));
        var forms = new HashSet<SortedSet<Cell>>();
        try (var universe = Universe.of(Pattern.parse(apgcode, ReadOptions.DEFAULT.withRule(rule)))) {
            for (int phase = 0; phase < period; phase++, universe.advance(1)) {
                for (int way = 0; way < 8; way++) {
                    forms.add(Pictures.startingAt(
                            Pictures.turned(Pictures.cells(universe.snapshot()), way), new Cell(0, 0)));
                }
            }
        }
        return forms;
    }

    private static boolean covers(
            SortedSet<Cell> cells, Map<String, Long> left, Map<String, Set<SortedSet<Cell>>> forms) {
        if (cells.isEmpty()) {
            return left.values().stream().allMatch(count -> count == 0);
        }
        for (var object : left.entrySet()) {
            for (SortedSet<Cell> form :
                    object.getValue() == 0 ? Set.<SortedSet<Cell>>of() : forms.get(object.getKey())) {
                Set<Cell> placed = Pictures.startingAt(form, cells.first());
                if (cells.containsAll(placed)) {
                    cells.removeAll(placed);
                    object.setValue(object.getValue() - 1);
                    if (covers(cells, left, forms)) {
                        return true;
                    }
                    cells.addAll(placed);
                    object.setValue(object.getValue() + 1);
                }
            }
        }
        return false;
    }

    @ParameterizedTest
    @CsvSource({
        "B3/S23, C1, 400",
        "B3/S23, D4_+1, 80",
        "B368/S245, C2_1, 200",
        "B36/S23, C1, 40",
        "B2o/S2m34H, C3_1, 30",
        "23/34/8, iC1, 30",
        "r3b14t19s14t23, C1, 20"
    })
    @Sampled(oneIn = 3)
    void theSparseEngineCountsTheSame(String rule, String symmetry, int soups) {
        try (var search = SoupSearch.of(Rule.parse(rule), symmetry, ON_CPU.withVerification(true))) {
            assertThat(search.count(new SoupRange("verify", 0, soups)).soups()).isEqualTo(soups);
            assertThat(search.reason()).contains("verified against the sparse engine");
        }
    }

    @Test
    void aCensusIsTheSameHoweverItIsSharedOut() {
        Census whole = count("B3/S23", "C1", new SoupRange("shared", 95, 1500), ON_CPU.withThreads(3));
        try (var search = SoupSearch.of(Rule.LIFE, "C1", ON_CPU.withThreads(1))) {
            Census last = search.count(new SoupRange("shared", 1000, 595));
            Census first = search.count(new SoupRange("shared", 95, 7));
            assertThat(last.merge(first).missing(new SoupRange("shared", 0, 2000)))
                    .containsExactly(
                            new SoupRange("shared", 0, 95),
                            new SoupRange("shared", 102, 898),
                            new SoupRange("shared", 1595, 405));
            assertThat(last.merge(first)).isNotEqualTo(whole);
            assertThat(last.merge(first).merge(search.count(new SoupRange("shared", 102, 898))))
                    .isEqualTo(whole);
        }
    }

    @Test
    void theLongestLivedSoupsAndTheSamplesAreThoseThatAnalysisFinds() {
        var lifespans = new HashMap<SoupId, Long>();
        var withLoaves = new ArrayList<SoupId>();
        for (int i = 0; i < 60; i++) {
            Analysis analysis = Analysis.of(SoupSearch.soup("long" + i, "C1", Rule.LIFE));
            lifespans.put(new SoupId("long", i), analysis.lifespan().orElseThrow());
            if (analysis.objects().orElseThrow().containsKey("xs7_2596")) {
                withLoaves.add(new SoupId("long", i));
            }
        }
        Census census = count("B3/S23", "C1", new SoupRange("long", 0, 60), ON_CPU);
        assertThat(census.longestLived().entrySet())
                .containsExactlyElementsOf(lifespans.entrySet().stream()
                        .sorted(Map.Entry.<SoupId, Long>comparingByValue().reversed())
                        .limit(10)
                        .toList());
        assertThat(census.samples("xs7_2596")).isEqualTo(withLoaves.subList(0, 10));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "B2/S; explodes",
                "B1/S1; speed of light",
                "B3/S012345678; explodes",
                "B37/S23; explodes",
                "/2/3; explodes",
                "WireWorld; objects are named only",
                "B3/S23History; objects are named only",
                "R15,C0,M1,S200..400,B200..300,NM; range up to 14",
                "W110; not isotropic",
                "B3/S23:T64,64; unbounded plane",
                "B013/S23; flashes"
            })
    void unsuitableRulesAreRefusedWithTheReason(String rule, String reason) {
        assertThatThrownBy(() -> SoupSearch.of(Rule.parse(rule), "C1", ON_CPU))
                .isInstanceOf(RuleException.class)
                .hasMessageContaining(reason);
    }

    @Test
    void rareFindsArePassedOnInOrderAndListedRarestFirst() {
        var finds = new ArrayList<RareFind>();
        Census census = count("B3/S23", "D8_1", new SoupRange("k", 400, 1600), ON_CPU.withRareFinds(finds::add));
        assertThat(finds).extracting(RareFind::seed).containsExactly("k490", "k835", "k1968");
        assertThat(finds.getLast().apgcode()).isEqualTo("xp8_gk2gb3z11");
        assertThat(census.rare()).containsExactly(finds.getFirst().apgcode(), "xp8_gk2gb3z11");
    }

    @ParameterizedTest
    @CsvSource({"23/3/4, C1", "B3/S23, iiiiiC1"})
    void aGpuThatCannotCountTheSoupsIsRefusedAndNotChosen(String rule, String symmetry) {
        assertThatThrownBy(() -> SoupSearch.of(Rule.parse(rule), symmetry, ON_CPU.withDevice(Device.GPU)))
                .isInstanceOf(UnavailableException.class)
                .hasMessageContaining("a GPU");
        try (var search = SoupSearch.of(Rule.parse(rule), symmetry, SoupSearchOptions.DEFAULT)) {
            assertThat(search.reason()).contains("a GPU");
        }
    }

    @Test
    @Timeout(60)
    void aSoupIsCountedWhileItsStreamIsStillOpen() throws IOException {
        var found = new AtomicBoolean();
        var monitor = new Monitor() {
            @Override
            public boolean cancelled() {
                return found.get();
            }
        };
        try (var source = new PipedOutputStream();
                var stream = new PipedInputStream(source);
                var search = SoupSearch.ofStream(
                        Rule.LIFE, "stdin", stream, "pipe", ON_CPU.withRareFinds(_ -> found.set(true)))) {
            // Two squares of 3×3 that touch at a corner are the figure eight, of period 8.
            source.write("3o$3o$3o$3b3o$3b3o$3b3o!\n".getBytes(UTF_8));
            source.flush();
            assertThat(search.count(new SoupRange("", 0, 100), monitor, _ -> {}).objects())
                    .isEqualTo(Map.of("xp8_gk2gb3z11", 1L));
        }
    }

    @Test
    void aCancelledCountHasAllSoupsUpToSomeNumber() {
        var stop = new AtomicBoolean();
        var monitor = new Monitor() {
            @Override
            public void progress(double share) {
                stop.set(true);
            }

            @Override
            public boolean cancelled() {
                return stop.get();
            }
        };
        try (var search = SoupSearch.of(Rule.LIFE, "C1", ON_CPU)) {
            Census part = search.count(new SoupRange("stop", 5, Long.MAX_VALUE - 5), monitor, _ -> {});
            assertThat(part.soups()).isPositive();
            assertThat(search.count(new SoupRange("stop", 5, part.soups()))).isEqualTo(part);
        }
    }

    @Test
    void aSoupIsRunThroughACollisionThatComesVeryLate() throws IOException {
        // A loafer gains 3 cells on a copperhead in 70 generations, so a start that is 30,000 cells farther back
        // changes only the time.
        Pattern copperhead = goingRight("xq10_o5995ozes88sezw33");
        Pattern loafer = goingRight("xq7_3nw17862z6952");
        Map<String, Long> expected =
                Analysis.of(loafer.union(copperhead.shift(40, 0))).objects().orElseThrow();
        assertThat(expected).doesNotContainKey("xq7_3nw17862z6952");
        var rle = new ByteArrayOutputStream();
        loafer.union(copperhead.shift(30_040, 0)).write(rle, Format.RLE);
        try (var search =
                SoupSearch.ofStream(Rule.LIFE, "stdin", new ByteArrayInputStream(rle.toByteArray()), "chase", ON_CPU)) {
            var counted = new HashMap<>(search.count(new SoupRange("", 0, 1)).objects());
            counted.keySet().removeIf(name -> name.startsWith("methuselah") || name.startsWith("messless"));
            assertThat(counted).isEqualTo(expected);
        }
    }

    private static Pattern goingRight(String apgcode) throws IOException {
        Pattern ship = Pattern.parse(apgcode);
        return Stream.of(Orientation.values())
                .map(orientation -> ship.transform(orientation).atOrigin())
                .filter(turned -> Analysis.of(turned).dx().orElseThrow() > 0)
                .findFirst()
                .orElseThrow();
    }

    @Test
    void aDamagedSoupWithoutAHeaderIsNotPassedOver() {
        var soups = new ByteArrayInputStream("2o$2o!\n?o$2o!\n3o!\n".getBytes(UTF_8));
        try (var search = SoupSearch.ofStream(Rule.LIFE, "stdin", soups, "damaged", ON_CPU)) {
            assertThatThrownBy(() -> search.count(new SoupRange("", 0, 3))).hasMessageContaining("soup 1 (from line 2");
        }
    }
}
