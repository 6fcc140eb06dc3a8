package dev.lockstep.viewer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.life.Box;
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

    static Message form(String rule, String edges) {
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
        fixture.send("play");
        fixture.client.await(status -> status.bigInteger("time").compareTo(BigInteger.valueOf(generation)) >= 0);
        return fixture.send("pause");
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
            fixture.send("play");
            for (int i = 0; i < 3; i++) {
                fixture.nextFrame();
            }
            int then = fixture.send("sync").bigInteger("time").intValueExact();
            fixture.client.await(status -> status.bigInteger("time").intValueExact() > then + 20);
            BigInteger now = fixture.send("pause").bigInteger("time");
            assertThat(fixture.frames).isEmpty();
            fixture.client.acknowledge(0);
            assertThat(fixture.nextFrame().header().bigInteger("time")).isEqualTo(now);
        }
    }

    @Test
    void aVeryLongBatchIsInterruptedByCommandsAndByANewView() throws Exception {
        try (var fixture = soup(new Soup(4096, 4096, 0.3, 1))) {
            fixture.client.command(Message.of("speed").put("by", 40));
            fixture.send("play");
            fixture.client.await(status -> status.bigInteger("time").signum() > 0);
            assertThat(fixture.look(ViewerFixture.cells(0, 0, 8, 8)).header().bigInteger("time"))
                    .isLessThan(BigInteger.TWO.pow(40));
            assertThat(fixture.send("pause").flag("running")).isFalse();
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
            fixture.upload("name=bare&paste=1", "3o!");
            assertThat(fixture.send("sync").object("paste").text("note")).isEmpty();
            String life = "x = 3, y = 1, rule = B3/S23\n3o!";
            fixture.upload("name=row&paste=1", life);
            assertThat(fixture.send("sync").object("paste").text("note")).contains("B3/S23", "B36/S23");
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
            assertThat(fixture.send("play").object("soupForm").text("seed")).isEmpty();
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
            fixture.send("flip", "x", 0, "y", 0);
            var refusal = fixture.get(fixture.route("state?format=cells"));
            assertThat(refusal.statusCode()).isEqualTo(422);
            assertThat(refusal.body()).contains("two states");
            assertThat(fixture.send("sync").has("unsaved")).isTrue();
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
            assertThat(fixture.send("sync").flag("canUndo")).isFalse();
            assertThat(fixture.download("rle")).endsWith("\n2o$2o!\n");
        }
    }

    @ParameterizedTest
    @CsvSource({"B3/S23:T40+1;40, -1, -1", "B3/S23:P3;3, -1, -1", "B3/S23:T0;10, 500, -2", "B3/S23:T2000;10, 500, -2"})
    void keptCellsAreMovedOntoAGridThatTheyFit(String rule, int x, int y) throws Exception {
        try (var fixture = ViewerFixture.ofText("#CXRLE Pos=500,-70\nx = 3, y = 3\nbo$2bo$3o!", Engine.AUTO)) {
            Pattern glider = fixture.pattern();
            Message tooSmall = form("B3/S23:T2,9", "torus").put("type", "changeRule");
            assertThatThrownBy(() -> fixture.client.command(tooSmall)).hasMessageContaining("3x3");
            fixture.client.command(form(rule.replace(';', ','), "torus").put("type", "changeRule"));
            Box box = fixture.pattern().box().orElseThrow();
            // An even side has no middle cell.
            assertThat(box.x().intValue()).isBetween(x - 1, x);
            assertThat(box.y().intValue()).isBetween(y - 1, y);
            assertThat(fixture.pattern().withRule(Rule.LIFE).atOrigin()).isEqualTo(glider.atOrigin());
            fixture.send("undo");
            assertThat(fixture.pattern()).isEqualTo(glider);
        }
    }

    @Test
    void playAndPauseDoNotToggle() throws IOException {
        try (var fixture = ViewerFixture.of("glider")) {
            assertThat(fixture.send("pause").flag("running")).isFalse();
            fixture.send("play");
            assertThat(fixture.send("play").flag("running")).isTrue();
            assertThat(fixture.send("device", "to", "cpu").text("device")).isEqualTo("cpu");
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
