package dev.lockstep.viewer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.life.Engine;
import dev.lockstep.life.Pattern;
import dev.lockstep.life.Rule;
import dev.lockstep.life.Soup;
import dev.lockstep.viewer.protocol.Message;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Asks the server about the pattern, and about its folder of patterns. */
class QueryTest {
    @Test
    void theSelectionIsIdentifiedOrElseThePattern() throws Exception {
        try (var fixture = ViewerFixture.ofText("x = 23, y = 3\nbo$2bo17b3o$3o!", Engine.AUTO)) {
            fixture.select(-1, -1, 5, 5);
            assertThat(fixture.query("identify").body()).contains("spaceship", "c/4 diagonal", "xq4_153 (glider)");
            fixture.send("deselect");
            assertThat(fixture.query("identify").body()).contains("xp2_7", "xq4_153");
            fixture.select(50, 50, 5, 5);
            assertThat(fixture.query("identify").body()).isEqualTo("there are no cells to identify");
        }
    }

    @Test
    void aPlotHasEveryGenerationFromTheStartAndLeavesTheCellsAlone() throws Exception {
        try (var fixture = ViewerFixture.of("r-pentomino")) {
            fixture.goTo(7);
            // The R-pentomino's greatest population is 319, at generation 821, and it settles with 116 cells.
            assertThat(fixture.query("plot", "generations", 1103).body())
                    .contains("[[\"0\",\"5\"],[\"1\",\"6\"],", "[\"821\",\"319\"]", "[\"1103\",\"116\"]]");
            assertThat(fixture.query("plot", "generations", "1e6").body())
                    .contains("\"interval\":\"512\"", "[\"1000000\",\"116\"]]");
            assertThat(fixture.send("sync").text("time")).isEqualTo("7");
        }
    }

    @Test
    void aQueryThatWouldNeverEndCanBeCancelled() throws Exception {
        var soup = new InitialContent.OfSoup(new Soup(256, 256, 0.3, 1), Rule.parse("B2/S"), Engine.AUTO);
        try (var fixture = new ViewerFixture(soup);
                var page = Executors.newVirtualThreadPerTaskExecutor()) {
            Future<String> answer = page.submit(
                    () -> fixture.query("plot", "generations", "1e15").body());
            while (!answer.isDone()) {
                fixture.client.send(Message.of("cancel"));
                fixture.send("sync");
            }
            assertThat(answer.get()).isEqualTo("cancelled");
        }
    }

    @Test
    void allCommentsAreShown() throws Exception {
        String comments =
                IntStream.range(0, 100).mapToObj(i -> "#C line " + i + "\n").collect(Collectors.joining());
        try (var fixture = ViewerFixture.ofText(comments + "x = 1, y = 1\no!", Engine.AUTO)) {
            assertThat(Message.parse(fixture.query("comments").body()).text("text"))
                    .hasLineCount(100)
                    .endsWith("line 99");
        }
    }

    @Test
    void theLibraryOpensAndStampsOnlyWhatIsInItsFolder(@TempDir Path parent) throws Exception {
        Path folder = parent.resolve("patterns");
        Files.createDirectories(folder.resolve("ships & more/.git"));
        Files.writeString(folder.resolve("ships & more/glider.RLE"), "x = 3, y = 3\nbo$2bo$3o!");
        Files.writeString(folder.resolve("ships & more/.git/old.rle"), "o!");
        Files.writeString(folder.resolve("notes.txt"), "o!");
        Path outside = Files.writeString(parent.resolve("private.rle"), "2o!");
        Files.createSymbolicLink(folder.resolve("out.rle"), outside);
        Files.createSymbolicLink(folder.resolve("up"), parent);
        Path link = Files.createSymbolicLink(folder.resolve("in.rle"), Path.of("ships & more/glider.RLE"));
        try (var fixture = new ViewerFixture(
                new InitialContent.OfPattern(Pattern.builtIn("block"), "block", Engine.AUTO), folder)) {
            assertThat(fixture.query("library").body())
                    .isEqualTo("{\"files\":[\"in.rle\",\"ships & more/glider.RLE\"],\"complete\":true}");
            Files.delete(link);
            Files.createSymbolicLink(link, outside);
            for (String name : List.of(
                    "in.rle",
                    "out.rle",
                    "up/private.rle",
                    "../private.rle",
                    outside.toString(),
                    "notes.txt",
                    "ships & more/.git/old.rle",
                    "")) {
                assertThat(fixture.openFromLibrary(name, "").body()).isEqualTo("the library has no such file");
            }
            fixture.openFromLibrary("ships & more/glider.RLE", "&paste=1");
            fixture.put(10, 0, "or");
            assertThat(fixture.put(20, 0, "or").text("name")).isEqualTo("block");
            assertThat(fixture.pattern().population()).isEqualTo(14);
            fixture.openFromLibrary("ships & more/glider.RLE", "");
            assertThat(fixture.send("sync").text("name")).isEqualTo("glider.RLE");
        }
        try (var fixture = ViewerFixture.of("block")) {
            assertThat(fixture.openFromLibrary(outside.toString(), "").body()).contains("without a folder");
        }
    }
}
