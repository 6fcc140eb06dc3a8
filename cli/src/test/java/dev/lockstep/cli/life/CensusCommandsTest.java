package dev.lockstep.cli.life;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.cli.Invocation;
import dev.lockstep.life.CensusFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests the analyze, census and census merge commands. */
class CensusCommandsTest {
    @TempDir
    Path folder;

    private static Invocation life(String line, Object... more) {
        var words = new ArrayList<>(List.of(("life " + line).split(" ", -1)));
        Arrays.stream(more).forEach(word -> words.add(word.toString()));
        return Invocation.of(words.toArray(String[]::new));
    }

    private static String done(String line, Object... more) {
        Invocation run = life(line, more);
        assertThat(run.code()).as(run.err()).isZero();
        return run.out();
    }

    private static void refused(String cause, String line, Object... more) {
        Invocation run = life(line, more);
        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).contains(cause).hasLineCount(1);
    }

    @Test
    void analyzePrintsOnlyTheFieldsThatApply() {
        assertThat(done("analyze glider --json"))
                .startsWith(
                        "{\"kind\":\"spaceship\",\"period\":4,\"dx\":1,\"dy\":1,\"apgcode\":\"xq4_153\",\"population\":5,\"objects\":{\"xq4_153\":1}");
        assertThat(done("analyze r-pentomino --json --verify --threads 1 --device cpu"))
                .startsWith("{\"kind\":\"stabilizes\",\"lifespan\":1103,\"population\":116,\"objects\":{\"xs4_33\":8,");
        assertThat(done("analyze r-pentomino --max-generations 1e3 --json"))
                .startsWith("{\"kind\":\"unknown\",\"rule\"");
        assertThat(done("analyze lwss")).contains("c/2 orthogonal", "xq4_6frc (lightweight spaceship)");
    }

    @Test
    void theSeedsDigitsAreTheRoot() {
        String bySeed = done("census --soups 50 --seed 12 --json");
        assertThat(bySeed)
                .startsWith("{\"soups\":50,\"objects\":{\"x")
                .contains("\"samples\":{", "\"unresolved\":[]", "\"root\":\"12\"")
                .hasLineCount(1);
        assertThat(done("census --soups 50 --root 12 --json").replaceAll("\"seconds\".*", ""))
                .isEqualTo(bySeed.replaceAll("\"seconds\".*", ""));
    }

    @Test
    void aSoupOfTheReportIsAPattern() {
        String report = done("census --soups 30 --symmetry d2_+1 --root", "it's");
        String[] longest = report.lines()
                .dropWhile(line -> !line.equals("Longest-lived"))
                .skip(1)
                .findFirst()
                .orElseThrow()
                .strip()
                .split(" +", -1);
        assertThat(report).contains("block", "lockstep view 'soup:D2_+1:it'\\''s" + longest[3] + "'");
        assertThat(done("analyze --json", "soup:D2_+1:it's" + longest[3]))
                .contains("\"lifespan\":" + longest[0].replace(",", "") + ",");
        assertThat(done("convert soup:C1:test0 -")).contains("\nbob2o2bo4b2o$");
        refused("soup:SYMMETRY:SEED", "convert soup:test0 -");
    }

    @Test
    void aFileIsResumedAndMergedToTheSameBytes() throws IOException {
        Path whole = folder.resolve("whole");
        Path resumed = folder.resolve("resumed");
        Path rest = folder.resolve("rest");
        done("census --soups 300 --root r --rule B38/S23 -o", whole);
        done("census --soups 100 --first 50 --root r --rule B38/S23 -o", resumed);
        done("census --soups 150 --first 150 --root r --rule B38/S23 -o", rest);
        refused("overlap", "census merge", whole, resumed);
        refused("holds soups that the sum lacks", "census merge -o", whole, resumed);

        assertThat(life("census --soups 150 -o", resumed).err()).contains("has 100 soups; 50 are still to run");
        assertThat(done("census merge --json -o", resumed, resumed, rest)).isEqualTo(done("census show --json", whole));
        assertThat(resumed).hasSameBinaryContentAs(whole);
        try (var files = Files.list(folder)) {
            assertThat(files).containsExactlyInAnyOrder(whole, resumed, rest);
        }
    }

    @Test
    void soupsOfSeveralRootsKeepTheirRoots() {
        Path file = folder.resolve("both");
        done("census --soups 1 --root a -o", file);
        assertThat(done("census --soups 1 --root b --json -o", file))
                .contains("\"soups\":2", "\"sample_roots\":{", "[\"a\",\"b\"]");
        refused("--root", "census --soups 2 -o", file);
    }

    @Test
    void aFileThatDoesNotFitIsLeftAsItWas() throws IOException {
        Path file = folder.resolve("old");
        done("census --soups 30 --root 1 -o", file);
        String before = Files.readString(file);
        refused("rules differ", "census --soups 20 --rule B38/S23 -o", file);
        refused("symmetries differ", "census --soups 20 --symmetry C2_1 -o", file);
        refused("both have the seed '120'", "census --soups 5 --root 12 -o", file);
        try (var _ = CensusFile.open(file)) {
            refused("another census", "census --soups 40 -o", file);
        }
        assertThat(file).hasContent(before);

        Path notes = Files.writeString(folder.resolve("notes"), "my notes\n");
        refused("not a census file", "census --soups 5 -o", notes);
        assertThat(notes).hasContent("my notes\n");
    }

    @Test
    void badRequestsNameTheirCause() {
        refused("--soups", "census");
        refused("after it", "census -o sum merge one two");
        refused("sample soups", "analyze yl144_16");
        refused("explodes", "census --soups 1e9 --rule B2/S");
        refused("D8_4", "census --soups 1 --symmetry D8");
        refused("numbered from 0", "census --soups 2^62 --first 2^62");
        refused("--json", "census --soups 1 -o -");
    }
}
