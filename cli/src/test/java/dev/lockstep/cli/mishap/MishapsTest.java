package dev.lockstep.cli.mishap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.cli.Invocation;
import dev.lockstep.life.Census;
import dev.lockstep.life.Pattern;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests real processes against full disks, closed pipes, signals, and other processes that write the same file. */
@Timeout(300)
@DisabledOnOs(OS.WINDOWS)
class MishapsTest {
    private static final String PRICE = "price --product european --type call --spot 1 --strike 1 --rate 0"
            + " --maturity 1 --paths 2000 --device cpu --volatility ";

    @TempDir
    Path folder;

    private Process process;

    @AfterEach
    void end() {
        if (process != null) {
            process.destroyForcibly();
        }
    }

    private void start(String line) throws IOException {
        process = new Shell(folder).start(line);
    }

    private static String text(InputStream stream) throws IOException {
        return new String(stream.readAllBytes(), UTF_8);
    }

    private Invocation here(String line) {
        return Invocation.of(line.replace("@", folder + "/").split(" ", -1));
    }

    @Test
    void aFullDiskIsReportedThoughStdoutIsClosedAndEarlierFilesStay() throws IOException {
        Map<String, String> jobs = Map.of(
                "a.rle", "life run acorn -g 9 -o",
                "b.mc.gz", "life convert acorn",
                "c.gif", "life render acorn -g 2 -o",
                "d.bin", "rng stream --seed 1 --count 9 -o",
                "e.csv", PRICE + "0.2 -o",
                "f.ckpt", "particles run fountain --steps 2 -o",
                "g.xyz", "particles run fountain --steps 4 --every 1 -o",
                "h.png", "particles render --count 9 --steps 1 --size 9x9 -o");
        for (String name : jobs.keySet()) {
            Files.writeString(folder.resolve(name), "earlier");
        }
        assertThat(here("life census --soups 1 --root k -o @i.census").code()).isZero();
        String census = Files.readString(folder.resolve("i.census"));

        start("ulimit -f 0; exec $each 'life census --soups 2 --device cpu -o i.census' "
                + jobs.keySet().stream()
                        .map(name -> "'" + jobs.get(name) + " " + name + "'")
                        .collect(Collectors.joining(" ")));
        String said = text(process.getInputStream());
        for (String name : jobs.keySet()) {
            assertThat(said).contains("lockstep: cannot write " + name + ": File too large\nexit 2\n");
            assertThat(folder.resolve(name)).hasContent("earlier");
        }
        assertThat(said).contains("lockstep: cannot write i.census: File too large\nexit 2\n");
        assertThat(folder.resolve("i.census")).hasContent(census);
        assertThat(new Shell(folder).files()).hasSize(jobs.size() + 1);
        assertThat(text(process.getErrorStream())).isEmpty();
    }

    @Test
    void aBadRowIsNotHiddenByAClosedPipe() throws IOException {
        start("exec $each '" + PRICE + "-1 --json'");
        assertThat(text(process.getInputStream())).endsWith("exit 2\n");
    }

    @Test
    void particlesOnStdoutStandAloneAndEndQuietlyWithTheirReader() throws Exception {
        start("exec $lockstep particles run --count 1e5 --steps 1 --device cpu -o -");
        assertThat(process.inputReader().readLine()).isEqualTo("x,y,z,vx,vy,vz");
        process.getInputStream().close();
        assertThat(text(process.getErrorStream())).contains("alive").doesNotContain("lockstep:");
        assertThat(process.waitFor()).isZero();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "life run acorn -g 1 -o /dev/fd/1",
                "life convert acorn @link.rle",
                "life render acorn -o @link.png",
                "particles run fountain --steps 1 -o /dev/stdout",
                "particles run fountain --steps 1 -o -",
                "particles render fountain --steps 1 -o @link.png",
                "rng stream --count 1 --format raw -o /dev/stdout",
                PRICE + "0.2 -o /dev/fd/1"
            })
    void jsonNeverSharesStdoutWithAFile(String line) throws IOException {
        Files.createSymbolicLink(folder.resolve("link.rle"), Path.of("/dev/stdout"));
        Files.createSymbolicLink(folder.resolve("link.png"), Path.of("/dev/stdout"));
        Invocation run = here(line + " --json");
        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).contains("cannot share stdout").hasLineCount(1);
    }

    /** SIGINT and SIGHUP take the same path, but a test's process may inherit them as ignored. */
    @Test
    void aRunThatIsToldToStopSavesWhatItHas() throws Exception {
        start("exec $lockstep life run blinker --engine reference -g 1e15 --every 1000 --json -o out.rle");
        assertThat(process.inputReader().readLine()).contains("\"generation\":1000,");
        process.toHandle().destroy();
        String last = process.inputReader().lines().toList().getLast();
        assertThat(process.waitFor()).isEqualTo(130);
        Pattern saved = Pattern.read(folder.resolve("out.rle"));
        assertThat(last).contains("\"generation\":" + saved.generation() + ",");
        assertThat(saved.population()).isEqualTo(3);
        assertThat(new Shell(folder).files()).containsExactly("out.rle");
    }

    @ParameterizedTest
    @CsvSource({
        "pipe, 'x,y,z', 4",
        "pipe.xyz, Time=, 4",
        "pipe.pvd, <DataSet, 4",
        "pipe.vtp, <Piece, 1",
        "pipe.ckpt, version =, 1"
    })
    void aNamedPipeIsOpenedOnceForAllOfARunsStates(String name, String mark, int states) throws Exception {
        start("mkfifo " + name + " && echo made && exec cat " + name);
        assertThat(new String(process.getInputStream().readNBytes(5), UTF_8)).isEqualTo("made\n");
        Invocation run = here("particles run --count 3 --steps 30 --every 10 -o @" + name);
        assertThat(run.code()).as(run.err()).isZero();
        assertThat(text(process.getInputStream()).lines().filter(line -> line.contains(mark)))
                .hasSize(states);
    }

    @Test
    void aRunThatWaitsForAPipesReaderCanBeStopped() throws Exception {
        start("mkfifo pipe && exec $lockstep particles run --count 3 --steps 1e9 --every 10 --device cpu -o pipe");
        assertThat(process.inputReader().readLine()).contains("room for 3 particles");
        process.toHandle().destroy();
        assertThat(process.waitFor()).isEqualTo(130);
        assertThat(text(process.getErrorStream())).contains("nothing is reading it");
    }

    @Test
    void aRunWhoseStdoutIsNotReadCanBeStopped() throws Exception {
        start("exec $lockstep particles run --count 1e5 --steps 1 --device cpu -o -");
        assertThat(new String(process.getInputStream().readNBytes(5), UTF_8)).isEqualTo("x,y,z");
        process.toHandle().destroy();
        assertThat(process.waitFor()).isEqualTo(130);
    }

    @ParameterizedTest
    @CsvSource({"pipe, cat", "pipe.rle.gz, gzip -dc"})
    void aNamedPipeIsOpenedOnceForAllOfARunsPatterns(String name, String reader) throws Exception {
        start("mkfifo " + name + " && echo made && exec " + reader + " <" + name);
        assertThat(new String(process.getInputStream().readNBytes(5), UTF_8)).isEqualTo("made\n");
        Invocation run = here("life run blinker -g 30 --every 10 -o @" + name);
        assertThat(run.code()).as(run.err()).isZero();
        assertThat(text(process.getInputStream())).containsSubsequence("Gen=10", "Gen=20", "Gen=30");
    }

    /** In the second case the shell holds the pipe open, and reads nothing. */
    @ParameterizedTest
    @ValueSource(strings = {"true", "exec 3<>pipe"})
    void aLifeRunWhosePipeIsNotReadCanBeStopped(String reader) throws Exception {
        start("mkfifo pipe && " + reader + " && exec $lockstep life run --random 1000x1000 --seed 1 -g 1e9 --every 1"
                + " --device cpu --json -o pipe");
        assertThat(process.inputReader().readLine()).contains("\"generation\":1,");
        process.toHandle().destroy();
        assertThat(process.waitFor()).isEqualTo(130);
        assertThat(text(process.getErrorStream())).contains("nothing is reading it");
    }

    @Test
    void aSecondCensusIsTurnedAwayUntilTheFirstIsKilled() throws Exception {
        Path file = folder.resolve("real.census");
        Files.createSymbolicLink(folder.resolve("link.census"), file);
        start("exec $lockstep life census --soups 1e12 --root a --threads 1 --device cpu -o link.census");
        while (!Files.exists(file)) {
            assertThat(process.isAlive()).isTrue();
            Thread.sleep(50);
        }
        String rival = "life census --soups 5 --root b -o @real.census";
        Invocation refused = here(rival);
        assertThat(refused.code()).isEqualTo(2);
        assertThat(refused.err()).contains("is being written by another census");

        process.destroyForcibly().waitFor();
        long saved = Census.read(file).soups();
        assertThat(here(rival).code()).isZero();
        assertThat(Census.read(file).soups()).isEqualTo(saved + 5);
        assertThat(new Shell(folder).files()).noneMatch(name -> name.endsWith(".lock"));
    }

    @Test
    void aKilledCensusResumesToTheSameBytes() throws Exception {
        Path file = folder.resolve("killed.census");
        start(
                "exec $lockstep life census --first 31000 --soups 1e12 --root k --threads 1 --device cpu -o killed.census");
        while (!Files.exists(file)) {
            assertThat(process.isAlive()).isTrue();
            Thread.sleep(50);
        }
        process.destroyForcibly().waitFor();
        String count = "life census --root k --first 31000 --device cpu --soups "
                + (Census.read(file).soups() + 1000);
        assertThat(here(count + " -o @killed.census").err()).contains("1,000 are still to run");
        assertThat(here(count + " -o @whole.census").code()).isZero();
        assertThat(file)
                .hasSameBinaryContentAs(folder.resolve("whole.census"))
                .content()
                .contains("yl144_1_16");
    }

    /** A gun has 36 cells in its first phase, and a glider of 5 more for every 30 generations. */
    @ParameterizedTest
    @CsvSource({"cells, 3000000", "lif, 30000000000", "rle, 30000000000"})
    void aResultThatOutgrowsItsFormatIsKeptAsMacrocell(String extension, long generations) throws IOException {
        Path asked = Files.writeString(folder.resolve("gun." + extension), "earlier");
        Path taken = Files.writeString(folder.resolve("gun." + extension + ".mc"), "earlier");
        Path spare = folder.resolve("gun." + extension + ".2.mc");
        Invocation run = here("life run gosper-gun -g " + generations + " -o " + asked);
        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).contains("too large", "saved as " + spare).hasLineCount(1);
        assertThat(asked).hasContent("earlier");
        assertThat(taken).hasContent("earlier");
        assertThat(Pattern.read(spare).population()).isEqualTo(BigInteger.valueOf(36 + generations / 6));
    }

    @Test
    void aNameThatTheSystemCannotHoldIsBadInput() {
        Invocation run = here("life run a\0b.rle -g 1");
        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).contains("cannot name a file").hasLineCount(1);
    }
}
