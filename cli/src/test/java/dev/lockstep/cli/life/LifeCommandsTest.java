package dev.lockstep.cli.life;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.cli.Invocation;
import dev.lockstep.cli.Main;
import dev.lockstep.cli.console.Console;
import dev.lockstep.life.Box;
import dev.lockstep.life.Pattern;
import dev.lockstep.runtime.Needs;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigInteger;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests {@code life run} and {@code life convert} as a user calls them. */
class LifeCommandsTest {
    @TempDir
    Path folder;

    /** Splits a command line at spaces, and replaces each {@code @} with the temporary folder. */
    private String[] words(String line) {
        return Arrays.stream(("life " + line).split(" "))
                .map(word -> word.replace("@", folder + "/"))
                .toArray(String[]::new);
    }

    private Invocation life(String line) {
        return Invocation.of(words(line));
    }

    private static String field(String json, String name) {
        return json.strip().replaceFirst("(?s).*\"" + name + "\":\"?([^,\"}]*).*", "$1");
    }

    @Test
    void printsTheDocumentedJson() {
        Invocation run = Invocation.withInput("b2o$2o$bo!", words("run - -g 1,103 --json"));
        assertThat(run.err()).isEmpty();
        assertThat(run.out())
                .hasLineCount(1)
                .startsWith("{\"rule\":\"B3/S23\",\"generation\":1103,\"population\":116,"
                        + "\"box\":{\"x\":-240,\"y\":-258,\"width\":501,\"height\":525},\"digest\":\"")
                .containsPattern(
                        "\"digest\":\"[0-9a-f]{16}\",\"engine\":\"sparse\",\"device\":\"cpu\",\"seconds\":[0-9]");
        assertThat(life("run diehard -g 130 --json").out()).contains("\"population\":0,\"box\":null");
    }

    @Test
    void reportsAndSavesAtEachMultipleAndAtTheEnd() throws IOException {
        Invocation run = life("run xq4_153 --rule B3/S23:T64,64 -g 10 --every 4 --json -o @g{generation}.rle");
        assertThat(run.out().lines().map(line -> field(line, "generation"))).containsExactly("4", "8", "10");
        try (Stream<Path> files = Files.list(folder)) {
            assertThat(files.map(file -> file.getFileName().toString()))
                    .containsExactlyInAnyOrder("g4.rle", "g8.rle", "g10.rle");
        }
        Box early = Pattern.read(folder.resolve("g4.rle")).box().orElseThrow();
        Box late = Pattern.read(folder.resolve("g8.rle")).box().orElseThrow();
        assertThat(late.x().subtract(early.x()).abs()).isEqualTo(BigInteger.ONE);
        assertThat(life("run glider -g 8 --every 4 --json").out()).hasLineCount(2);
    }

    @Test
    void multiplesAreThoseOfTheGenerationInAResumedRun() {
        Invocation run = Invocation.withInput("#CXRLE Gen=7\n3o!", words("run - -g 12 --every 5 --json"));
        assertThat(run.out().lines().map(line -> field(line, "generation"))).containsExactly("10", "15", "19");
    }

    @Test
    void aClosedPipeDoesNotCutShortARunThatWritesAFile() throws IOException {
        Pipe pipe = Pipe.open();
        pipe.source().close();
        try (var closed = Channels.newOutputStream(pipe.sink())) {
            var console = new Console(InputStream.nullInputStream(), closed, OutputStream.nullOutputStream(), false);
            assertThat(Main.run(console, words("run glider -g 40 --every 4 -o @last.rle")))
                    .isZero();
        }
        assertThat(Pattern.read(folder.resolve("last.rle")).generation()).isEqualTo(40);
    }

    @Test
    void anInterruptionStopsARunWithNothingLeftToStep() {
        Invocation stopped = Invocation.capture("x = 0, y = 0\n!", console -> {
            console.interruption().request();
            return Main.run(console, words("run - -g 1000 --every 1 --json"));
        });
        assertThat(stopped.code()).isEqualTo(130);
        assertThat(stopped.out()).hasLineCount(1).contains("\"generation\":0,");
    }

    @Test
    void aDrawnSeedIsReportedAndRepeatsTheRunOnAnotherEngine() {
        String first = life("run --random 70x50 --density 40% -g 20 --json").out();
        String again = life("run --random 70x50 --density 0.4 -g 20 --json --engine reference --seed "
                        + field(first, "seed"))
                .out();
        assertThat(field(again, "digest")).isEqualTo(field(first, "digest"));
        assertThat(field(first, "engine")).isEqualTo("dense");
    }

    @Test
    void anInterruptedRunSavesAWholeGenerationFromWhichItResumes() throws IOException {
        String job = "run --random 99x77 --seed 5 --rule B013/S2 --device cpu --json";
        Path saved = folder.resolve("saved.rle");
        Invocation stopped = Invocation.capture("", console -> {
            var run = CompletableFuture.supplyAsync(
                    () -> Main.run(console, words(job + " -g 1e6 --every 333 -o @saved.rle")));
            while (!Files.exists(saved) && !run.isDone()) {
                Thread.onSpinWait();
            }
            console.interruption().request();
            return run.join();
        });
        assertThat(stopped.code()).isEqualTo(130);
        long reached = Pattern.read(saved).generation().longValueExact();
        assertThat(stopped.err()).contains("stopped at generation " + reached);
        assertThat(field(life("run @saved.rle -g 7 --json").out(), "digest"))
                .isEqualTo(field(life(job + " -g " + (reached + 7)).out(), "digest"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            run @broken.rle -g 1                                | 2 | broken.rle:2
            run @absent.rle -g 1                                | 2 | absent.rle
            run glidr -g 1                                      | 2 | gosper-gun
            run glider -g 1 --rule B39/S23                      | 2 | 9 neighbours
            run glider -g 1 --rule MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15                         | 2 | Margolus
            run glider -g 1 --engine dense                      | 2 | bounded grid
            run glider -g 1 --rule B3/S23:T0,9 --engine hashlife | 2 | unbounded plane
            run glider -g 1 --engine reference --device gpu     | 3 | does not run this job on a GPU
            run glider -g 1 --every 0                           | 2 | at least 1
            run glider -g 1 --random 9x9                        | 2 | either
            run glider -g 1 --density 0.5                       | 2 | goes with --random
            run -g 1                                            | 2 | either
            run glider                                          | 2 | --generations
            run --random 9 -g 1                                 | 2 | 4096x4096
            run --random 0x9 -g 1                               | 2 | --random 0x9
            run --random 9x9 --density 1.5 -g 1                 | 2 | from 0 to 1
            run --random 1e8x1e8 -g 1 --device cpu              | 3 | is free
            run --random 9000x9000 -g 1 --memory 1M             | 3 | the limit is 1.0 MiB: raise --memory
            run --random 9x9 -g 1 --device gpu:99               | 3 | lockstep:
            """)
    void aRefusalNamesItsCauseAndLeavesTheEarlierOutput(String line, int code, String cause) throws IOException {
        Files.writeString(folder.resolve("broken.rle"), "x = 3, y = 3\nbo$2?o!\n");
        Path earlier = Files.writeString(folder.resolve("out.rle"), "earlier");
        Invocation run = life(line + " -o @out.rle");
        assertThat(run.code()).isEqualTo(code);
        assertThat(run.err()).hasLineCount(1).contains(cause);
        assertThat(run.out()).isEmpty();
        assertThat(earlier).hasContent("earlier");
    }

    @ParameterizedTest
    @CsvSource({"@out.txt, .rle", "@none/out.rle, none", "@out.cells --rule /2/3, two states"})
    void anOutputThatCannotBeWrittenIsRefusedBeforeTheRun(String output, String cause) {
        Invocation run = life("run --random 99x99 -g 1e15 --device cpu -o " + output);
        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).contains(cause);
    }

    @Test
    void warnsOfCellsThatTheGridClips() {
        Invocation run = life("run gosper-gun --rule B3/S23:P20,20 -g 0");
        assertThat(run.code()).isZero();
        assertThat(run.err()).startsWith("lockstep: warning: ").contains("outside");
    }

    @Test
    void verifiesAndProfiles() {
        Invocation run = life("run --random 65x33 -g 40 --verify --profile --json");
        assertThat(run.code()).isZero();
        assertThat(run.out())
                .contains("verified by the reference engine")
                .contains(
                        "\"startup\":", "\"compile\":", "\"upload\":", "\"kernels\":", "\"download\":", "\"waiting\":");
    }

    @ParameterizedTest
    @CsvSource({"sparse, hashlife", "hashlife, sparse"})
    void verifiesThePlaneWithAnotherEngine(String engine, String second) {
        assertThat(life("run acorn -g 5206 --verify --json --engine " + engine).out())
                .contains("\"population\":633,", "verified by the " + second + " engine");
    }

    @Test
    void aResultThatItsFormatCannotHoldIsKeptInAnother() throws IOException {
        Invocation piped = life("run gosper-gun -g 2^64 -o -");
        assertThat(piped.code()).isEqualTo(2);
        assertThat(piped.err()).contains("too large for RLE", "stdout as .mc");
        assertThat(Pattern.parse(piped.out()).generation()).isEqualTo(BigInteger.TWO.pow(64));

        assertThat(life("run glider --rule B013/S23 -g 3 -o @odd.lif").code()).isEqualTo(2);
        assertThat(Pattern.read(folder.resolve("odd.lif.rle")).generation()).isEqualTo(3);
    }

    @Test
    void macrocellThatGollyCouldNotReadIsRefusedBeforeStepping() {
        Invocation refused = life("run glider --rule B013/S23 -g 3 -o @b0.mc");
        assertThat(refused.code()).isEqualTo(2);
        assertThat(refused.err()).contains("B0 without S8", ".rle");
        assertThat(refused.out()).isEmpty();
    }

    @Test
    void aPatternTooLargeForRleIsRefusedWithAHintAndResumesFromMacrocell() {
        Invocation refused = life("run gosper-gun -g 2^64 -o @gun.rle");
        assertThat(refused.code()).isEqualTo(2);
        assertThat(refused.err()).contains("too large for RLE", "macrocell");
        assertThat(folder.resolve("gun.rle")).doesNotExist();
        assertThat(life("run gosper-gun -g 2^99 -o @gun.mc").code()).isZero();
        String resumed = life("run @gun.mc -g 2^99 --json").out();
        assertThat(field(resumed, "population")).isEqualTo("211275100038038233582783867604");
        String straight = life("run gosper-gun -g 2^100 --json").out();
        for (String key : new String[] {"generation", "x", "y", "width", "digest"}) {
            assertThat(field(resumed, key)).isEqualTo(field(straight, key));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"auto", "sparse", "hashlife"})
    void aPatternThatOutgrowsTheMemoryIsSavedAndResumesWithMore(String engine) throws IOException {
        String job = "run --random 20x20 --seed 1 --rule B2/S:T0,0 --device cpu --json -g 1500";
        Invocation stopped = life(job + " --memory 200K -o @full.mc --engine " + engine);
        assertThat(stopped.code()).isEqualTo(3);
        assertThat(stopped.err()).contains("--memory");
        int reached = Pattern.read(folder.resolve("full.mc")).generation().intValueExact();
        assertThat(reached).isBetween(1, 1499);
        assertThat(field(life("run @full.mc --json -g " + (1500 - reached)).out(), "digest"))
                .isEqualTo(field(life(job).out(), "digest"));
    }

    @ParameterizedTest
    @CsvSource({
        "2^64 --engine sparse, use --engine auto",
        "2^64 --verify, only one engine can count to 2^63: leave out --verify",
        "2^1021, at most 2^1020"
    })
    void aRunThatCouldNeverEndIsRefusedAndSavesNothing(String arguments, String cause) {
        Invocation run = life("run glider --json -o @never.mc -g " + arguments);
        assertThat(run.code()).isEqualTo(3);
        assertThat(run.err()).contains(cause);
        assertThat(run.out()).isEmpty();
        assertThat(folder.resolve("never.mc")).doesNotExist();
    }

    @Test
    void aBoardThatFitsNowhereIsNotSentFromOneDeviceToTheOther() {
        Invocation run = life("run --random 20000000x20000000 --engine dense -g 1");
        assertThat(run.code()).isEqualTo(3);
        assertThat(run.err()).contains("make it smaller").doesNotContain("--device");
    }

    @Test
    void convertsBetweenFormatsAndToStdout() {
        assertThat(life("convert glider @glider.mc.gz --json").out()).contains("\"population\":5,");
        assertThat(life("convert @glider.mc.gz -").out()).contains("x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!");
    }

    @Test
    void helpListsTheBuiltInPatterns() {
        assertThat(life("run --help").out().replaceAll("\\s", "")).contains(Pattern.builtInNames());
    }

    @Test
    void theSelfTestPasses() {
        Invocation run = Invocation.of("doctor", "--self-test", "--json");
        assertThat(run.code()).isZero();
        assertThat(run.out()).contains("\"cpu_test\":{\"ok\":true");
    }

    @Test
    @Tag("gpu")
    void aLargeJobGoesToTheGpuAndSavesTheSameFilesAsTheCpu() throws IOException {
        Needs.gpu();
        String job = "run --random 4096x4096 --seed 2 -g 2000 --every 700 --json -o @";
        assertThat(life(job + "gpu{generation}.rle --verify").out().lines())
                .hasSize(3)
                .allMatch(line -> field(line, "device").equals("gpu"));
        assertThat(life(job + "cpu{generation}.rle --device cpu").code()).isZero();
        for (int generation : new int[] {700, 1400, 2000}) {
            assertThat(Files.mismatch(
                            folder.resolve("gpu" + generation + ".rle"), folder.resolve("cpu" + generation + ".rle")))
                    .isEqualTo(-1);
        }
    }
}
