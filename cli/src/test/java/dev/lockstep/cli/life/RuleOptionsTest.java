package dev.lockstep.cli.life;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.cli.Invocation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every Life command finds rule files. */
class RuleOptionsTest {
    /** Every live cell dies at once. */
    private static final String RULE =
            "@RULE Mine\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 0\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n";

    @TempDir
    Path folder;

    private Invocation life(String command, String... more) {
        return Invocation.of(Stream.concat(Stream.of(("life " + command).split(" ", -1)), Stream.of(more))
                .map(word -> word.startsWith("out.") ? folder.resolve(word).toString() : word)
                .toArray(String[]::new));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "run glider -g 1 --verify",
                "run --random 20x20 -g 1",
                "run soup:C1:k_1 -g 1",
                "convert glider out.mc",
                "render glider -o out.png",
                "analyze glider"
            })
    void inAFolder(String command) throws IOException {
        Files.writeString(folder.resolve("Mine.rule"), RULE);
        Invocation found = life(command, "--json", "--rule", "Mine", "--rules", folder.toString());
        assertThat(found.code()).as(found.err()).isZero();
        assertThat(found.out()).contains("\"rule\":\"Mine");
        Invocation missing = life(command, "--rule", "Mine");
        assertThat(missing.code()).isEqualTo(2);
        assertThat(missing.err()).contains("no Mine.rule was found");
    }

    @Test
    void afterAPatternOnStdin() {
        Invocation run =
                Invocation.withInput("x = 2, y = 2, rule = Mine\n2o$2o!\n" + RULE, "life", "run", "-", "-g", "1");
        assertThat(run.out()).contains("population 0");
    }

    @Test
    void butNotInAFolderThatIsMissing() {
        Invocation run = life("run glider -g 1 --rules out.nowhere");
        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).contains("out.nowhere: there is no such folder");
    }

    @ParameterizedTest
    @ValueSource(strings = {"run glider -g 1", "run --random 20x20 -g 1"})
    void aFileInPlaceOfANameIsAnsweredWithTheOptionsToUse(String command) {
        Invocation path = life(command, "--rule", "../rules/Mine.rule");
        assertThat(path.code()).isEqualTo(2);
        assertThat(path.err()).contains("use --rule Mine --rules ../rules/");
        assertThat(life(command, "--rule", "Mine.table").err()).contains("use --rule Mine --rules .");
    }
}
