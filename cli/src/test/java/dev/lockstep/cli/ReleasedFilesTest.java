package dev.lockstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.particles.Scene;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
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

    @Test
    void aCensusOpens() {
        Path copy = folder.resolve("copy.census");
        run("life", "census", "merge", FILES.resolve("k.census"), "-o", copy);
        assertThat(copy).hasSameTextualContentAs(FILES.resolve("k.census"));
    }

    /** If soups are counted differently, the census format needs a new version, or a resumed census would mix counts. */
    @Test
    void itsSoupsAreStillCountedAlike() {
        Path again = folder.resolve("again.census");
        run("life", "census", "--soups", 200, "--root", "k", "--device", "cpu", "-o", again);
        assertThat(again).hasSameTextualContentAs(FILES.resolve("k.census"));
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
