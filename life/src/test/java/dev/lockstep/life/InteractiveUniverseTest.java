package dev.lockstep.life;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.life.cells.Branch;
import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Leaf;
import dev.lockstep.life.cells.Node;
import dev.lockstep.life.engine.Jobs;
import dev.lockstep.life.raster.PaletteIndexes;
import dev.lockstep.life.render.CellPalette;
import dev.lockstep.runtime.Monitor;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the parts of drawing and editing that do not depend on the engine, and HashLife's huge patterns. */
class InteractiveUniverseTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = ' ',
            value = {
                "B2/S34H true",
                "B2o/S2m34H true",
                "B2/S34HHistory true",
                "B2/S34HSuper true",
                "345/2/4H true",
                "B2/S34H:T9,9 true",
                "R2,C0,S3-5,B4,NH true",
                "R3,C0,S3,B2,N3 true",
                "R2,C0,S3,B2,NA true",
                "R2,C0,S3-5,B4,NM false",
                "B3/S23 false",
                "B2/S013V false",
                "LifeHistory false",
                "WireWorld false",
                "R1,C0,S3-5,B4-5,NL false"
            })
    void aRuleSaysWhetherItsCellsAreHexagons(String rule, boolean hexagonal) {
        assertThat(Rule.parse(rule).isHexagonal()).isEqualTo(hexagonal);
    }

    private static final UniverseOptions HASHLIFE = UniverseOptions.DEFAULT.withEngine(Engine.HASHLIFE);
    private static final Pattern GLIDER = Pattern.builtIn("glider");

    private static byte[] frame(InteractiveUniverse universe, Viewport view) {
        var frame = new byte[view.pixels()];
        universe.draw(view, frame);
        return frame;
    }

    @ParameterizedTest
    @ValueSource(ints = {20, 60, 100, 800})
    void aFullSquareOfAnySizeIsDrawnWithItsEdgesInProportion(int level) {
        long[] full = new long[Leaf.SIDE];
        Arrays.fill(full, -1);
        Node node = Leaf.of(full);
        for (int i = Leaf.LEVEL; i < level; i++) {
            node = Branch.of(node, node, node, node);
        }
        // The square is two pixels wide, and starts three quarters of the way into one.
        BigInteger left = BigInteger.valueOf(3).shiftLeft(level - 3);
        try (InteractiveUniverse universe =
                InteractiveUniverse.of(GLIDER.with(new Cells(node, level, left, ZERO), ZERO), HASHLIFE)) {
            assertThat(frame(universe, Viewport.of(-1, 1, level - 1, 5, 2)))
                    .containsExactly(0, 64, 127, 110, 0, 0, 0, 0, 0, 0);
            assertThat(universe.population()).isEqualTo(ONE.shiftLeft(2 * level));
        }
    }

    @Test
    void aGliderIsFoundAfterAnyNumberOfGenerationsAndCanBeEditedThere() {
        try (InteractiveUniverse universe = InteractiveUniverse.of(GLIDER, UniverseOptions.DEFAULT)) {
            byte[] first = frame(universe, Viewport.fitting(universe.box().orElseThrow(), 5, 5));
            universe.advance(ONE.shiftLeft(90), Monitor.NONE);
            Box box = universe.box().orElseThrow();
            assertThat(box.x().bitLength()).isGreaterThan(80);
            assertThat(frame(universe, Viewport.fitting(box, 5, 5))).isEqualTo(first);
            Edit undo = universe.paste(GLIDER, ZERO, ZERO);
            byte[] both = frame(universe, Viewport.fitting(universe.box().orElseThrow(), 64, 64));
            assertThat(both).containsOnly(0, 1);
            assertThat(universe.population()).isEqualTo(10);
            universe.edit(undo);
            assertThat(universe.box()).contains(box);
        }
    }

    @Test
    void hashLifeDrawsTheSameWhileItCollectsGarbage() {
        Pattern acorn = Pattern.builtIn("acorn");
        try (InteractiveUniverse hashed = InteractiveUniverse.of(acorn, HASHLIFE.withMemory(1 << 20));
                InteractiveUniverse tiles =
                        InteractiveUniverse.of(acorn, UniverseOptions.DEFAULT.withEngine(Engine.SPARSE))) {
            for (int i = 0; i < 100; i++) {
                hashed.advance(BigInteger.valueOf(47), Monitor.NONE);
                tiles.advance(BigInteger.valueOf(47), Monitor.NONE);
                Viewport view = Viewport.of(-20, -20, 4 + i % 5, 40, 40);
                assertThat(frame(hashed, view)).isEqualTo(frame(tiles, view));
                assertThat(hashed.population()).isEqualTo(tiles.snapshot().population());
            }
        }
    }

    @Test
    void agesFollowAViewThatPansFarInSmallMoves() throws Exception {
        try (InteractiveUniverse universe = InteractiveUniverse.of(Pattern.parse("2o$2o!"), UniverseOptions.DEFAULT)) {
            universe.setColouring(Colouring.AGE);
            Box block = universe.box().orElseThrow();
            for (int i = 0; i < 20; i++) {
                var view = new Viewport(block.x().subtract(BigInteger.valueOf(50L * i)), block.y(), 0, 1000, 1);
                assertThat(frame(universe, view)[50 * i]).isEqualTo((byte) (i + 1));
                universe.advance(ONE, Monitor.NONE);
            }
            assertThat(universe.describeColours()).contains("63 generations");
            universe.advance(BigInteger.valueOf(1000), Monitor.NONE);
            assertThat(frame(universe, Viewport.fitting(block, 2, 2))).containsOnly(22);
            assertThat(universe.describeColours()).contains("sampled");
        }
    }

    @Test
    void aCancelledAdvanceStopsAtAWholeGeneration() {
        try (InteractiveUniverse universe =
                InteractiveUniverse.of(new Soup(200, 200, 0.3, 1), Rule.LIFE, UniverseOptions.DEFAULT)) {
            universe.setColouring(Colouring.AGE);
            frame(universe, Viewport.of(0, 0, 0, 8, 8));
            assertThat(universe.advance(BigInteger.valueOf(8), Jobs.cancelledAfter(9)))
                    .isFalse();
            assertThat(universe.generation()).isLessThan(BigInteger.valueOf(8));
            assertThat(universe.population()).isEqualTo(universe.snapshot().population());
        }
    }

    @Test
    void anotherRuleKeepsTheGridTheGenerationAndTheLiveCells() {
        try (InteractiveUniverse universe =
                InteractiveUniverse.of(new Soup(50, 40, 0.3, 1), Rule.parse("/2/3"), UniverseOptions.DEFAULT)) {
            universe.advance(BigInteger.valueOf(3), Monitor.NONE);
            Pattern before = universe.snapshot();
            universe.move(Rule.LIFE, universe.options());
            assertThat(universe.rule()).hasToString("B3/S23:T50,40");
            assertThat(universe.generation()).isEqualTo(3);
            Pattern after = universe.snapshot();
            for (int i = 0; i < 2000; i++) {
                int x = i % 50 - 25;
                int y = i / 50 - 20;
                assertThat(after.state(x, y)).isEqualTo(before.state(x, y) == 1 ? 1 : 0);
            }
        }
    }

    @Test
    void aPasteThatLeavesTheGridIsRefused() {
        try (InteractiveUniverse universe =
                InteractiveUniverse.of(new Soup(10, 10, 0, 1), Rule.LIFE, UniverseOptions.DEFAULT)) {
            assertThatThrownBy(() -> universe.paste(GLIDER, BigInteger.valueOf(3), ZERO))
                    .hasMessageContaining("would lie outside the grid of B3/S23:T10,10");
            assertThat(universe.population()).isZero();
        }
    }

    @Test
    void joinedUndosPutBackTheFirstState() {
        try (InteractiveUniverse universe = InteractiveUniverse.of(GLIDER, UniverseOptions.DEFAULT)) {
            Edit first = universe.edit(Edit.of(List.of(Cell.of(9, 9, 1), Cell.of(1, 0, 0))));
            Edit second = universe.edit(Edit.of(List.of(Cell.of(9, 9, 0), Cell.of(1, 0, 1), Cell.of(-500, 0, 1))));
            assertThat(second.then(first).size()).isEqualTo(3);
            universe.edit(second.then(first));
            assertThat(universe.digest()).isEqualTo(GLIDER.digest());
        }
    }

    @Test
    void aFittingViewHoldsTheBoxAtTheLowestLevelThatCan() {
        var random = new SplittableRandom(1);
        for (int i = 0; i < 500; i++) {
            long reach = 1L << random.nextInt(1, 60);
            long x = random.nextLong(-reach, reach);
            long width = random.nextLong(1, reach);
            int pixels = random.nextInt(2, 2000);
            Viewport view = Viewport.fitting(Box.of(x, 0, width, 1), pixels, 2);
            int level = view.level();
            assertThat(view.x().longValue()).isBetween(((x + width - 1) >> level) - pixels + 1, x >> level);
            assertThat(level == 0 || ((x + width - 1) >> (level - 1)) - (x >> (level - 1)) >= pixels)
                    .isTrue();
        }
    }

    @Test
    void everyIndexThatIsDrawnStandsOutFromTheBackground() {
        int[] plain = CellPalette.of(Colouring.PLAIN, Rule.LIFE.spec(), 0);
        int[] ages = CellPalette.of(Colouring.AGE, Rule.LIFE.spec(), 0);
        assertThat(brightest(plain[1]) - brightest(plain[InteractiveUniverse.EMPTY_INDEX]))
                .isGreaterThan(80);
        for (int index = 1; index < 240; index++) {
            assertThat(brightest(ages[index]) - brightest(ages[InteractiveUniverse.EMPTY_INDEX]))
                    .isGreaterThan(70);
        }
        assertThat(brightest(ages[1])).isEqualTo(ages[1] >> 8 & 0xFF);
        assertThat(brightest(ages[InteractiveUniverse.MAX_AGE])).isEqualTo(ages[InteractiveUniverse.MAX_AGE] >> 16);
        assertThat(Arrays.copyOfRange(
                        CellPalette.of(
                                Colouring.STATE, Rule.parse("LifeHistory").spec(), 0),
                        128,
                        134))
                .doesNotHaveDuplicates();
    }

    @Test
    void zoomedOutAgesGrowBrighterWithEveryToneOfDensity() {
        int[] light = Arrays.stream(CellPalette.of(Colouring.AGE, Rule.LIFE.spec(), 0))
                .map(colour -> (colour >> 16) + (colour >> 8 & 0xFF) + (colour & 0xFF))
                .toArray();
        for (int i = PaletteIndexes.AGES_PER_TONE; i < PaletteIndexes.TONES * PaletteIndexes.AGES_PER_TONE; i++) {
            int index = PaletteIndexes.FIRST_TONE + i;
            assertThat(light[index] - light[index - PaletteIndexes.AGES_PER_TONE])
                    .isGreaterThan(10);
        }
    }

    private static int brightest(int colour) {
        return Math.max(colour >> 16, Math.max(colour >> 8 & 0xFF, colour & 0xFF));
    }
}
