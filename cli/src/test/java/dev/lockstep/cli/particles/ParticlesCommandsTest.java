package dev.lockstep.cli.particles;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.cli.Invocation;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs {@code lockstep particles} as a user does. */
class ParticlesCommandsTest {
    @TempDir
    Path folder;

    private Invocation run(String arguments) {
        return runWith("", arguments);
    }

    /** An @ stands for the test's folder. */
    private Invocation runWith(String stdin, String arguments) {
        return Invocation.withInput(
                stdin,
                Arrays.stream(("particles run " + arguments).split(" "))
                        .map(word -> word.replace("@", folder + "/"))
                        .toArray(String[]::new));
    }

    private static String digest(Invocation run) {
        assertThat(run.out()).as(run.err()).contains("\"digest\"");
        return run.out().replaceAll("(?s).*\"digest\":\"(\\w+)\".*", "$1");
    }

    @Test
    void particlesFromCsvFallAndAreSavedAsCsv() throws IOException {
        Invocation run = runWith(
                "x,y,z,vx,vy,vz\n0,10,0,1,0,0\n",
                "--initial - --steps 2 --dt 0.5 --gravity 0,-4,0 -o @out.csv --json --verify");
        assertThat(run.code()).as(run.err()).isZero();
        assertThat(run.out())
                .contains("\"steps\":2,", "\"alive\":1,", "\"device\":\"cpu\"", "\"seconds\":")
                .hasLineCount(1);
        assertThat(Files.readAllLines(folder.resolve("out.csv"))).containsExactly("x,y,z,vx,vy,vz", "1,7,0,1,-4,0");
    }

    @Test
    void aResumedRunAndAPrintedSceneEndAsTheWholeRunDoes() throws IOException {
        String whole = digest(run("fireworks --steps 60 --seed 5 --json"));
        assertThat(run("fireworks --steps 25 --seed 5 -o @half.ckpt").code()).isZero();
        assertThat(digest(run("@half.ckpt --steps 35 --layout aos --threads 3 --json")))
                .isEqualTo(whole);
        assertThat(run("@half.ckpt --steps 1 --seed 6").err()).contains("the checkpoint has the seed 5");
        Files.writeString(
                folder.resolve("mine.toml"),
                Invocation.of("particles", "scene", "fireworks").out());
        assertThat(digest(run("@mine.toml --steps 60 --seed 5 --json"))).isEqualTo(whole);
    }

    @Test
    void everyReportsAndSavesOnTheWay() {
        assertThat(run("orbits --count 1000 --steps 25 --every 10 -o @o.vtp --json")
                        .out()
                        .lines())
                .hasSize(3)
                .allMatch(line -> line.contains("\"alive\":1000,"));
        assertThat(folder.toFile().list())
                .containsExactlyInAnyOrder(
                        "o.vtp", "o.pvd", "o-000000.vtp", "o-000010.vtp", "o-000020.vtp", "o-000025.vtp");
    }

    @Test
    void droppedBirthsAreReported() throws IOException {
        Files.writeString(folder.resolve("s.toml"), "version = 1\ncapacity = 10\n[[emitter]]\nburst = 25\n");
        Invocation run = run("@s.toml --steps 1 --json");
        assertThat(run.out()).contains("\"alive\":10,", "\"dropped\":15,");
        assertThat(run.err()).contains("15 births were dropped");
    }

    @Test
    void aBlowUpLeavesAnEarlierFileAlone() throws IOException {
        Path file = Files.writeString(folder.resolve("out.xyz"), "earlier");
        Invocation run = runWith("x,y,z,vx\n0,0,0,1\n0,0,0,1e38\n", "--initial - --steps 9 --dt 1 -o @out.xyz");
        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).contains("step 4: particle 1 ");
        assertThat(file).hasContent("earlier");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --steps 1                               | 2 | give a scene
            fontain --steps 1                       | 2 | neither a file nor a built-in scene: fountain
            fountain --steps 1 --dt -1              | 2 | dt must be finite and above 0
            fountain --steps 1 --dt NaN             | 2 | dt must be finite and above 0
            fountain --steps 1 --gravity 0,NaN,0    | 2 | not three finite numbers
            fountain --steps 1 --every 0            | 2 | --every must be at least 1
            fountain --steps 1 -o @out.txt          | 2 | cannot tell the format
            fountain --steps 1 -o @no/out.csv       | 2 | there is no folder
            fountain --steps 1 --count 1e12         | 3 | lower --count
            """)
    void badInputIsRefusedInOneLineBeforeAnythingRuns(String arguments, int code, String message) {
        Invocation run = run(arguments);
        assertThat(run.code()).isEqualTo(code);
        assertThat(run.err()).contains(message).hasLineCount(1);
        assertThat(run.out()).isEmpty();
    }

    @Test
    void idsSerialsAndColumnsOfTextLastThroughACheckpoint() throws IOException {
        Invocation run = runWith(
                ",Name,id,x,y,z,\"net\ncharge\",Notes\n7,B 2,1,4,5,6,20261229124,\n8,A 1,0,1,2,3,20261229123,check\n",
                "--initial - --steps 1 --gravity 0,0,0 -o @run.ckpt --verify");
        assertThat(run.err()).contains("column 1 has no title").hasLineCount(1);
        assertThat(run("@run.ckpt --steps 1 -o @out.csv").code()).isZero();
        assertThat(Files.readAllLines(folder.resolve("out.csv")))
                .containsExactly(
                        "x,y,z,vx,vy,vz,net charge,Name,Notes,id",
                        "1,2,3,0,0,0,20261229123,A 1,check,0",
                        "4,5,6,0,0,0,20261229124,B 2,,1");
    }

    private String text(String name) throws IOException {
        try (InputStream raw = Files.newInputStream(folder.resolve(name));
                InputStream in = name.endsWith(".gz") ? new GZIPInputStream(raw) : raw) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    @ParameterizedTest
    @CsvSource({"s.xyz, s.xyz", "s.xyz.gz, s.xyz.gz", "s.pvd, s.pvd", "s.vtp, s.pvd"})
    void aResumedRunContinuesItsSeries(String output, String series) throws IOException {
        String cloud = "--count 3 --seed 1 --steps ";
        String saved = " --every 10 -o @" + output;
        run(cloud + 40 + saved);
        String whole = text(series);
        assertThat(whole.lines().filter(line -> line.contains("Time=") || line.contains("timestep=")))
                .hasSize(5);
        assertThat(whole).containsPattern("(Time=|timestep=\")0\\.0\\b");
        run(cloud + "20 -o @half.ckpt");
        run(cloud + 20 + saved);
        assertThat(text(series)).hasSizeLessThan(whole.length());
        assertThat(run("@half.ckpt --steps 20" + saved).code()).isZero();
        assertThat(text(series)).isEqualTo(whole);
        // From a checkpoint that is older than the series' end, the later frames stay too.
        assertThat(run("@half.ckpt --steps 10" + saved).code()).isZero();
        assertThat(text(series)).isEqualTo(whole);
    }

    @ParameterizedTest
    @ValueSource(strings = {"s.xyz", "s.pvd"})
    void aResumedRunLeavesTheSeriesOfAnotherAlone(String name) throws IOException {
        run("--count 3 --steps 1 -o @run.ckpt");
        run("--count 3 --steps 2 --dt 0.5 --every 1 -o @" + name);
        String other = text(name);
        Invocation run = run("@run.ckpt --steps 1 -o @" + name);
        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).contains("cannot continue", "another run, whose step 1 is at time 0.5");
        assertThat(text(name)).isEqualTo(other);
    }

    @Test
    void aColumnThatMissesTheScenesAttributeByItsCaseIsRefused() throws IOException {
        Files.writeString(folder.resolve("s.toml"), "version = 1\n[attributes]\ncharge = 1\n");
        Invocation run = runWith("x,y,z,Charge\n1,2,3,4\n", "@s.toml --initial - --steps 1");
        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).contains("'Charge'", "'charge'", "spell them alike");
    }

    @Test
    void aCountDropsNoBirthOfASceneThatHadRoomToSpare() throws IOException {
        Files.writeString(
                folder.resolve("s.toml"), "version = 1\ncapacity = 1e6\n[[emitter]]\nrate = 100\nlifetime = 1\n");
        assertThat(run("@s.toml --count 500 --steps 300 --json").out()).contains("\"dropped\":0,");
        Files.writeString(folder.resolve("s.toml"), "version = 1\ncapacity = 10\n[[emitter]]\nburst = 20\n");
        assertThat(run("@s.toml --count 500 --steps 1 --json").out()).contains("\"alive\":500,", "\"dropped\":500,");
    }

    @Test
    void aZippedVtpGetsItsSeriesToo() {
        assertThat(run("--count 5 --steps 2 --every 1 -o @o.VTP.gz").code()).isZero();
        assertThat(folder.toFile().list())
                .containsExactlyInAnyOrder("o.VTP.gz", "o.pvd", "o-000000.vtp", "o-000001.vtp", "o-000002.vtp");
    }
}
