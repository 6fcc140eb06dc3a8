package dev.lockstep.viewer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.life.Engine;
import dev.lockstep.life.Pattern;
import dev.lockstep.life.Rule;
import dev.lockstep.life.Soup;
import dev.lockstep.life.Universe;
import dev.lockstep.viewer.client.Client;
import dev.lockstep.viewer.wire.Frame;
import dev.lockstep.viewer.wire.Message;
import java.io.IOException;
import java.math.BigInteger;
import java.time.Duration;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlayTest {
    private static final Soup SOUP = new Soup(300, 200, 0.3, 5);

    private static Visit soup(Soup soup) throws IOException {
        return new Visit(new InitialContent.OfSoup(soup, Rule.LIFE, Engine.DENSE));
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

    private static Message runUntil(Visit visit, int generation) {
        visit.send("toggle");
        visit.client.await(status -> status.big("time").compareTo(BigInteger.valueOf(generation)) >= 0);
        return visit.send("toggle");
    }

    @Test
    void aWatchedSoupHasTheCellsOfAHeadlessOne() throws Exception {
        try (var visit = soup(SOUP);
                var headless = Universe.of(SOUP, Rule.LIFE)) {
            visit.client.command(Message.of("speed").put("by", 3));
            headless.advance(runUntil(visit, 100).big("time").longValueExact());
            Pattern expected = headless.snapshot();
            assertThat(visit.pattern().digest()).isEqualTo(expected.digest());

            visit.client.command(Message.of("colours").put("colouring", "plain"));
            Frame frame = visit.look(Visit.cells(-150, -100, 300, 200));
            for (int i = 0; i < frame.pixels().length; i++) {
                boolean white = (frame.colour(Byte.toUnsignedInt(frame.pixels()[i])) & 0x808080) == 0x808080;
                assertThat(white).isEqualTo(expected.state(i % 300 - 150, i / 300 - 100) == 1);
            }
        }
    }

    @Test
    void aClientThatShowsNothingGetsThreeFramesAndThenTheNewest() throws Exception {
        try (var visit = soup(SOUP)) {
            visit.client.send(Visit.cells(0, 0, 64, 64));
            visit.send("toggle");
            for (int i = 0; i < 3; i++) {
                visit.nextFrame();
            }
            int then = visit.send("sync").big("time").intValueExact();
            visit.client.await(status -> status.big("time").intValueExact() > then + 20);
            BigInteger now = visit.send("toggle").big("time");
            assertThat(visit.frames).isEmpty();
            visit.client.acknowledge(0);
            assertThat(visit.nextFrame().header().big("time")).isEqualTo(now);
        }
    }

    @Test
    void aStepOfYearsGivesWayToCommandsAndToANewView() throws Exception {
        try (var visit = soup(new Soup(4096, 4096, 0.3, 1))) {
            visit.client.command(Message.of("speed").put("by", 40));
            visit.send("toggle");
            visit.client.await(status -> status.big("time").signum() > 0);
            assertThat(visit.look(Visit.cells(0, 0, 8, 8)).header().big("time")).isLessThan(BigInteger.TWO.pow(40));
            assertThat(visit.send("toggle").flag("running")).isFalse();
        }
    }

    @Test
    void undoGoesBackThroughRunsAndOpenings() throws Exception {
        try (var visit = Visit.of("block")) {
            assertThat(visit.draw(2, 0).flag("unsaved")).isTrue();
            long drawn = visit.pattern().digest();
            assertThat(visit.send("sync").flag("unsaved")).isFalse();
            visit.send("step");
            visit.client.command(Message.of("pattern").put("name", "pulsar"));

            assertThat(visit.send("undo").text("name")).isEqualTo("block");
            assertThat(visit.send("sync").text("time")).isEqualTo("1");
            assertThat(visit.send("undo").text("time")).isEqualTo("0");
            assertThat(visit.pattern().digest()).isEqualTo(drawn);
            Message first = visit.send("undo");
            assertThat(first.flag("canUndo") || first.flag("unsaved")).isFalse();
            assertThat(visit.download("rle")).endsWith("\n2o$2o!\n");
        }
    }

    @Test
    void resetKeepsWhatWasDrawnAtTheStart() throws Exception {
        try (var visit = Visit.of("block")) {
            visit.draw(10, 0);
            visit.send("step");
            visit.draw(20, 0);
            visit.send("step");
            assertThat(visit.send("reset").flag("unsaved")).isTrue();
            assertThat(visit.download("rle")).endsWith("\n2o8bo$2o!\n");
        }
    }

    @Test
    void aReplacedDrawingCountsAsUnsavedHoweverMuchFollows() throws Exception {
        try (var visit = Visit.of("block")) {
            visit.draw(2, 0);
            for (int i = 0; i < 25; i++) {
                Message status = visit.client.command(Message.of("pattern").put("name", "glider"));
                assertThat(status.flag("shelved")).isTrue();
            }
            visit.download("rle");
            assertThat(visit.send("sync").flag("shelved")).isTrue();
            for (int i = 0; i < 19; i++) {
                visit.send("undo");
            }
            Message back = visit.send("undo");
            assertThat(back.flag("unsaved")).isTrue();
            assertThat(back.flag("shelved")).isFalse();
            assertThat(visit.download("rle")).endsWith("\n3o$2o!\n");
            assertThat(visit.send("new").flag("shelved")).isFalse();
        }
    }

    @Test
    void resetShelvesOnlyTheEditsThatItDrops() throws Exception {
        try (var visit = Visit.of("block")) {
            visit.draw(10, 0);
            visit.send("step");
            assertThat(visit.send("reset").flag("shelved")).isFalse();
            visit.send("step");
            visit.draw(20, 0);
            assertThat(visit.send("reset").flag("shelved")).isTrue();
        }
    }

    @Test
    void aHugePatternIsDownloadedOnlyAsMacrocell() throws Exception {
        String blocks = IntStream.rangeClosed(1, 15)
                .mapToObj(i -> (i + 3) + (" " + i).repeat(4) + "\n")
                .collect(Collectors.joining("", "[M2] (test)\n#R B3/S23\n$$$...**$...**$\n", ""));
        try (var visit = Visit.of("block")) {
            assertThat(visit.download("auto")).endsWith("\n2o$2o!\n");
            assertThat(visit.upload("name=blocks", blocks).statusCode()).isEqualTo(200);
            var chosen = visit.get(visit.route("state?format=auto"));
            assertThat(Pattern.parse(chosen.body()).population()).isEqualTo(BigInteger.TWO.pow(32));
            assertThat(chosen.headers().firstValue("Lockstep-Extension")).contains("mc");
            assertThat(chosen.headers().firstValue("Lockstep-Note").orElseThrow())
                    .contains("macrocell");
            for (String format : new String[] {"rle", "cells", "lif"}) {
                assertThat(visit.get(visit.route("state?format=" + format)).body())
                        .contains("1 GB");
            }
        }
    }

    @Test
    void theColouringIsChosenAgainWhenTheNumberOfStatesChanges() throws Exception {
        try (var visit = Visit.of("block")) {
            visit.upload("name=trail", "x = 2, y = 1, rule = LifeHistory\nAB!");
            assertThat(visit.send("sync").text("colouring")).isEqualTo("state");
            assertThat(visit.send("undo").text("colouring")).isEqualTo("age");
            visit.client.command(Message.of("colours").put("colouring", "plain"));
            assertThat(visit.send("reset").text("colouring")).isEqualTo("plain");
            Message change = form("Brian's Brain", "torus").put("type", "change");
            assertThat(visit.client.command(change).text("colouring")).isEqualTo("state");
        }
    }

    @Test
    void noRuleIsDroppedInSilence() throws Exception {
        try (var visit = Visit.of("block")) {
            visit.client.command(form("HighLife", "torus"));
            assertThat(visit.upload("name=bare", "#C a glider\nbo$2bo$3o!\n").body())
                    .isEmpty();
            assertThat(visit.send("sync").text("detail")).isEqualTo("B36/S23");
            assertThat(visit.upload("name=bare&x=20&y=0", "3o!").body()).isEmpty();
            String life = "x = 3, y = 1, rule = B3/S23\n3o!";
            assertThat(visit.upload("name=row&x=40&y=0", life).body()).contains("B3/S23", "B36/S23");
            var plaintext = visit.get(visit.route("state?format=cells"));
            assertThat(plaintext.headers().firstValue("Lockstep-Note").orElseThrow())
                    .contains("B36/S23");
            assertThat(visit.upload("name=row", life).body()).isEmpty();
            assertThat(visit.send("sync").text("detail")).isEqualTo("B3/S23");
        }
    }

    @Test
    void aCellIsFlippedBothWaysAndUndone() throws Exception {
        try (var visit = Visit.of("block")) {
            Message flip = Message.of("flip").put("x", "0").put("y", "0");
            visit.client.command(flip);
            assertThat(visit.send("count").text("population")).isEqualTo("3");
            visit.client.command(flip);
            assertThat(visit.send("count").text("population")).isEqualTo("4");
            visit.send("undo");
            assertThat(visit.download("rle")).endsWith("\nbo$2o!\n");
        }
    }

    @Test
    void aCountIsFreshDuringPlayAndAPatternHasNoSeed() throws Exception {
        try (var visit = Visit.of("glider")) {
            assertThat(visit.send("toggle").object("setup").text("seed")).isEmpty();
            BigInteger asked = visit.client
                    .await(status -> status.big("time").signum() > 0)
                    .big("time");
            assertThat(visit.send("count").big("counted")).isGreaterThanOrEqualTo(asked);
        }
    }

    @Test
    void aRefusedDownloadSavesNothing() throws Exception {
        try (var visit = Visit.of("block")) {
            visit.client.command(form("Brian's Brain", "torus"));
            visit.draw(0, 0);
            var refusal = visit.get(visit.route("state?format=cells"));
            assertThat(refusal.statusCode()).isEqualTo(422);
            assertThat(refusal.body()).contains("two states");
            assertThat(visit.send("sync").flag("unsaved")).isTrue();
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
        try (var visit = Visit.of("block")) {
            assertThat(visit.client.command(form(rule, edges)).text("name")).isEqualTo("Soup 18446744073709551615");
            Message status = visit.send("new");
            assertThat(status.text("detail")).isEqualTo(expected);
            Message shown = status.object("setup");
            assertThat(shown.text("rule") + " " + shown.text("edges")).isEqualTo(rule + " " + edges);
            assertThat(shown.number("width")).isEqualTo(40);
        }
    }

    @Test
    void aSoupThatCannotRunLeavesThePatternAsItWas() throws Exception {
        try (var visit = Visit.of("block")) {
            assertThatThrownBy(
                            () -> visit.client.command(form("B3/S23", "torus").put("engine", "hashlife")))
                    .hasMessageContaining("plane")
                    .hasMessageContaining("use the engine sparse or auto")
                    .hasMessageNotContaining("--");
            Message vast = form("B3/S23", "torus").put("width", 2_000_000_000).put("height", 2_000_000_000);
            assertThatThrownBy(() -> visit.client.command(vast)).hasMessageContaining("memory");
            assertThat(visit.send("step").flag("canUndo")).isFalse();
            assertThat(visit.download("rle")).endsWith("\n2o$2o!\n");
        }
    }

    @Test
    void aPatternOpensEvenIfTheChosenEngineCannotRunIt() throws Exception {
        try (var visit = soup(SOUP)) {
            assertThat(visit.upload("name=pair", "x = 2, y = 1\n2o!").statusCode())
                    .isEqualTo(200);
            assertThat(visit.send("sync").text("population")).isEqualTo("2");
        }
    }

    @Test
    void aSecondPageFindsTheSameStateAndCanQuit() throws IOException {
        try (var visit = Visit.of("glider")) {
            visit.send("step");
            visit.client.close();
            try (var second = new Client(visit.viewer.url(), (_, _) -> {})) {
                assertThat(second.await(_ -> true).text("time")).isEqualTo("1");
                assertThat(visit.viewer.ended()).isNotDone();
                second.command(Message.of("quit"));
                assertThat(visit.viewer.ended()).succeedsWithin(Duration.ofMinutes(1));
            }
        }
    }
}
