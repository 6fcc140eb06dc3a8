package dev.lockstep.life;

import static dev.lockstep.life.Analysis.Kind.DIES;
import static dev.lockstep.life.Analysis.Kind.GROWING;
import static dev.lockstep.life.Analysis.Kind.SPACESHIP;
import static dev.lockstep.life.Analysis.Kind.STABILIZES;
import static dev.lockstep.life.Analysis.Kind.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Needs;
import java.io.IOException;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the analysis of patterns against published lifespans and apgcodes, and against plain runs. */
class AnalysisTest {
    private static final String GUN =
            "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o";

    private static Pattern parse(String rle, String rule) throws IOException {
        return Pattern.parse(rle, ReadOptions.DEFAULT.withRule(Rule.parse(rule)));
    }

    private static Pattern builtIn(String name) {
        return Pattern.builtIn(name);
    }

    /** Published lifespans, and bgolly's populations at them. */
    @ParameterizedTest
    @CsvSource({
        "r-pentomino, 1103, 116",
        "acorn, 5206, 633",
        "rabbits, 17331, 1744",
        "lidka, 29055, 1625",
        "b-heptomino, 148, 28",
        "thunderbird, 243, 46"
    })
    void methuselahsHaveTheirPublishedLifespans(String name, long lifespan, BigInteger population) {
        Analysis analysis = Analysis.of(builtIn(name));
        assertThat(analysis.kind()).isEqualTo(STABILIZES);
        assertThat(analysis.lifespan()).hasValue(lifespan);
        assertThat(analysis.population()).hasValue(population);
    }

    @Test
    void iwonaHasItsPublishedLifespan() throws IOException {
        Analysis iwona = Analysis.of(Pattern.read(Needs.file(Golly.PATTERNS.resolve("Life/Methuselahs/iwona.rle"))));
        assertThat(iwona.lifespan()).hasValue(28786);
        assertThat(iwona.population()).hasValue(BigInteger.valueOf(3091));
    }

    @Test
    void theRPentominoLeavesItsPublishedObjects() {
        assertThat(Analysis.of(builtIn("r-pentomino")).objects())
                .hasValue(Map.of(
                        "xs4_33",
                        8L,
                        "xq4_153",
                        6L,
                        "xs6_696",
                        4L,
                        "xp2_7",
                        4L,
                        "xs5_253",
                        1L,
                        "xs7_2596",
                        1L,
                        "xs6_356",
                        1L));
    }

    @ParameterizedTest
    @CsvSource({
        "block, STILL_LIFE, 1, 0, xs4_33",
        "eater, STILL_LIFE, 1, 0, xs7_178c",
        "beacon, OSCILLATOR, 2, 0, xp2_318c",
        "pulsar, OSCILLATOR, 3, 0, xp3_co9nas0san9oczgoldlo0oldlogz1047210127401",
        "pentadecathlon, OSCILLATOR, 15, 0, xp15_4r4z4r4",
        "glider, SPACESHIP, 4, 1, xq4_153",
        "lwss, SPACESHIP, 4, 2, xq4_6frc",
        "hwss, SPACESHIP, 4, 2, xq4_27deee6"
    })
    void periodicPatternsHaveCatagoluesCodes(String name, Analysis.Kind kind, long period, long cells, String apgcode) {
        Analysis analysis = Analysis.of(builtIn(name));
        assertThat(analysis.kind()).isEqualTo(kind);
        assertThat(analysis.period()).hasValue(period);
        assertThat(Math.abs(analysis.dx().orElseThrow())).isEqualTo(cells);
        assertThat(analysis.apgcode()).hasValue(apgcode);
        assertThat(analysis.objects()).hasValue(Map.of(apgcode, 1L));
        assertThat(analysis.lifespan()).isEmpty();
    }

    /** The speeds are LifeWiki's. The last two patterns are the loafer and a block. */
    @ParameterizedTest
    @CsvSource({"xq4_153, c/4 diagonal", "xq4_6frc, c/2 orthogonal", "xq7_3nw17862z6952, c/7 orthogonal", "xs4_33,"})
    void speedsAreWrittenInLowestTerms(String apgcode, @Nullable String speed) throws IOException {
        assertThat(Analysis.of(Pattern.parse(apgcode)).speed()).isEqualTo(Optional.ofNullable(speed));
    }

    /** Each code is decoded, run on, turned, moved, and named again. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "xs14_g88m952z121",
                "xs16_g88m996z1221",
                "xs18_rhe0ehr",
                "xs16_69egmiczx1",
                "xs12_69iczx113",
                "xp2_2a54",
                "xp8_gk2gb3z11",
                "xp30_w33z8kqrqk8zzzx33",
                "xq4_27dee6",
                "xq4_153",
                "xq7_3nw17862z6952",
                "xs8_33yzyzy033"
            })
    void apgcodesRoundTrip(String apgcode) throws IOException {
        var random = new SplittableRandom(apgcode.hashCode());
        for (int trial = 0; trial < 4; trial++) {
            Pattern moved;
            try (var universe = Universe.of(Pattern.parse(apgcode))) {
                universe.advance(random.nextInt(40));
                moved = Pictures.pattern(
                        Pictures.turned(Pictures.cells(universe.snapshot()), random.nextInt(8)), Rule.LIFE);
            }
            assertThat(Analysis.of(moved).apgcode()).hasValue(apgcode);
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "bi-block; 2ob2o$2ob2o!; xs4_33 xs4_33",
                "traffic light; 2b3o2$o5bo$o5bo$o5bo2$2b3o!; xp2_7 xp2_7 xp2_7 xp2_7",
                "aircraft carrier; 2o$o2bo$2b2o!; xs6_39c",
                "table on table; o2bo$4o2$4o$o2bo!; xs12_raar",
                "a lock, whose table needs one of the blocks; b2ob2o$b2ob2o2$ob3obo$2obob2o!; xs14_3123qp3 xs4_33",
                "two gliders side by side; bo4bo$2bo4bo$3o2b3o!; xq4_153 xq4_153"
            })
    void objectsAreTheSmallestPartsThatEvolveAlone(String name, String rle, String objects) throws IOException {
        assertThat(Analysis.of(Pattern.parse(rle)).objects().orElseThrow())
                .as(name)
                .isEqualTo(Arrays.stream(objects.split(" ", -1))
                        .collect(Collectors.groupingBy(code -> code, Collectors.counting())));
    }

    @Test
    void aPatternThatVanishesDies() throws IOException {
        assertThat(Analysis.of(builtIn("diehard")).kind()).isEqualTo(DIES);
        assertThat(Analysis.of(builtIn("diehard"), 130, UniverseOptions.DEFAULT, Monitor.NONE)
                        .lifespan())
                .hasValue(130);
        assertThat(Analysis.of(Pattern.parse("x = 0, y = 0\n!")).lifespan()).hasValue(0);
        // A lone cell counts up through states 2 and 3.
        Analysis fading = Analysis.of(parse("o!", "345/2/4"));
        assertThat(fading.kind()).isEqualTo(DIES);
        assertThat(fading.lifespan()).hasValue(3);
    }

    @Test
    void whatIsNotKnownInTimeIsUnknown() {
        assertThat(Analysis.of(builtIn("r-pentomino"), 1102, UniverseOptions.DEFAULT, Monitor.NONE)
                        .kind())
                .isEqualTo(UNKNOWN);
        assertThat(Analysis.of(builtIn("r-pentomino"), 1103, UniverseOptions.DEFAULT, Monitor.NONE)
                        .lifespan())
                .hasValue(1103);
        assertThat(Analysis.of(builtIn("diehard"), 129, UniverseOptions.DEFAULT, Monitor.NONE)
                        .kind())
                .isEqualTo(UNKNOWN);
        assertThat(Analysis.of(builtIn("acorn"), 0, UniverseOptions.DEFAULT, Monitor.NONE)
                        .kind())
                .isEqualTo(UNKNOWN);
    }

    /** The population is constant for 4,000 generations before the glider arrives. */
    @Test
    void aGliderOnItsWayToABlockHasNotSettled() throws IOException {
        Pattern pattern = Pattern.parse("bo$2bo$3o1000$1001b2o$1001b2o!");
        assertThat(Analysis.of(pattern, 3000, UniverseOptions.DEFAULT, Monitor.NONE)
                        .kind())
                .isEqualTo(UNKNOWN);
        assertThat(Analysis.of(pattern).lifespan().orElseThrow()).isBetween(3980L, 4500L);
        assertThat(Analysis.of(Pattern.parse("bo$2bo$3o1000$1021b2o$1021b2o!")).lifespan())
                .hasValue(0);
    }

    @Test
    void aGunGrowsUnlessItsStreamIsEaten() throws IOException {
        Analysis gun = Analysis.of(builtIn("gosper-gun"));
        assertThat(gun.kind()).isEqualTo(GROWING);
        assertThat(gun.period()).hasValue(30);
        assertThat(gun.reason()).contains("by 5 every 30");

        String eater = "500$522b2o$522bobo$524bo$524b2o!";
        Pattern eaten = Pattern.parse(GUN + eater);
        assertThat(Analysis.of(eaten, 1500, UniverseOptions.DEFAULT, Monitor.NONE)
                        .kind())
                .isEqualTo(UNKNOWN);
        Analysis whole = Analysis.of(eaten);
        assertThat(whole.kind()).isEqualTo(STABILIZES);
        assertThat(whole.period()).hasValue(30);
        assertThat(whole.lifespan().orElseThrow()).isBetween(1900L, 2100L);
    }

    @ParameterizedTest
    @CsvSource({"Breeders/spacefiller.rle, square", "Puffers/puffer-train.rle, by 660 every 210"})
    void gollysGrowingPatternsGrow(String file, String reason) throws IOException {
        Analysis analysis = Analysis.of(Pattern.read(Needs.file(Golly.PATTERNS.resolve("Life/" + file))));
        assertThat(analysis.kind()).isEqualTo(GROWING);
        assertThat(analysis.reason()).contains(reason);
    }

    @Test
    void otherRulesAndGridsAreAnalysedAsAWhole() throws IOException {
        assertThat(Analysis.of(parse("bo$2bo$3o!", "B3/S23:T20,20")).kind()).isEqualTo(SPACESHIP);
        Analysis walled = Analysis.of(parse("bo$2bo$3o!", "B3/S23:P20,20"));
        assertThat(walled.kind()).isEqualTo(STABILIZES);
        assertThat(walled.population()).hasValue(BigInteger.valueOf(4));
        assertThat(walled.objects()).isEmpty();
        Analysis brain = Analysis.of(parse("2A$2B!", "/2/3"));
        assertThat(List.of(
                        brain.kind(), brain.period().orElseThrow(), brain.dy().orElseThrow()))
                .containsExactly(SPACESHIP, 1L, -1L);
        assertThat(Analysis.of(parse("BA$2BA$3A!", "LifeHistory")).apgcode()).hasValue("xq4_153");
        assertThat(Analysis.of(parse("o!", "B1/S")).kind()).isEqualTo(GROWING);
    }

    /** On a small torus the first state that comes back is found by keeping every one. */
    @ParameterizedTest
    @ValueSource(strings = {"B3/S23:T12,10", "B36/S23:P12,10", "345/2/4:T8,6", "B013/S23:T6,6", "B3/S23:K12*,10"})
    void onABoundedGridLifespanAndPeriodAreThoseOfAllStates(String rule) {
        for (long seed = 0; seed < 6; seed++) {
            try (var universe = Universe.of(
                    new Soup(6, 6, 0.4, seed),
                    Rule.parse(rule),
                    UniverseOptions.DEFAULT.withEngine(Engine.REFERENCE))) {
                Analysis analysis = Analysis.of(universe.snapshot());
                var seen = new HashMap<List<Long>, Long>();
                int phases = rule.startsWith("B0") ? 2 : 1;
                long now = 0;
                for (; seen.putIfAbsent(List.of(universe.digest(), now % phases), now) == null; now++) {
                    universe.advance(1);
                }
                long first = seen.get(List.of(universe.digest(), now % phases));
                assertThat(analysis.lifespan().orElse(0)).as("seed " + seed).isEqualTo(first);
                // A ship is back in its place when its moves add up to whole laps.
                Box grid = universe.rule().grid().orElseThrow();
                long periods = 1;
                while (periods * analysis.dx().orElse(0) % grid.width().longValue() != 0
                        || periods * analysis.dy().orElse(0) % grid.height().longValue() != 0) {
                    periods++;
                }
                assertThat(periods * analysis.period().orElse(phases))
                        .as("seed " + seed)
                        .isEqualTo(now - first);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"7, 7", "7, 0", "8, -10", "9, 9"})
    void aShipOnATorusIsTheSameBesideTheSeamAndAcrossIt(int x, int y) throws IOException {
        Set<Pictures.Cell> cells = Pictures.cells(Pattern.parse("bo$2bo$3o!")).stream()
                .map(cell -> new Pictures.Cell(
                        Math.floorMod(cell.x() + x + 10, 20) - 10, Math.floorMod(cell.y() + y + 10, 20) - 10))
                .collect(Collectors.toSet());
        Analysis glider = Analysis.of(Pictures.pattern(cells, Rule.parse("B3/S23:T20,20")));
        assertThat(List.of(glider.period(), glider.dx(), glider.dy()))
                .extracting(OptionalLong::orElseThrow)
                .containsExactly(4L, 1L, 1L);
    }

    @Test
    void objectsTooFarApartAreUnknownForThatReason() throws IOException {
        Analysis far = Analysis.of(
                Pattern.parse("x = 3, y = 3\nbo$2bo$3o500000000$2o$2o!"), 600, UniverseOptions.DEFAULT, Monitor.NONE);
        assertThat(far.reason()).contains("too far apart");
    }

    @Tag("gpu")
    @Test
    void aGpuGivesTheSameAnswers() {
        Needs.gpu();
        UniverseOptions options = UniverseOptions.DEFAULT.withDevice(Device.GPU).withVerification(true);
        assertThat(Analysis.of(builtIn("r-pentomino"), 5000, options, Monitor.NONE)
                        .lifespan())
                .hasValue(1103);
        assertThat(Analysis.of(builtIn("gosper-gun"), 5000, options, Monitor.NONE)
                        .kind())
                .isEqualTo(GROWING);
        assertThat(Analysis.of(
                                Pattern.builtIn("glider", ReadOptions.DEFAULT.withRule(Rule.parse("B3/S23:P20,20"))),
                                5000,
                                options,
                                Monitor.NONE)
                        .kind())
                .isEqualTo(STABILIZES);
    }

    @Test
    void aCancelledAnalysisIsUnknown() {
        var cancelled = new Monitor() {
            @Override
            public boolean cancelled() {
                return true;
            }
        };
        assertThat(Analysis.of(builtIn("acorn"), 10_000, UniverseOptions.DEFAULT, cancelled)
                        .kind())
                .isEqualTo(UNKNOWN);
    }
}
