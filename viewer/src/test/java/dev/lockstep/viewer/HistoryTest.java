package dev.lockstep.viewer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.life.Cell;
import dev.lockstep.life.Edit;
import dev.lockstep.life.Engine;
import dev.lockstep.life.InteractiveUniverse;
import dev.lockstep.life.Pattern;
import dev.lockstep.life.Rule;
import dev.lockstep.life.Soup;
import dev.lockstep.life.UniverseOptions;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import dev.lockstep.viewer.life.history.PatternSource;
import dev.lockstep.viewer.life.history.UndoableUniverse;
import dev.lockstep.viewer.life.history.Version;
import dev.lockstep.viewer.playback.Cancellation;
import dev.lockstep.viewer.protocol.Message;
import java.lang.ref.WeakReference;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Moves through a Life session's history, and checks what counts as saved. */
class HistoryTest {
    private static int unsaved(ViewerFixture fixture) {
        Message status = fixture.send("sync");
        return status.has("unsaved") ? (int) status.object("unsaved").number("count") : 0;
    }

    @ParameterizedTest
    @EnumSource(names = {"SPARSE", "HASHLIFE"})
    void everyKindOfChangeIsUndoneAndRedoneInTurn(Engine engine) throws Exception {
        try (var fixture = ViewerFixture.ofText("x = 3, y = 3\nb2o$2o$bo!", engine)) {
            List<Callable<?>> changes = List.of(
                    () -> fixture.draw(9, 9),
                    () -> fixture.goTo(300),
                    () -> fixture.draw(0, 70),
                    () -> fixture.send("step"),
                    () -> fixture.goTo("2^9"),
                    () -> fixture.send("back", "by", 250),
                    () -> fixture.send("reset"),
                    () -> fixture.upload("name=high.rle", "x = 3, y = 1, rule = B36/S23\n3o!"),
                    () -> fixture.send("empty"));
            var states = new ArrayList<>(List.of(fixture.download("rle")));
            for (Callable<?> change : changes) {
                change.call();
                states.add(fixture.download("rle"));
            }
            assertThat(states.stream().distinct()).hasSize(states.size() - 1);
            for (String earlier : states.reversed().subList(1, states.size())) {
                fixture.send("undo");
                assertThat(fixture.download("rle")).isEqualTo(earlier);
            }
            assertThatThrownBy(() -> fixture.send("undo")).hasMessage("there is nothing to undo");
            for (String later : states.subList(1, states.size())) {
                fixture.send("redo");
                assertThat(fixture.download("rle")).isEqualTo(later);
            }
            fixture.send("undo");
            assertThat(fixture.draw(5, 5).flag("canRedo")).isFalse();
        }
    }

    @Test
    void anyEarlierGenerationIsThatOfARunWithTheEditsUpToIt() throws Exception {
        try (var fixture = ViewerFixture.of("acorn")) {
            Pattern first = fixture.pattern();
            fixture.goTo(100);
            fixture.draw(0, 1);
            Pattern edited = first.advance(100).withState(0, 1, 1);
            assertThat(edited).isNotEqualTo(first.advance(100));
            fixture.send("step", "by", "2,000");
            fixture.send("step", "by", "3e3");
            assertThat(fixture.client.await(status -> !status.has("target")).text("time"))
                    .isEqualTo("5100");
            for (int generation : new int[] {5099, 5098, 5070, 900, 100, 99, 0}) {
                fixture.goTo(generation);
                assertThat(fixture.pattern())
                        .isEqualTo(generation < 100 ? first.advance(generation) : edited.advance(generation - 100));
            }
            assertThatThrownBy(() -> fixture.goTo("-1")).hasMessage("these cells begin at generation 0");
            assertThatThrownBy(() -> fixture.goTo("soon")).hasMessageContaining("'soon' is not a count");
        }
    }

    @Test
    void aBoardThatIsTooLargeToCopyIsStillUndone() throws Exception {
        var soup = new Soup(8256, 8192, 0.001, 1);
        try (var fixture = new ViewerFixture(new InitialContent.OfSoup(soup, Rule.LIFE, Engine.DENSE))) {
            fixture.draw(3, 3);
            Pattern drawn = fixture.pattern();
            fixture.goTo(3);
            fixture.send("pattern", "name", "glider");
            assertThat(fixture.send("undo").text("time")).isEqualTo("3");
            fixture.send("undo");
            assertThat(fixture.pattern()).isEqualTo(drawn);
        }
    }

    @Test
    void resetGoesBackToTheLastDrawing() throws Exception {
        try (var fixture = ViewerFixture.of("block")) {
            fixture.draw(10, 0);
            fixture.send("reset");
            assertThat(fixture.download("rle")).endsWith("\n2o8bo$2o!\n");
            fixture.goTo(5);
            fixture.draw(20, 0);
            fixture.goTo(9);
            assertThat(fixture.send("reset").text("time")).isEqualTo("5");
            assertThat(fixture.download("rle")).endsWith("\n2o18bo$2o!\n");
        }
    }

    @Test
    void savingALaterGenerationLeavesTheDrawingUnsaved() throws Exception {
        try (var fixture = ViewerFixture.of("block")) {
            fixture.draw(10, 0);
            fixture.draw(11, 0);
            fixture.download("rle");
            assertThat(unsaved(fixture))
                    .as("after a download that the page did not confirm")
                    .isEqualTo(1);
            fixture.send("step");
            fixture.save("rle");
            assertThat(unsaved(fixture)).isEqualTo(1);
            fixture.draw(20, 0);
            assertThat(unsaved(fixture)).isEqualTo(2);
            fixture.save("rle");
            assertThat(fixture.save("rle&part=unsaved")).endsWith("\n2o8b2o$2o!\n");
            assertThat(unsaved(fixture)).isZero();
            assertThat(fixture.send("undo").text("time")).isEqualTo("1");
            assertThat(unsaved(fixture)).isZero();
        }
    }

    @ParameterizedTest
    @CsvSource({"LifeSuper, LifeSuper", "B3/S23, LifeHistory"})
    void aChangeOfRuleStandsForTheDrawingOnlyIfItLosesNothing(String rule, String savedRule) throws Exception {
        try (var fixture = ViewerFixture.ofText("x = 2, y = 1, rule = LifeHistory\nAB!", Engine.AUTO)) {
            fixture.draw(2, 0);
            fixture.client.command(LifeSessionTest.form(rule, "none").put("type", "changeRule"));
            assertThat(unsaved(fixture)).isEqualTo(1);
            assertThat(fixture.save("rle&part=unsaved")).contains(savedRule).endsWith("ABA!\n");
            assertThat(unsaved(fixture)).isZero();
        }
    }

    @Test
    void anEditThatChangesNothingIsNoChange() throws Exception {
        try (var fixture = ViewerFixture.of("block")) {
            Message status = fixture.draw(0, 0);
            assertThat(status.flag("canUndo") || status.has("unsaved")).isFalse();
        }
    }

    @Test
    void editsPastTheLimitOfUndoAreMergedAndFreed() {
        Pattern cells = Pattern.builtIn("block");
        var options = UniverseOptions.DEFAULT.withDevice(Device.CPU);
        try (var undoable = new UndoableUniverse(PatternSource.of(cells, "test"), Engine.SPARSE, options)) {
            WeakReference<Version> early = null;
            for (int i = 0; i < 520; i++) {
                Edit edit = Edit.of(List.of(Cell.of(i + 5, 9, 1), Cell.of(i / 2 + 4, 9, 0)));
                undoable.edit(edit, null, i);
                cells = cells.with(edit);
                early = i == 5 ? new WeakReference<>(undoable.version()) : early;
            }
            System.gc();
            assertThat(early.get()).isNull();
            try (var again = undoable.version().open(options, Monitor.NONE)) {
                assertThat(again.snapshot()).isEqualTo(cells);
            }
        }
    }

    @Test
    void aDrawingIsKeptHoweverMuchFollowsAndIsNotLostWithoutConsent() throws Exception {
        try (var fixture = ViewerFixture.of("block")) {
            fixture.draw(2, 0);
            for (int i = 0; i < 25; i++) {
                fixture.send("pattern", "name", "glider");
            }
            fixture.save("rle");
            assertThatThrownBy(() -> fixture.send("quit")).hasMessageContaining("unsaved");
            assertThatThrownBy(() -> fixture.send("scene", "name", "orbits")).hasMessageContaining("unsaved");
            assertThat(fixture.upload("name=pasted", "version = 1\ndt = 0.1").statusCode())
                    .isEqualTo(409);
            assertThat(fixture.upload("name=pasted", "x,y,z\n1,2,3").statusCode())
                    .isEqualTo(409);
            int undone = 0;
            do {
                undone++;
            } while (fixture.send("undo").flag("canUndo"));
            assertThat(undone).isEqualTo(20);
            assertThat(fixture.send("sync").text("population")).isEqualTo("5");
            assertThat(fixture.send("sync").text("name")).isEqualTo("block");
            assertThat(fixture.upload("name=pasted&discard=1", "version = 1\ndt = 0.1")
                            .statusCode())
                    .isEqualTo(200);
        }
    }

    @Test
    void aLongWayBackCanBeCancelledAndChangesNothing() throws Exception {
        // The user cancels while the second universe, which is that of the way back, is being opened.
        var opened = new AtomicInteger();
        var cancellation = new Cancellation();
        var source = new PatternSource("test", List.of(), null, options -> {
            if (opened.incrementAndGet() == 2) {
                cancellation.cancel();
            }
            return InteractiveUniverse.of(Pattern.builtIn("glider"), options);
        });
        try (var undoable =
                new UndoableUniverse(source, Engine.SPARSE, UniverseOptions.DEFAULT.withDevice(Device.CPU))) {
            undoable.advance(BigInteger.TEN, Monitor.NONE, "run");
            assertThatThrownBy(() -> undoable.rewind(BigInteger.valueOf(5), cancellation.begin(), "back"))
                    .isInstanceOf(CancellationException.class);
            assertThat(undoable.universe().snapshot())
                    .isEqualTo(Pattern.builtIn("glider").advance(10));
            assertThat(undoable.version().generation()).isEqualTo(10);
        }
    }
}
