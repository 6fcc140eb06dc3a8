package dev.lockstep.bench.patterns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.lockstep.bench.measure.Machine;
import dev.lockstep.bench.measure.RateRow;
import dev.lockstep.life.Rule;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.MismatchException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Scripts take the place of both programs, so that the times and the results are known. */
class TablePatternsTest {
    @TempDir
    Path folder;

    private Path script(String name, String commands) throws IOException {
        Path script = Files.writeString(folder.resolve(name), "#!/bin/sh\n" + commands);
        assertThat(script.toFile().setExecutable(true)).isTrue();
        return script;
    }

    private List<RateRow> measure(int gollyPopulation) throws IOException {
        Files.writeString(folder.resolve("a.rle"), "x = 3, y = 1, rule = WireWorld\nBAC!");
        Files.writeString(folder.resolve("b.rle"), "x = 3, y = 1, rule = JvN29\n3I!");
        Path ours = script("ours", """
                case "$*" in *a.rle*) seconds=1 ;; *) seconds=4 ;; esac
                printf '{"population":3,"box":{"x":0,"y":0,"width":3,"height":1},'
                printf '"digest":"0abc","engine":"hashlife","device":"cpu","seconds":%s}\\n' $seconds
                """);
        Path bgolly = script("bgolly", "printf '0.5 0\\n1 pop 3\\n9 16\\n9 pop " + gollyPopulation + "\\n'");
        var runner = new ContenderRunner(new Machine(Device.CPU, 2), PatternSettings.DEFAULT, ours, bgolly);
        return TablePatterns.measure(
                runner,
                folder,
                List.of(
                        new TablePatterns.Run("a.rle", 4),
                        new TablePatterns.Run("absent.rle", 4),
                        new TablePatterns.Run("b.rle", 6)));
    }

    @Test
    void endsWithTheGeometricMeanOfThePatternsThatAreInstalled() throws IOException {
        List<RateRow> rows = measure(3);
        assertThat(rows).extracting(RateRow::name).containsExactly("a, 2^4", "b, 2^6", "geometric mean");
        assertThat(rows.stream()
                        .mapToDouble(row -> row.rate() / row.baseline().rate())
                        .toArray())
                .containsExactly(new double[] {8, 2, 4}, within(1e-9));
    }

    @Test
    void failsIfThePopulationsDiffer() {
        assertThatThrownBy(() -> measure(4)).isInstanceOf(MismatchException.class);
    }

    @Test
    void bgollyIsToldTheAlgorithmOfEachRuleAndWhereItsFileIs() throws IOException {
        Files.createFile(Files.createDirectory(folder.resolve("Rules")).resolve("WireWorld.rule"));
        var golly = new GollyInstall(folder.resolve("bgolly"));
        Path file = folder.resolve("patterns/a.rle");
        assertThat(List.of("B3/S23", "23/3/4", "Nobili32", "LifeSuper", "WireWorld"))
                .map(rule -> String.join(" ", golly.optionsFor(Rule.parse(rule), file)))
                .containsExactly(
                        "--algorithm HashLife",
                        "--algorithm Generations",
                        "--algorithm JvN",
                        "--algorithm Super",
                        "--algorithm RuleLoader --search " + folder.resolve("Rules") + "/");
    }
}
