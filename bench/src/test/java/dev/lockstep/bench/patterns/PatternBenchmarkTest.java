package dev.lockstep.bench.patterns;

import static dev.lockstep.bench.patterns.Contender.AUTO;
import static dev.lockstep.bench.patterns.Contender.BGOLLY;
import static dev.lockstep.bench.patterns.Contender.CPU;
import static dev.lockstep.bench.patterns.Contender.GPU;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.lockstep.bench.measure.Machine;
import dev.lockstep.life.Pattern;
import dev.lockstep.life.Universe;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.MismatchException;
import dev.lockstep.runtime.Needs;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Scripts take the place of the launchers, so that the times and the results are known. */
class PatternBenchmarkTest {
    private static final String GLIDER = "x = 3, y = 3\nbo$2bo$3o!";

    @TempDir
    Path folder;

    private final List<String> lines = new ArrayList<>();
    private final List<Map<String, Object>> objects = new ArrayList<>();

    /** Writes a launcher from shell commands, which may call {@code result SECONDS [POPULATION [DIGEST]]}. */
    private Path launcher(String name, String commands) throws IOException {
        Path script = Files.writeString(folder.resolve(name), """
                #!/bin/sh
                result() {
                    printf '{"population":%s,"box":{"x":0,"y":0,"width":3,"height":3},' "${2:-1234}"
                    printf '"digest":"%s","engine":"hashlife","device":"cpu","seconds":%s}\\n' "${3:-0abc}" "$1"
                }
                """ + commands);
        assertThat(script.toFile().setExecutable(true)).isTrue();
        return script;
    }

    private void run(PatternSettings settings, Path launcher, @Nullable Path bgolly) {
        var runner = new ContenderRunner(new Machine(Device.CPU, 4), settings, launcher, bgolly);
        new PatternBenchmark(folder, List.of(), settings).run(runner, (fields, text) -> {
            lines.addAll(text.lines().toList());
            objects.add(fields);
        });
    }

    private static PatternSettings only(Contender... contenders) {
        return new PatternSettings(List.of(contenders), BigInteger.valueOf(5206), 60, null);
    }

    @Test
    void setsTheTimesBesideTheirRatiosAndSaysWhatIsLeftOut() throws IOException {
        Files.writeString(folder.resolve("gemini.rle"), GLIDER);
        Path ours = launcher("ours", """
                case "$*" in
                    *"--generations=4194304 --engine=hashlife --device=cpu --threads=1") result 6 ;;
                    *"--generations=4194304 --engine=hashlife --device=cpu --threads=4") result 2 ;;
                    *"--generations=4194304 --engine=auto --device=cpu --threads=4") result 2.5 ;;
                esac
                """);
        run(new PatternSettings(List.of(), null, 60, launcher("old", "result 3")), ours, null);
        assertThat(lines)
                .containsExactly(
                        "",
                        "HashLife on large patterns, in seconds of stepping [patterns]",
                        "  bgolly is left out: it is not installed",
                        "  gpu is left out: only the CPU was asked for",
                        "  pattern        generations     population    baseline      serial         cpu        auto"
                                + "  serial/cpu  baseline/cpu  auto/best",
                        "  gemini                2^22          1,234       3.000       6.000       2.000       2.500"
                                + "        3.00          1.50       1.25",
                        "  gemini-period is left out: a whole period is run only on the GPU");
        assertThat(objects.get(4))
                .containsEntry("benchmark", "patterns")
                .containsEntry("section", "gemini")
                .containsEntry("agree", true)
                .containsEntry("ratios", Map.of("serial/cpu", 3.0, "baseline/cpu", 1.5, "auto/best", 1.25));
    }

    @Test
    void goesOnAfterARunThatIsTooSlowOrFailsAndAfterAFileThatCannotBeRun() throws IOException {
        Files.writeString(folder.resolve("a.rle"), "x = 1, y = 1, rule = nonsense\no!");
        Files.writeString(folder.resolve("b.rle"), "x = 1, y = 1, rule = B3/S23:T8,8\no!");
        Files.writeString(folder.resolve("c.rle"), GLIDER);
        Path ours = launcher("ours", "case $* in *=auto*) echo no memory >&2; exit 3 ;; *) sleep 600 ;; esac");
        run(new PatternSettings(List.of(CPU, AUTO), BigInteger.valueOf(1000), 1, null), ours, null);
        assertThat(lines.get(3)).startsWith("  a is left out: ").contains("a.rle:1");
        assertThat(lines.subList(4, lines.size()))
                .containsExactly(
                        "  b is left out: HashLife cannot run the bounded grid of B3/S23:T8,8",
                        "  c              1,000              -    over 1 s      failed          -",
                        "    auto: failed with status 3: no memory");
    }

    @Test
    void failsAfterTheLastRowIfDigestsOrPopulationsDiffer() throws IOException {
        for (String name : List.of("digest", "population", "same")) {
            Files.writeString(folder.resolve(name + ".rle"), GLIDER);
        }
        Path ours = launcher("ours", """
                case "$*" in
                    *digest.rle*=auto*) result 1 1234 0abd ;;
                    *population.rle*=auto*) result 1 1235 ;;
                    *) result 1 ;;
                esac
                """);
        assertThatThrownBy(() -> run(only(CPU, AUTO), ours, null))
                .isInstanceOf(MismatchException.class)
                .hasMessageEndingWith("for digest, population");
        assertThat(objects).extracting(fields -> fields.get("agree")).containsExactly(null, null, false, false, true);
    }

    /** The acorn's population of 633 at generation 5,206 is LifeWiki's. */
    @Test
    void bgollyCountsOnFromTheGenerationInTheFile() throws IOException {
        Files.writeString(folder.resolve("acorn.rle"), "#CXRLE Gen=4000\nx = 7, y = 3\nbo$3bo$2o2b3o!");
        run(only(BGOLLY), launcher("ours", "exit 1"), Needs.program("bgolly"));
        assertThat(lines.getLast()).matches(" +acorn +5,206 +633 +[0-9]+\\.[0-9]{3}");
    }

    @Test
    void bgollysTimeLeavesOutLoadingAndCounting() {
        var run = (RunOutcome.Finished) ContenderRunner.readBgolly("""
                This is bgolly 3.3
                9e-05 0
                5 pop 1,000
                7 2
                17 pop 1,001
                17.5 1,026
                30 pop 2,002
                """);
        assertThat(run.seconds()).isCloseTo(2.5, within(1e-9));
        assertThat(run.population()).isEqualTo(2002);
    }

    @Test
    void knowsSomePatternsLengthsByTheirFileNames() throws IOException {
        for (String name : List.of("Caterpillar.MC.gz", "gemini.mc", "my.ship.rle", "notes.txt", ".hidden.rle")) {
            Files.createFile(folder.resolve(name));
        }
        assertThat(PatternJob.in(folder, List.of(), null))
                .extracting(PatternJob::name, PatternJob::generations)
                .containsExactly(
                        tuple("Caterpillar", BigInteger.valueOf(65_536)),
                        tuple("gemini", BigInteger.valueOf(4_194_304)),
                        tuple("gemini-period", BigInteger.valueOf(33_699_586)),
                        tuple("my.ship", null));
        assertThat(PatternJob.in(folder, List.of("gemini"), BigInteger.TEN))
                .extracting(PatternJob::name, PatternJob::generations)
                .containsExactly(tuple("gemini", BigInteger.TEN));
    }

    @Test
    void aTrialGivesAPowerOfTwo() {
        BigInteger length = TrialLength.of(Pattern.builtIn("glider"), 1);
        assertThat(length.bitCount()).isOne();
        assertThat(length).isLessThanOrEqualTo(BigInteger.ONE.shiftLeft(40));
    }

    /** This glider moves one cell up and to the left in four generations. */
    @Test
    void findsHowFarAShipMovedOnlyAfterWholePeriods() throws IOException {
        Pattern start = Pattern.parse("x = 3, y = 3\n3o$o$bo!");
        assertThat(displacement(start, 4000).map(Displacement::toString)).contains("(-1000, -1000)");
        assertThat(displacement(start, 4002)).isEmpty();
    }

    private static Optional<Displacement> displacement(Pattern start, long generations) {
        try (var universe = Universe.of(start)) {
            universe.advance(generations);
            return Displacement.between(
                    start,
                    new RunOutcome.Details(universe.digest(), universe.box().orElseThrow(), ""));
        }
    }

    @Test
    void autoIsComparedWithTheFastestOfOurOwnEngines() {
        Map<Contender, RunOutcome> runs = Map.of(
                BGOLLY, new RunOutcome.Finished(1, BigInteger.ONE, null),
                CPU, new RunOutcome.Finished(8, BigInteger.ONE, null),
                GPU, new RunOutcome.Finished(4, BigInteger.ONE, null),
                AUTO, new RunOutcome.Finished(2, BigInteger.ONE, null));
        assertThat(new PatternRow("", BigInteger.ONE, runs, List.of()).bestSeconds())
                .isEqualTo(4);
    }
}
