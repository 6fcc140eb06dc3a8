package dev.lockstep.life;

import static java.math.BigInteger.ONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.life.NaiveBoard.Place;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The tests of drawing, counting and editing that every engine must pass. Expected frames come from {@link NaiveBoard}.
 */
public abstract class InteractiveUniverseContract {
    private static final List<String> RULES = List.of("B3/S23", "345/2/4", "B03/S23", "LifeHistory", "23/3/200");
    private static final int[] LEVELS = {0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 11, 30, 61, 62, 63, 200, 700};

    /** Returns options that load a pattern into the engine under test. */
    protected abstract UniverseOptions options(Pattern pattern);

    /** Returns the rule suffixes of the grids that the engine is tested on. */
    protected abstract List<String> grids();

    protected InteractiveUniverse open(Pattern pattern) {
        return InteractiveUniverse.of(pattern, options(pattern));
    }

    private static void advance(InteractiveUniverse universe, int generations) {
        assertThat(universe.advance(BigInteger.valueOf(generations), Monitor.NONE))
                .isTrue();
    }

    private static byte[] frame(InteractiveUniverse universe, Viewport view) {
        var frame = new byte[view.pixels()];
        universe.draw(view, frame);
        return frame;
    }

    @Test
    void framesShowStatesAndExactDensitiesAtEveryLevel() {
        var random = new SplittableRandom(1);
        for (int i = 0; i < Math.max(RULES.size(), grids().size()); i++) {
            String rule = RULES.get(i % RULES.size()) + grids().get(i % grids().size());
            var board = NaiveBoard.random(rule, random);
            try (InteractiveUniverse universe = open(board.pattern())) {
                for (int generations : new int[] {0, 11}) {
                    advance(universe, generations);
                    board = board.after(generations);
                    assertThat(universe.population()).as(rule).isEqualTo(board.population());
                    for (int level : LEVELS) {
                        Viewport view = board.someView(level, random);
                        universe.setColouring(random.nextBoolean() ? Colouring.PLAIN : Colouring.STATE);
                        assertThat(frame(universe, view))
                                .as("%s %s", rule, view)
                                .isEqualTo(board.draw(view, universe.colouring()));
                    }
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"LifeHistory", "LifeSuper", "LifeInvestigator", "/2/3", "WireWorld"})
    void onlyLiveCellsAddToAShadeAndTheOthersAreTrail(String rule) {
        var random = new SplittableRandom(6);
        var board = NaiveBoard.random(rule + grids().getFirst(), random);
        try (InteractiveUniverse universe = open(board.pattern())) {
            for (int level : new int[] {0, 1, 2, 3, 5, 6, 7, 9, 63}) {
                universe.setColouring(level % 2 == 0 ? Colouring.PLAIN : Colouring.STATE);
                Viewport view = Viewport.of(-41, -30, level, 90, 61);
                assertThat(frame(universe, view)).as("%s", view).isEqualTo(board.draw(view, universe.colouring()));
            }
        }
    }

    @Test
    void aCropHasTheCellsOfItsBoxAndLeavesTheFramesAlone() {
        var random = new SplittableRandom(7);
        for (int i = 0; i < RULES.size(); i++) {
            var board = NaiveBoard.random(RULES.get(i) + grids().get(i % grids().size()), random);
            try (InteractiveUniverse universe = open(board.pattern())) {
                advance(universe, 3);
                board = board.after(3);
                Viewport view = board.someView(0, random);
                for (Box box : List.of(
                        view.cells(),
                        Box.of(-3, 2, 1, 1),
                        Box.of(-700, -9, 1400, 11),
                        Box.of(-7, -99_999, 70, 1 << 30))) {
                    assertThat(universe.crop(box).cells())
                            .as("%s", box)
                            .containsExactlyElementsOf(
                                    board.pattern().crop(box).cells().toList());
                    assertThat(frame(universe, view)).isEqualTo(board.draw(view, universe.colouring()));
                }
            }
        }
    }

    @Test
    void aTrailWithNoLiveCellIsDimAtEveryLevelAndInEveryColouring() throws Exception {
        Rule rule = Rule.parse("LifeHistory" + grids().getFirst());
        try (InteractiveUniverse universe = open(NaiveBoard.empty(rule).pattern())) {
            universe.edit(Edit.of(List.of(Cell.of(0, 0, 1))));
            advance(universe, 1);
            for (int level : LEVELS) {
                for (Colouring colouring : Colouring.values()) {
                    universe.setColouring(colouring);
                    boolean ownColour = level == 0 && colouring == Colouring.STATE;
                    int index = frame(universe, Viewport.of(0, 0, level, 1, 1))[0] & 0xFF;
                    assertThat(index).as("%s at level %d", colouring, level).isEqualTo(ownColour ? 129 : 254);
                    assertThat(universe.palette()[index]).isEqualTo(ownColour ? 0x1D3470 : 0x16224E);
                    assertThat(universe.describeColours().contains("Dark blue")).isEqualTo(!ownColour);
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"LifeHistory", "345/2/4"})
    void onlyLiveCellsHaveAges(String rule) {
        var board = NaiveBoard.random(rule + grids().getFirst(), new SplittableRandom(7));
        var ages = new HashMap<Place, Integer>();
        Viewport view = Viewport.of(-50, -9, 0, 101, 18);
        try (InteractiveUniverse universe = open(board.pattern())) {
            universe.setColouring(Colouring.AGE);
            for (int generation = 0; generation < 5; generation++) {
                Set<Place> live = board.liveCells();
                ages.keySet().retainAll(live);
                live.forEach(place -> ages.merge(place, 1, Integer::sum));
                assertThat(frame(universe, view))
                        .as("generation %d", generation)
                        .isEqualTo(board.drawOverTrails(view, ages));
                advance(universe, 1);
                board = board.after(1);
            }
        }
    }

    @Test
    void aZoomedOutPixelStartsToAgeAgainAfterItHeldOnlyTrail() throws Exception {
        // The east end of a blinker is alone in the second pixel, and the first always has two live cells.
        Rule rule = Rule.parse("LifeHistory" + grids().getFirst());
        try (InteractiveUniverse universe = open(NaiveBoard.empty(rule).pattern())) {
            universe.paste(Pattern.parse("3o!"), BigInteger.ZERO, BigInteger.ZERO);
            universe.setColouring(Colouring.AGE);
            int half = 64 + 11 * 11;
            int quarter = 64 + 8 * 11;
            for (int i = 0; i < 5; i++) {
                assertThat(frame(universe, Viewport.of(0, 0, 1, 3, 1)))
                        .containsExactly(half + i, i % 2 == 0 ? quarter : 254, 0);
                advance(universe, 1);
            }
        }
    }

    @Test
    void aViewFarFromTheCellsIsEmpty() {
        var board = NaiveBoard.random("B3/S23" + grids().getFirst(), new SplittableRandom(2));
        try (InteractiveUniverse universe = open(board.pattern())) {
            for (int level : LEVELS) {
                for (int bits : new int[] {31, 32, 62, 64, 100}) {
                    BigInteger far = ONE.shiftLeft(bits);
                    var view = new Viewport(level % 2 == 0 ? far : BigInteger.ZERO, far.negate(), level, 9, 5);
                    assertThat(frame(universe, view)).as("%s", view).isEqualTo(board.draw(view, Colouring.PLAIN));
                }
            }
        }
    }

    @Test
    void agesCountGenerationsThroughPansAndMoves() {
        var random = new SplittableRandom(3);
        var board = NaiveBoard.random("B3/S23" + grids().getFirst(), random);
        var ages = new HashMap<Place, Integer>();
        board.cells().keySet().forEach(place -> ages.put(place, 1));
        try (InteractiveUniverse universe = open(board.pattern())) {
            universe.setColouring(Colouring.AGE);
            int round = 0;
            for (int generations : new int[] {0, 1, 1, 0, 3, 8, 2, 70, 1}) {
                if (++round == 5 || round == 7) {
                    universe.move(
                            round == 5 ? UniverseOptions.DEFAULT.withDevice(Device.CPU) : options(board.pattern()));
                }
                universe.setExactAges(generations > InteractiveUniverse.SMALL_STEP);
                advance(universe, generations);
                for (int i = 0; i < generations; i++) {
                    board = board.after(1);
                    ages.keySet().retainAll(board.cells().keySet());
                    board.cells().keySet().forEach(place -> ages.merge(place, 1, (age, _) -> Math.min(63, age + 1)));
                }
                Viewport view = Viewport.of(random.nextInt(-70, -30), random.nextInt(-60, -20), 0, 101, 77);
                assertThat(frame(universe, view)).as("round %d", round).isEqualTo(board.drawCells(view, ages));
            }
            assertThat(ages).containsValue(63);
        }
    }

    @Test
    void aZoomedOutPixelAgesWhileItsDensityStaysTheSame() throws Exception {
        // A block, and a blinker whose middle stays in one pixel while its ends change pixels.
        Rule rule = Rule.parse("B3/S23" + grids().getFirst());
        try (InteractiveUniverse universe = open(NaiveBoard.empty(rule).pattern())) {
            universe.paste(Pattern.parse("2o6b3o$2o!"), BigInteger.ZERO, BigInteger.ZERO);
            universe.setColouring(Colouring.AGE);
            Viewport view = Viewport.of(0, 0, 1, 6, 1);
            int full = 64 + 15 * 11;
            int half = 64 + 11 * 11;
            int quarter = 64 + 8 * 11;
            for (int i = 0; i < 14; i++) {
                int age = Math.min(i, 10);
                byte[] expected = {(byte) (full + age), 0, 0, 0, (byte) (half + age), (byte) (i % 2 == 0 ? quarter : 0)
                };
                assertThat(frame(universe, view)).isEqualTo(expected);
                assertThat(frame(universe, view)).isEqualTo(expected);
                advance(universe, 1);
            }
        }
    }

    @Test
    void editsTakeEffectBetweenAdvancesAndCanBeUndone() {
        var random = new SplittableRandom(4);
        for (int i = 0; i < Math.max(3, grids().size()); i++) {
            String rule = RULES.get(i % RULES.size()) + grids().get(i % grids().size());
            var board = NaiveBoard.random(rule, random);
            try (InteractiveUniverse universe = open(board.pattern())) {
                for (int generations : new int[] {3, 32, 0, 9}) {
                    advance(universe, generations);
                    board = board.after(generations);
                    var stroke = new ArrayList<Cell>();
                    int reach = random.nextBoolean() ? 20 : 400;
                    for (int cell = 0; cell < 500; cell++) {
                        int state = random.nextInt(universe.rule().states());
                        stroke.add(Cell.of(random.nextInt(-reach, reach), random.nextInt(-reach, reach), state));
                    }
                    Edit undo = universe.edit(Edit.of(stroke));
                    Edit redo = universe.edit(undo);
                    assertThat(universe.digest())
                            .as(rule)
                            .isEqualTo(board.pattern().digest());
                    universe.edit(redo);
                    board = board.with(stroke);
                    Viewport view = Viewport.of(-30, -30, 0, 60, 60);
                    assertThat(frame(universe, view)).as(rule).isEqualTo(board.draw(view, Colouring.PLAIN));
                    assertThat(universe.population()).as(rule).isEqualTo(board.population());
                }
                advance(universe, 31);
                assertThat(universe.digest())
                        .as(rule)
                        .isEqualTo(board.after(31).pattern().digest());
                assertThat(universe.generation()).isEqualTo(75);
            }
        }
    }

    @Test
    void aRefusedEditOrMoveChangesNothing() {
        var board = NaiveBoard.random("B3/S23" + grids().getFirst(), new SplittableRandom(5));
        try (InteractiveUniverse universe = open(board.pattern())) {
            assertThatThrownBy(() -> universe.edit(Edit.of(List.of(Cell.of(0, 0, 1), Cell.of(1, 0, 2)))))
                    .isInstanceOf(RuleException.class)
                    .hasMessageContaining("has only 2 states");
            assertThatThrownBy(() -> universe.move(Rule.parse("B3/S23:T8,8"), universe.options()))
                    .hasMessageContaining("would lie outside the grid of B3/S23:T8,8");
            assertThatThrownBy(() ->
                            universe.move(Rule.parse("B3/S23:T0,0"), UniverseOptions.DEFAULT.withEngine(Engine.DENSE)))
                    .hasMessageContaining("needs a bounded grid");
            advance(universe, 5);
            assertThat(universe.digest()).isEqualTo(board.after(5).pattern().digest());
        }
    }
}
