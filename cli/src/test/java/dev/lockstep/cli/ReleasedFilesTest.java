package dev.lockstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.particles.Scene;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks that files from earlier releases still open with nothing lost. Never regenerate these files. */
class ReleasedFilesTest {
    private static final Path FILES = Path.of("src/test/resources/released/0.1.0");

    @TempDir
    private Path folder;

    private static String run(Object... args) {
        Invocation run = Invocation.of(Stream.of(args).map(Object::toString).toArray(String[]::new));
        assertThat(run.code()).as(run.err()).isZero();
        return run.out();
    }

    private static List<String> lines(Path file) throws IOException {
        try (InputStream bytes = Files.newInputStream(file);
                InputStream text = file.toString().endsWith(".gz") ? new GZIPInputStream(bytes) : bytes) {
            return new String(text.readAllBytes(), UTF_8).lines().toList();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"k.census", "switch-engines.census", "morley.census", "highlife.census.gz"})
    void aCensusKeepsEveryLineAndMarksItsRanges(String name) throws IOException {
        Path copy = folder.resolve("copy.census");
        assertThat(run("life", "census", "merge", FILES.resolve(name), "-o", copy))
                .contains("Counted the old way");
        var expected = new ArrayList<String>();
        for (String line : lines(FILES.resolve(name))) {
            expected.add(line.replace("census 1", "census 2")
                    .replace("yl144_16", "yl144_1_16_afb5f3db909e60548f086e22ee3353ac")
                    .replace("yl384_59", "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326"));
            if (line.startsWith("soups ")) {
                expected.add("version-1-" + line);
            }
        }
        assertThat(lines(copy)).containsExactlyInAnyOrderElementsOf(expected);
    }

    /** Soup 66571 has another block-laying switch engine, as apgluxe finds. */
    @Test
    void aCensusResumesAndOnlyItsOldRangesStayMarked() throws IOException {
        Path file = Files.copy(FILES.resolve("switch-engines.census"), folder.resolve("resumed.census"));
        run("life", "census", "--first", 31_400, "--soups", 150, "-o", file);
        assertThat(run("life", "census", "--first", 66_571, "--soups", 1, "-o", file, "--json"))
                .startsWith("{\"soups\":161,")
                .contains(
                        "\"yl144_1_16_afb5f3db909e60548f086e22ee3353ac\":[31458,66571]",
                        "\"version_1_ranges\":[{\"root\":\"k\",\"first\":31400,\"soups\":100},{\"root\":\"k\",\"first\":359800,\"soups\":10}]");
    }

    /** If soups that settle are counted differently, the census format needs a new version, or a resumed census would mix counts. */
    @Test
    void itsSoupsAreStillCountedAlike() throws IOException {
        Path again = folder.resolve("again.census");
        run("life", "census", "--soups", 200, "--root", "k", "--device", "cpu", "-o", again);
        assertThat(lines(again).stream().skip(1))
                .containsExactlyElementsOf(
                        lines(FILES.resolve("k.census")).stream().skip(1).toList());
    }

    @Test
    void aCheckpointHasTheParticlesThatWereExportedWithIt() {
        Path csv = folder.resolve("out.csv");
        assertThat(run("particles", "run", FILES.resolve("fountain.ckpt"), "--steps", 0, "--json", "-o", csv))
                .contains("\"steps\":60,", "\"seed\":1,", "\"capacity\":453,");
        assertThat(csv).hasSameTextualContentAs(FILES.resolve("fountain.csv"));
    }

    @Test
    void aCheckpointOfBallsKeepsItsLargeIdsAndContinuesItsTrajectory() throws IOException {
        Path csv = folder.resolve("out.csv");
        run("particles", "run", FILES.resolve("balls.ckpt.gz"), "--steps", 0, "-o", csv);
        assertThat(csv).hasSameTextualContentAs(FILES.resolve("balls.csv"));
        Path xyz = Files.copy(FILES.resolve("balls.xyz"), folder.resolve("balls.xyz"));
        run("particles", "run", FILES.resolve("balls.ckpt.gz"), "--steps", 10, "-o", xyz);
        assertThat(Files.readString(xyz))
                .startsWith(Files.readString(FILES.resolve("balls.xyz")))
                .contains("Step=30");
    }

    @ParameterizedTest
    @ValueSource(strings = {"fountain.toml", "fireworks.toml"})
    void aSceneKeepsEveryLine(String name) throws IOException {
        Path file = FILES.resolve(name);
        assertThat(Scene.read(file).toToml().lines()).containsSubsequence(Files.readAllLines(file));
    }

    @Test
    void aParameterSetGivesTheWordsBelowIt() throws IOException {
        List<String> lines = Files.readAllLines(FILES.resolve("generator.txt"));
        assertThat(run("rng", "stream", "--generator", lines.getFirst(), "--seed", 1, "--count", 4)
                        .lines())
                .containsExactlyElementsOf(lines.subList(1, lines.size()));
    }
}
