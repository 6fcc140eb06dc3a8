package dev.lockstep.life;

import static dev.lockstep.life.AlgebraTest.list;
import static dev.lockstep.life.AlgebraTest.map;
import static dev.lockstep.life.AlgebraTest.moved;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.life.AlgebraTest.At;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.runtime.Sampled;
import java.io.IOException;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FindTest {
    private static final Pattern GLIDER = Pattern.builtIn("glider");

    static IntStream seeds() {
        return IntStream.range(0, 40);
    }

    private static Pattern scattered(Random random, Rule rule, int cells, int side) {
        return Pattern.of(
                rule,
                IntStream.range(0, cells)
                        .mapToObj(_ ->
                                Cell.of(random.nextInt(side), random.nextInt(side), random.nextInt(1, rule.states())))
                        .toList());
    }

    private static boolean liesAlone(Map<At, Integer> cells, Map<At, Integer> haystack) {
        return cells.keySet().stream()
                .allMatch(at -> IntStream.range(0, 9)
                        .mapToObj(i -> at.plus(i % 3 - 1, i / 3 - 1))
                        .allMatch(near -> Objects.equals(haystack.get(near), cells.get(near))));
    }

    /** Tries each orientation of the needle with its first cell on each cell of the haystack. */
    @ParameterizedTest
    @MethodSource("seeds")
    @Sampled(oneIn = 3)
    void findingAndReplacingAgreeWithTryingEveryPlace(int seed) {
        var random = new Random(seed);
        Rule rule = Rule.parse(seed % 2 == 0 ? "B3/S23" : "345/2/5");
        int side = List.of(3, 8, 62, 64, 300).get(seed % 5);
        Pattern needle = scattered(random, rule, random.nextInt(2, 9), side).shift(-7, 3);
        Pattern replacement =
                scattered(random, Rule.LIFE, 6, seed % 3 == 0 ? 150 : 9).withRule(rule);
        Pattern haystack = scattered(random, rule, 500, 250);
        for (int i = 0; i < (seed % 4 == 0 ? 600 : 30); i++) {
            haystack = haystack.union(needle.transform(Rule.LIFE.orientations().get(random.nextInt(8)))
                    .shift(random.nextInt(900), random.nextInt(400)));
        }
        haystack = haystack.shift(BigInteger.TWO.pow(seed * 3).negate(), BigInteger.valueOf(-200));

        Map<At, Integer> cells = map(haystack);
        var matches = new LinkedHashMap<Map<At, Integer>, Match>();
        var added = new TreeMap<At, Integer>();
        for (Orientation orientation : Orientation.values()) {
            var turned = new TreeMap<>(moved(map(needle), at -> at.oriented(orientation)));
            for (At first : cells.keySet()) {
                BigInteger dx = first.x().subtract(turned.firstKey().x());
                BigInteger dy = first.y().subtract(turned.firstKey().y());
                Map<At, Integer> placed = moved(turned, at -> at.plus(dx, dy));
                if (liesAlone(placed, cells) && !matches.containsKey(placed)) {
                    BigInteger left = placed.keySet().stream().map(At::x).reduce(first.x(), BigInteger::min);
                    matches.put(placed, new Match(left, first.y(), orientation, 0));
                    added.putAll(moved(
                            map(replacement), at -> at.oriented(orientation).plus(dx, dy)));
                }
            }
        }
        assertThat(haystack.find(needle, 1).toList())
                .isNotEmpty()
                .isEqualTo(matches.values().stream()
                        .sorted(Comparator.comparing(match -> new At(match.x(), match.y())))
                        .toList());
        matches.keySet().forEach(match -> cells.keySet().removeAll(match.keySet()));
        cells.putAll(added);
        assertThat(haystack.replace(needle, replacement, 1).cells().toList()).isEqualTo(list(cells));
    }

    @Test
    void aGliderIsFoundInEveryPhaseAndDirection() {
        for (Orientation orientation : Orientation.values()) {
            for (int phase = 0; phase < 4; phase++) {
                Pattern hidden =
                        GLIDER.advance(phase).transform(orientation).atOrigin().shift(-63, 62);
                assertThat(hidden.find(GLIDER))
                        .singleElement()
                        .satisfies(match -> assertThat(GLIDER.advance(match.phase())
                                        .transform(match.orientation())
                                        .atOrigin()
                                        .shift(match.x(), match.y()))
                                .isEqualTo(hidden));
            }
        }
        assertThat(GLIDER.advance(6).find(GLIDER).map(Match::phase)).containsExactly(2);
    }

    @Test
    void theAshOfTheRPentominoHasItsPublishedObjects() throws IOException {
        Pattern ash = Pattern.builtIn("r-pentomino").advance(1103);
        assertThat(ash.find(GLIDER)).hasSize(6);
        assertThat(ash.find(Pattern.parse("2o$2o!"))).hasSize(8);
        assertThat(ash.find(Pattern.parse("3o!"))).hasSize(4);
        assertThat(ash.replace(GLIDER, Pattern.empty(Rule.LIFE)).population()).isEqualTo(116 - 6 * 5);
    }

    @Test
    void theTrailOfAHistoryRuleHidesNothing() {
        Pattern glider = GLIDER.withRule(Rule.parse("LifeHistory"));
        assertThat(glider.advance(41).find(glider).map(Match::phase)).containsExactly(1);
    }

    @Test
    void aShapeThatARuleTreatsDifferentlyIsNoMatch() throws IOException {
        Pattern diagonal = Pattern.parse("x = 2, y = 2, rule = B2/S34H\no$bo!");
        assertThat(diagonal.transform(Orientation.FLIP_X).find(diagonal, 1)).isEmpty();
        assertThat(diagonal.transform(Orientation.FLIP_X).hasShapeOf(diagonal)).isFalse();
        Pattern triangles =
                Pattern.parse("x = 2, y = 1, rule = R1,C2,S3-4,B4-5,NL\n2o!").shift(-3, 0);
        Pattern both = triangles.shift(70, 2).union(triangles.shift(71, 10));
        assertThat(both.find(triangles, 1).map(Match::y))
                .containsExactly(triangles.box().orElseThrow().y().add(BigInteger.TWO));
        assertThat(triangles.shift(1, 0).hasShapeOf(triangles)).isFalse();
    }

    @Test
    void everyGliderOfAStreamWithMoreThanCouldBeListedIsReplaced() throws IOException {
        BigInteger gliders = BigInteger.TWO.pow(100);
        Pattern gun = Pattern.builtIn("gosper-gun");
        Pattern stream = gun.advance(gliders.multiply(BigInteger.valueOf(30)), UniverseOptions.DEFAULT, Monitor.NONE)
                .difference(gun);
        assertThat(stream.population()).isEqualTo(gliders.multiply(BigInteger.valueOf(5)));
        assertThat(stream.replace(GLIDER, Pattern.parse("2o$2o!")).population()).isEqualTo(gliders.shiftLeft(2));
        assertThat(stream.find(GLIDER).limit(1000)).hasSize(1000);
        assertThat(stream.shift(5, 1).find(stream, 1)).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {":T9,8", ":T0,8", ":T70,0"})
    void onATorusMatchesAndTheirNeighboursLieAcrossTheEdges(String grid) throws IOException {
        Rule rule = Rule.LIFE.withGrid(grid);
        Pattern block = Pattern.parse("2o$2o!");
        for (int i = -40; i < 40; i++) {
            Pattern alone = block.withRule(rule).shift(i, i / 3);
            assertThat(alone.find(block)).hasSize(1);
            assertThat(alone.replace(block, block.shift(1, 1))).isEqualTo(alone.shift(1, 1));
            assertThat(block.withState(2, 2, 1).withRule(rule).shift(i, i / 3).find(block))
                    .isEmpty();
        }
    }

    @Test
    void anEmptyNeedleIsRefused() {
        assertThatThrownBy(() -> GLIDER.find(Pattern.empty(Rule.LIFE))).hasMessage("the needle has no live cell");
    }
}
