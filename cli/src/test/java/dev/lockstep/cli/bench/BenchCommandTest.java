package dev.lockstep.cli.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.bench.Benchmark;
import dev.lockstep.bench.measure.Ceilings;
import dev.lockstep.bench.measure.RateRow;
import dev.lockstep.cli.Invocation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BenchCommandTest {
    private static final RateRow SLOW = RateRow.of("slow", 2.104e11, RateRow.CELLS);
    private static final RateRow FAST = RateRow.of("faster", 4.6e13, RateRow.CELLS)
            .withCeiling("gates", 6.65e13)
            .withBaseline(SLOW)
            .withNote("8x8");

    private static String print(boolean json) {
        return Invocation.capture("", console -> {
                    new BenchReport(console, json).measured(Benchmark.LIFE, Ceilings.GPU, List.of(SLOW, FAST));
                    return 0;
                })
                .out();
    }

    @Test
    void aTableSetsRatesBesideCeilingAndBaseline() {
        assertThat(print(false).lines())
                .containsExactly(
                        "",
                        "GPU ceilings [life card]",
                        "  slow      210e9  cells/s",
                        "  faster  46.0e12  cells/s   69% of 66.5e12 (gates)  218.63 x slow  8x8");
    }

    @Test
    void jsonHasALineForEachRow() {
        assertThat(print(true))
                .hasLineCount(2)
                .endsWith("{\"benchmark\":\"life\",\"section\":\"card\",\"name\":\"faster\",\"rate\":4.6E13,"
                        + "\"unit\":\"cells/s\",\"ceiling\":{\"name\":\"gates\",\"rate\":6.65E13},"
                        + "\"baseline\":{\"name\":\"slow\",\"rate\":2.104E11},\"note\":\"8x8\"}\n");
    }

    @Test
    void saysWhyItLeftTheGpuOut() {
        Invocation run = Invocation.of("bench", "--sections", "ladder,streams", "--device", "cpu", "--json");
        assertThat(run.code()).isZero();
        assertThat(run.out().lines().skip(1))
                .containsExactly(
                        "{\"benchmark\":\"life\",\"section\":\"ladder\",\"skipped\":\"--device cpu was given\"}",
                        "{\"benchmark\":\"transfer\",\"section\":\"streams\",\"skipped\":\"--device cpu was given\"}");
    }

    @Test
    void failsIfTheGpuThatWasAskedForIsAbsent() {
        Invocation run = Invocation.of("bench", "--device", "gpu:999");
        assertThat(run.code()).isEqualTo(3);
        assertThat(run.out()).isEmpty();
    }

    @Test
    void listsThePatternsOfAFolder(@TempDir Path folder) throws IOException {
        Files.createFile(folder.resolve("gemini.mc.gz"));
        Files.createFile(folder.resolve("pi.rle"));
        assertThat(Invocation.of("bench", "" + folder, "--list").out().lines())
                .containsExactly("gemini", "gemini-period", "pi");
        assertThat(Invocation.of("bench", "" + folder, "--list", "--sections", "pi", "--json")
                        .out())
                .hasLineCount(1)
                .startsWith("{\"benchmark\":\"patterns\",\"section\":\"pi\",");
    }

    @Test
    void refusesWhatItCannotDoWithPatterns(@TempDir Path folder) throws IOException {
        assertRefused("has no .rle", "" + folder);
        Files.createFile(folder.resolve("pi.rle"));
        assertRefused("use pi", "" + folder, "--sections", "phi");
        assertRefused("at least 1 second", "" + folder, "--time-limit", "0");
        assertRefused("must be a Lockstep launcher", "" + folder, "--baseline", "" + folder);
        assertRefused("neither a folder of patterns nor one of life, transfer", "" + folder.resolve("absent"));
        assertRefused("need a folder of patterns", "life", "--columns", "gpu");
    }

    private static void assertRefused(String message, String... args) {
        Invocation run =
                Invocation.of(Stream.concat(Stream.of("bench"), Stream.of(args)).toArray(String[]::new));
        assertThat(run.code()).isEqualTo(2);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains(message);
    }

    @Test
    void namesItsSections() {
        assertThat(Invocation.of("bench", "transfer", "--list").out()).contains("host", "copies", "managed", "streams");
        Invocation run = Invocation.of("bench", "transfer", "--sections", "ladder");
        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).contains("'ladder'", "copies");
    }
}
