package dev.lockstep.viewer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.life.Engine;
import dev.lockstep.life.Pattern;
import dev.lockstep.life.Rule;
import dev.lockstep.life.Soup;
import dev.lockstep.life.Universe;
import dev.lockstep.viewer.client.ViewerClient;
import dev.lockstep.viewer.protocol.FrameMessage;
import dev.lockstep.viewer.protocol.Message;
import java.io.IOException;
import java.math.BigInteger;
import java.time.Duration;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Plays and edits Life through the server, as the page does. */
class LifeSessionTest {
    private static final Soup SOUP = new Soup(300, 200, 0.3, 5);

    private static ViewerFixture soup(Soup soup) throws IOException {
        return new ViewerFixture(new InitialContent.OfSoup(soup, Rule.LIFE, Engine.DENSE));
    }

    private static Message form(String rule, String edges) {
        return Message.of("soup")
                .put("rule", rule)
                .put("width", 40)
                .put("height", 40)
                .put("edges", edges)
                .put("density", 0.5)
                .put("seed", "-1")
                .put("engine", "auto");
    }

    private static Message runUntil(ViewerFixture fixture, int generation) {
        fixture.send("toggle");
        fixture.client.await(status -> status.bigInteger("time").compareTo(BigInteger.valueOf(generation)) >= 0);
        return fixture.send("toggle");
    }

    @Test
    void aWatchedSoupHasTheCellsOfAHeadlessOne() throws Exception {
        try (var fixture = soup(SOUP);
                var headless = Universe.of(SOUP, Rule.LIFE)) {
            fixture.client.command(Message.of("speed").put("by", 3));
            headless.advance(runUntil(fixture, 100).bigInteger("time").longValueExact());
            Pattern expected = headless.snapshot();
            assertThat(fixture.pattern().digest()).isEqualTo(expected.digest());

            fixture.client.command(Message.of("colours").put("colouring", "plain"));
            FrameMessage frame = fixture.look(ViewerFixture.cells(-150, -100, 300, 200));
            for (int i = 0; i < frame.pixels().length; i++) {
                boolean white = (frame.colour(Byte.toUnsignedInt(frame.pixels()[i])) & 0x808080) == 0x808080;
                assertThat(white).isEqualTo(expected.state(i % 300 - 150, i / 300 - 100) == 1);
            }
        }
    }

    @Test
    void aClientThatShowsNothingGetsThreeFramesAndThenTheNewest() throws Exception {
        try (var fixture = soup(SOUP)) {
            fixture.client.send(ViewerFixture.cells(0, 0, 64, 64));
            fixture.send("toggle");
            for (int i = 0; i < 3; i++) {
                fixture.nextFrame();
            }
            int then = fixture.send("sync").bigInteger("time").intValueExact();
            fixture.client.await(status -> status.bigInteger("time").intValueExact() > then + 20);
            BigInteger now = fixture.send("toggle").bigInteger("time");
            assertThat(fixture.frames).isEmpty();
            fixture.client.acknowledge(0);
            assertThat(fixture.nextFrame().header().bigInteger("time")).isEqualTo(now);
        }
    }

    @Test
    void aVeryLongBatchIsInterruptedByCommandsAndByANewView() throws Exception {
        try (var fixture = soup(new Soup(4096, 4096, 0.3, 1))) {
            fixture.client.command(Message.of("speed").put("by", 40));
            fixture.send("toggle");
            fixture.client.await(status -> status.bigInteger("time").signum() > 0);
            assertThat(fixture.look(ViewerFixture.cells(0, 0, 8, 8)).header().bigInteger("time"))
                    .isLessThan(BigInteger.TWO.pow(40));
            assertThat(fixture.send("toggle").flag("running")).isFalse();
        }
    }

    @Test
    void undoGoesBackThroughRunsAndOpenings() throws Exception {
        try (var fixture = ViewerFixture.of("block")) {
            assertThat(fixture.draw(2, 0).flag("unsaved")).isTrue();
            long drawn = fixture.pattern().digest();
            assertThat(fixture.send("sync").flag("unsaved")).isFalse();
            fixture.send("step");
            fixture.client.command(Message.of("pattern").put("name", "pulsar"));

            assertThat(fixture.send("undo").text("name")).isEqualTo("block");
            assertThat(fixture.send("sync").text("time")).isEqualTo("1");
            assertThat(fixture.send("undo").text("time")).isEqualTo("0");
            assertThat(fixture.pattern().digest()).isEqualTo(drawn);
            Message first = fixture.send("undo");
            assertThat(first.flag("canUndo") || first.flag("unsaved")).isFalse();
            assertThat(fixture.download("rle")).endsWith("\n2o$2o!\n");
        }
    }

    @Test
    void resetKeepsWhatWasDrawnAtTheStart() throws Exception {
        try (var fixture = ViewerFixture.of("block")) {
            fixture.draw(10, 0);
            fixture.send("step");
            fixture.draw(20, 0);
            fixture.send("step");
            assertThat(fixture.send("reset").flag("unsaved")).isTrue();
            assertThat(fixture.download("rle")).endsWith("\n2o8bo$2o!\n");
        }
    }

    @Test
    void aReplacedDrawingCountsAsUnsavedHoweverMuchFollows() throws Exception {
        try (var fixture = ViewerFixture.of("block")) {
            fixture.draw(2, 0);
            for (int i = 0; i < 25; i++) {
                Message status = fixture.client.command(Message.of("pattern").put("name", "glider"));
                assertThat(status.flag("unsavedInHistory")).isTrue();
            }
            fixture.download("rle");
            assertThat(fixture.send("sync").flag("unsavedInHistory")).isTrue();
            for (int i = 0; i < 19; i++) {
                fixture.send("undo");
            }
            Message back = fixture.send("undo");
            assertThat(back.flag("unsaved")).isTrue();
            assertThat(back.flag("unsavedInHistory")).isFalse();
            assertThat(fixture.download("rle")).endsWith("\n3o$2o!\n");
            assertThat(fixture.send("new").flag("unsavedInHistory")).isFalse();
        }
    }

    @Test
    void resetKeepsInTheHistoryOnlyTheEditsThatItDrops() throws Exception {
        try (var fixture = ViewerFixture.of("block")) {
            fixture.draw(10, 0);
            fixture.send("step");
            assertThat(fixture.send("reset").flag("unsavedInHistory")).isFalse();
            fixture.send("step");
            fixture.draw(20, 0);
            assertThat(fixture.send("reset").flag("unsavedInHistory")).isTrue();
        }
    }

    @Test
    void aHugePatternIsDownloadedOnlyAsMacrocell() throws Exception {
        String blocks = IntStream.rangeClosed(1, 15)
                .mapToObj(i -> (i + 3) + (" " + i).repeat(4) + "\n")
                .collect(Collectors.joining("", "[M2] (test)\n#R B3/S23\n$$$...**$...**$\n", ""));
        try (var fixture = ViewerFixture.of("block")) {
            assertThat(fixture.download("auto")).endsWith("\n2o$2o!\n");
            assertThat(fixture.upload("name=blocks", blocks).statusCode()).isEqualTo(200);
            var chosen = fixture.get(fixture.route("state?format=auto"));
            assertThat(Pattern.parse(chosen.body()).population()).isEqualTo(BigInteger.TWO.pow(32));
            assertThat(chosen.headers().firstValue("Lockstep-Extension")).contains("mc");
            assertThat(chosen.headers().firstValue("Lockstep-Note").orElseThrow())
                    .contains("macrocell");
            for (String format : new String[] {"rle", "cells", "lif"}) {
                assertThat(fixture.get(fixture.route("state?format=" + format)).body())
                        .contains("1 GB");
            }
        }
    }

    @Test
    void theColouringIsChosenAgainWhenTheNumberOfStatesChanges() throws Exception {
        try (var fixture = ViewerFixture.of("block")) {
            fixture.upload("name=trail", "x = 2, y = 1, rule = LifeHistory\nAB!");
            assertThat(fixture.send("sync").text("colouring")).isEqualTo("state");
            assertThat(fixture.send("undo").text("colouring")).isEqualTo("age");
            fixture.client.command(Message.of("colours").put("colouring", "plain"));
            assertThat(fixture.send("reset").text("colouring")).isEqualTo("plain");
            Message change = form("Brian's Brain", "torus").put("type", "changeRule");
            assertThat(fixture.client.command(change).text("colouring")).isEqualTo("state");
        }
    }

    @Test
    void noRuleIsDroppedInSilence() throws Exception {
        try (var fixture = ViewerFixture.of("block")) {
            fixture.client.command(form("HighLife", "torus"));
            assertThat(fixture.upload("name=bare", "#C a glider\nbo$2bo$3o!\n").body())
                    .isEmpty();
            assertThat(fixture.send("sync").text("detail")).isEqualTo("B36/S23");
            assertThat(fixture.upload("name=bare&x=20&y=0", "3o!").body()).isEmpty();
            String life = "x = 3, y = 1, rule = B3/S23\n3o!";
            assertThat(fixture.upload("name=row&x=40&y=0", life).body()).contains("B3/S23", "B36/S23");
            var plaintext = fixture.get(fixture.route("state?format=cells"));
            assertThat(plaintext.headers().firstValue("Lockstep-Note").orElseThrow())
                    .contains("B36/S23");
            assertThat(fixture.upload("name=row", life).body()).isEmpty();
            assertThat(fixture.send("sync").text("detail")).isEqualTo("B3/S23");
        }
    }

    @Test
    void aCellIsFlippedBothWaysAndUndone() throws Exception {
        try (var fixture = ViewerFixture.of("block")) {
            Message flip = Message.of("flip").put("x", "0").put("y", "0");
            fixture.client.command(flip);
            assertThat(fixture.send("measure").text("population")).isEqualTo("3");
            fixture.client.command(flip);
            assertThat(fixture.send("measure").text("population")).isEqualTo("4");
            fixture.send("undo");
            assertThat(fixture.download("rle")).endsWith("\nbo$2o!\n");
        }
    }

    @Test
    void aMeasurementIsFreshDuringPlayAndAPatternHasNoSeed() throws Exception {
        try (var fixture = ViewerFixture.of("glider")) {
            assertThat(fixture.send("toggle").object("soupForm").text("seed")).isEmpty();
            BigInteger asked = fixture.client
                    .await(status -> status.bigInteger("time").signum() > 0)
                    .bigInteger("time");
            assertThat(fixture.send("measure").bigInteger("measuredTime")).isGreaterThanOrEqualTo(asked);
        }
    }

    @Test
    void aRefusedDownloadSavesNothing() throws Exception {
        try (var fixture = ViewerFixture.of("block")) {
            fixture.client.command(form("Brian's Brain", "torus"));
            fixture.draw(0, 0);
            var refusal = fixture.get(fixture.route("state?format=cells"));
            assertThat(refusal.statusCode()).isEqualTo(422);
            assertThat(refusal.body()).contains("two states");
            assertThat(fixture.send("sync").flag("unsaved")).isTrue();
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "B3/S23 | torus | B3/S23:T40,40",
                "B3/S23 | dead | B3/S23:P40,40",
                "B3/S23 | klein | B3/S23:K40*,40",
                "B3/S23 | cross | B3/S23:C40,40",
                "B3/S23 | sphere | B3/S23:S40",
                "B3/S23 | none | B3/S23",
                "B3/S23:T40+1,40 | torus | B3/S23:T40+1,40"
            })
    void theFormsGridSurvivesANewSoup(String rule, String edges, String expected) throws IOException {
        try (var fixture = ViewerFixture.of("block")) {
            assertThat(fixture.client.command(form(rule, edges)).text("name")).isEqualTo("Soup 18446744073709551615");
            Message status = fixture.send("new");
            assertThat(status.text("detail")).isEqualTo(expected);
            Message shown = status.object("soupForm");
            assertThat(shown.text("rule") + " " + shown.text("edges")).isEqualTo(rule + " " + edges);
            assertThat(shown.number("width")).isEqualTo(40);
        }
    }

    @Test
    void aSoupThatCannotRunLeavesThePatternAsItWas() throws Exception {
        try (var fixture = ViewerFixture.of("block")) {
            assertThatThrownBy(
                            () -> fixture.client.command(form("B3/S23", "torus").put("engine", "hashlife")))
                    .hasMessageContaining("plane")
                    .hasMessageContaining("choose the sparse engine, or auto")
                    .hasMessageNotContaining("--");
            Message vast = form("B3/S23", "torus").put("width", 2_000_000_000).put("height", 2_000_000_000);
            assertThatThrownBy(() -> fixture.client.command(vast)).hasMessageContaining("memory");
            assertThat(fixture.send("step").flag("canUndo")).isFalse();
            assertThat(fixture.download("rle")).endsWith("\n2o$2o!\n");
        }
    }

    @Test
    void aPatternOpensEvenIfTheChosenEngineCannotRunIt() throws Exception {
        try (var fixture = soup(SOUP)) {
            assertThat(fixture.upload("name=pair", "x = 2, y = 1\n2o!").statusCode())
                    .isEqualTo(200);
            assertThat(fixture.send("sync").text("population")).isEqualTo("2");
        }
    }

    @Test
    void aSecondPageFindsTheSameStateAndCanQuit() throws IOException {
        try (var fixture = ViewerFixture.of("glider")) {
            fixture.send("step");
            fixture.client.close();
            try (var second = new ViewerClient(fixture.viewer.url(), (_, _) -> {})) {
                assertThat(second.await(_ -> true).text("time")).isEqualTo("1");
                assertThat(fixture.viewer.ended()).isNotDone();
                second.command(Message.of("quit"));
                assertThat(fixture.viewer.ended()).succeedsWithin(Duration.ofMinutes(1));
            }
        }
    }
}
