package dev.lockstep.viewer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.life.Box;
import dev.lockstep.life.Cell;
import dev.lockstep.life.Engine;
import dev.lockstep.life.Orientation;
import dev.lockstep.life.Pattern;
import dev.lockstep.life.Rule;
import dev.lockstep.viewer.protocol.Message;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Edits through the server, and compares the cells with those of a plain map from places to states. */
class EditingTest {
    private record Place(long x, long y) {}

    /** The editor's operations, cell by cell. */
    private static final class Model {
        Map<Place, Integer> cells;
        long x;
        long y;
        long width;
        long height;

        Model(Pattern pattern) {
            cells = mapOf(pattern);
        }

        boolean isSelected(Place at) {
            return at.x >= x && at.x < x + width && at.y >= y && at.y < y + height;
        }

        Map<Place, Integer> selected() {
            var inside = new HashMap<>(cells);
            inside.keySet().removeIf(at -> !isSelected(at));
            return inside;
        }

        Map<Place, Integer> cut() {
            Map<Place, Integer> inside = selected();
            cells.keySet().removeAll(inside.keySet());
            return inside;
        }

        /** Puts cells down at a distance from the selection. */
        void put(Map<Place, Integer> clip, long dx, long dy, String mode) {
            if (mode.equals("copy")) {
                cells.keySet().removeIf(at -> isSelected(new Place(at.x - dx, at.y - dy)));
            }
            clip.forEach((at, state) ->
                    cells.merge(new Place(at.x + dx, at.y + dy), state, (_, _) -> mode.equals("xor") ? null : state));
        }

        void turn(String how) {
            boolean quarter = how.endsWith("clockwise");
            long left = quarter ? x + (width - height) / 2 : x;
            long top = quarter ? y + (height - width) / 2 : y;
            cut().forEach((at, state) -> {
                long across = at.x - x;
                long down = at.y - y;
                cells.put(
                        switch (how) {
                            case "clockwise" -> new Place(left + height - 1 - down, top + across);
                            case "anticlockwise" -> new Place(left + down, top + width - 1 - across);
                            case "left_right" -> new Place(left + width - 1 - across, at.y);
                            default -> new Place(at.x, top + height - 1 - down);
                        },
                        state);
            });
        }
    }

    private static Map<Place, Integer> mapOf(Pattern pattern) {
        var cells = new HashMap<Place, Integer>();
        pattern.cells()
                .forEach(cell ->
                        cells.put(new Place(cell.x().longValue(), cell.y().longValue()), cell.state()));
        return cells;
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    /** Makes seeded edits of every kind, and then undoes and redoes them all. The hook runs before each edit. */
    static void editAtRandom(String ruleText, Engine engine, int rounds, BiConsumer<ViewerFixture, Integer> hook)
            throws Exception {
        var random = new Random(ruleText.hashCode());
        Rule rule = Rule.parse(ruleText);
        Pattern first = Pattern.of(
                rule,
                IntStream.range(0, 3000)
                        .mapToObj(_ -> Cell.of(
                                random.nextInt(-50, 50), random.nextInt(-50, 50), random.nextInt(1, rule.states())))
                        .toList());
        try (var fixture = new ViewerFixture(new InitialContent.OfPattern(first, "test", engine))) {
            var model = new Model(first);
            var states = new ArrayList<>(List.of(Map.copyOf(model.cells)));
            for (int round = 0; round < rounds; round++) {
                hook.accept(fixture, round);
                do {
                    model.x = random.nextInt(-60, 20);
                    model.y = random.nextInt(-60, 20);
                    model.width = random.nextInt(1, 80);
                    model.height = random.nextInt(1, 80);
                } while (model.selected().isEmpty());
                fixture.select(model.x, model.y, model.width, model.height);
                editOnce(fixture, model, random, round == rounds - 1 ? -1 : round % 5);
                assertThat(mapOf(fixture.pattern())).as("round " + round).isEqualTo(model.cells);
                if (!model.cells.equals(states.getLast())) {
                    states.add(Map.copyOf(model.cells));
                }
            }
            for (Map<Place, Integer> earlier : states.reversed().subList(1, states.size())) {
                fixture.send("undo");
                assertThat(mapOf(fixture.pattern())).isEqualTo(earlier);
            }
            for (Map<Place, Integer> later : states.subList(1, states.size())) {
                fixture.send("redo");
                assertThat(mapOf(fixture.pattern())).isEqualTo(later);
            }
        }
    }

    private static void editOnce(ViewerFixture fixture, Model model, Random random, int kind) {
        int dx = random.nextInt(1, 30);
        int dy = random.nextInt(-30, 30);
        String mode = pick(random, "or", "xor", "copy");
        switch (kind) {
            case 0, 1 -> {
                String how = pick(random, "clockwise", "anticlockwise", "left_right", "top_bottom");
                fixture.send("turn", "turn", how);
                model.turn(how);
            }
            case 2 -> {
                fixture.send("lift", "x", model.x, "y", model.y);
                fixture.put(model.x + dx, model.y + dy, mode);
                model.put(model.cut(), dx, dy, mode);
            }
            case 3 -> {
                fixture.send("copy");
                fixture.send("paste");
                fixture.put(model.x + model.width / 2 + dx, model.y + model.height / 2 + dy, mode);
                model.put(model.selected(), dx, dy, mode);
            }
            case 4 -> {
                fixture.send(pick(random, "cut", "clear"));
                model.cut();
            }
            default -> {
                fixture.send("clearOutside");
                model.cells = model.selected();
            }
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "B3/S23 | SPARSE",
                "LifeHistory | HASHLIFE",
                "345/2/200:T400,300 | DENSE",
                "B03/S23:P400,300 | REFERENCE"
            })
    void everyEditIsThatOfTheModelAndCanBeUndoneAndRedone(String rule, Engine engine) throws Exception {
        editAtRandom(rule, engine, 21, (_, _) -> {});
    }

    @Test
    void twoStampedGlidersMakeWhatTheyWouldWithoutAViewer() throws Exception {
        try (var fixture = ViewerFixture.of("block")) {
            fixture.send("empty");
            fixture.send("pattern", "name", "glider", "paste", true);
            fixture.put(0, 0, "or");
            fixture.send("stepPaste", "by", 7);
            fixture.send("turnPaste", "turn", "left_right");
            fixture.send("rewindPaste", "by", 5);
            fixture.put(12, 1, "or");
            Pattern glider = Pattern.builtIn("glider").atOrigin().shift(-1, -1);
            Pattern both =
                    glider.union(glider.advance(2).transform(Orientation.FLIP_X).shift(12, 1));
            assertThat(fixture.pattern()).isEqualTo(both);
            fixture.goTo(200);
            assertThat(fixture.pattern()).isEqualTo(both.advance(200));
        }
    }

    @Test
    void aRandomFillHasItsDensityAndStateAndStaysInTheSelection() throws Exception {
        try (var fixture = ViewerFixture.ofText("x = 2, y = 1, rule = LifeHistory\nAC!", Engine.AUTO)) {
            fixture.select(1, -100, 101, 200);
            fixture.client.command(Message.of("fill").put("density", 0.5).put("state", 4));
            Pattern filled = fixture.pattern();
            assertThat(filled.state(0, 0)).isEqualTo(1);
            Pattern added = filled.withState(0, 0, 0);
            assertThat(added.box()).contains(Box.of(1, -100, 101, 200));
            assertThat(added.cellStates()).containsOnly(4);
            // Five standard deviations of a binomial count.
            assertThat(added.population().intValue()).isBetween(10_100 - 356, 10_100 + 356);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "B2/S34H, clockwise, 6",
        "B2/S34H, anticlockwise, 6",
        "B2/S34H, left_right, 2",
        "B2/S34H, top_bottom, 2",
        "'R1,C0,S3-5,B4-5,NL', left_right, 2",
        "'R1,C0,S3-5,B4-5,NL', top_bottom, 2"
    })
    void hexagonsAndTrianglesBehaveTheSameAfterATurn(String rule, String turn, int order) throws Exception {
        try (var fixture = ViewerFixture.ofText(
                "x = 8, y = 5, rule = " + rule + "\n3ob3o$b5o$2o2b3o$ob4o$3b2ob2o!", Engine.AUTO)) {
            Pattern first = fixture.pattern();
            fixture.send("selectAll");
            for (int i = 1; i <= order; i++) {
                fixture.send("turn", "turn", turn);
                Pattern turned = fixture.pattern();
                assertThat(turned.atOrigin().equals(first.atOrigin())).isEqualTo(i == order);
                assertThat(turned.equals(first)).isEqualTo(i == order);
                for (int generations = 1; generations < 6; generations++) {
                    assertThat(turned.advance(generations).population())
                            .isEqualTo(first.advance(generations).population());
                }
            }
        }
    }

    @Test
    void aClockwiseTurnOfHexagonsTakesEastToSouthEast() throws Exception {
        try (var fixture = ViewerFixture.ofText("x = 3, y = 1, rule = B2/S34H\n3o!", Engine.AUTO)) {
            assertThat(fixture.send("selectAll").text("cellShape")).isEqualTo("hexagon");
            fixture.send("turn", "turn", "clockwise");
            assertThat(fixture.download("rle")).endsWith("\no$bo$2bo!\n");
        }
    }

    @Test
    void aRefusedEditChangesNothing() throws Exception {
        try (var fixture = ViewerFixture.ofText("x = 9, y = 1, rule = B3/S23:P10,4\n9o!", Engine.AUTO)) {
            Pattern before = fixture.pattern();
            assertThatThrownBy(() -> fixture.send("cut")).hasMessage("nothing is selected");
            assertThatThrownBy(() -> fixture.send("paste")).hasMessageContaining("nothing has been copied");
            Message selected = fixture.select(-100, -100, 200, 200).object("selection");
            assertThat(selected.text("width") + "x" + selected.text("height")).isEqualTo("10x4");
            assertThatThrownBy(() -> fixture.send("turn", "turn", "clockwise"))
                    .hasMessageContaining("outside the grid");
            assertThatThrownBy(() -> fixture.send("fill", "density", 2.0)).hasMessageContaining("density");
            fixture.send("lift", "x", 0, "y", 0);
            assertThatThrownBy(() -> fixture.put(5, 0, "copy")).hasMessageContaining("outside the grid");
            Message status = fixture.send("sync");
            assertThat(status.has("paste")).isTrue();
            assertThat(status.flag("canUndo")).isFalse();
            assertThat(fixture.pattern()).isEqualTo(before);
        }
    }

    @Test
    void aMoveEndsWhenTheCellsUnderItChange() throws Exception {
        try (var fixture = ViewerFixture.of("glider")) {
            fixture.send("selectAll");
            fixture.send("lift", "x", 0, "y", 0);
            assertThat(fixture.send("step").has("paste")).isFalse();
            assertThatThrownBy(() -> fixture.put(9, 9, "or")).hasMessage("nothing is being pasted");
        }
    }

    @Test
    void aSelectionOfAnySizeIsTurnedAndSaved() throws Exception {
        String nodes = IntStream.rangeClosed(1, 80)
                .mapToObj(i -> (i + 3) + " " + i + " 0 0 " + i + "\n")
                .collect(Collectors.joining("", "[M2] (test)\n#R B3/S23\n$$$...**$...**$\n", ""));
        try (var fixture = ViewerFixture.ofText(nodes, Engine.HASHLIFE)) {
            Pattern flipped = Pattern.parse(nodes).transform(Orientation.FLIP_X).atOrigin();
            fixture.send("selectAll");
            fixture.send("turn", "turn", "left_right");
            assertThat(Pattern.parse(fixture.download("auto&part=selection")).atOrigin())
                    .isEqualTo(flipped);
            assertThat(fixture.send("sync").has("unsaved")).isTrue();
            assertThatThrownBy(() -> fixture.send("fill", "density", 0.5)).hasMessageContaining("2^28");
        }
    }
}
