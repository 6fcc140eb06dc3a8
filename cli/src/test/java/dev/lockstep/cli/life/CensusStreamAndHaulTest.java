package dev.lockstep.cli.life;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.cli.Invocation;
import dev.lockstep.life.Census;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests soups from stdin, and hauls. */
class CensusStreamAndHaulTest {
    /** A block, a soup that leaves four blinkers, and an R-pentomino, written as different programs would. */
    private static final String SOUPS = """
            #C It's a block!
            x = 2, y = 2, rule = B3/S23
            2o$2o!

            x = 0, y = 0\r
            3o$\r
            bo!\r
            b2o$2o$bo! the last one
            #C The end.
            """;

    @TempDir
    Path folder;

    private static Invocation census(String stdin, String line, Object... more) {
        var words = new ArrayList<>(List.of(("life census " + line).split(" ", -1)));
        Arrays.stream(more).forEach(word -> words.add(word.toString()));
        return Invocation.withInput(stdin, words.toArray(String[]::new));
    }

    @Test
    void soupsAreCountedAndTheirSeedsOpenThem() {
        Invocation run = census(SOUPS, "--symmetry my_stdin --root r --json");
        assertThat(run.err()).isEmpty();
        assertThat(run.out())
                .startsWith("{\"soups\":3,\"objects\":{\"xs4_33\":9,\"xp2_7\":8,\"xq4_153\":6,")
                .contains("\"soup\":2,\"lifespan\":1103", "\"xq4_153\":[\"r2-b2o$2o$bo!\"]");
        assertThat(Invocation.of("life", "analyze", "soup:stdin:r2-b2o$-2o$bo!", "--json")
                        .out())
                .contains("\"lifespan\":1103");
        assertThat(census(SOUPS, "--symmetry stdin --first 1 --soups 1 --json").out())
                .startsWith("{\"soups\":1,\"objects\":{\"xp2_7\":4}");
    }

    @Test
    void theSoupsBeforeAFaultAreSavedAndTheSameStreamResumes() throws IOException {
        Path file = folder.resolve("resumed");
        Path whole = folder.resolve("whole");
        Invocation cut = census(SOUPS.substring(0, SOUPS.indexOf("bo! the")), "--symmetry stdin --root r -o", file);
        assertThat(cut.code()).isEqualTo(2);
        assertThat(cut.err()).contains("soup 2 does not end in '!'").hasLineCount(1);
        assertThat(Census.read(file).soups()).isEqualTo(2);

        Invocation other = census(SOUPS.replace("2o$2o!", "3o!"), "-o", file);
        assertThat(other.code()).isEqualTo(2);
        assertThat(other.err()).contains("soup 0 of stdin is not the one", "new root");

        assertThat(census(SOUPS, "-o", file).code()).isZero();
        census(SOUPS, "--symmetry stdin --root r -o", whole);
        assertThat(file).hasSameBinaryContentAs(whole);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "'x = 1, y = 1, rule = B36/S23\no!'; --root r; has the rule B36/S23",
                "'2o!\nx = 1, y = 1\n2o?o!'; --root r; soup 1 (from line 2 of stdin)",
                "'x = 0, y = 0\no2000000bo!'; --root r; too large",
                "2o!; --root a-b; cannot have a '-'"
            })
    void faultsNameTheirCause(String stdin, String options, String cause) {
        Invocation run = census(stdin, "--symmetry stdin " + options);
        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).contains(cause).hasLineCount(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2o$2o! 3o!",
                "2o$2o!x = 3, y = 1\n3o!",
                "2o$2o!#N Blinker\n3o!\nFound by a program!",
                "2o$2o!\nWow!\n3o! (p2)"
            })
    void soupsMayShareALineAndHaveTextAroundThem(String stdin) {
        Invocation run = census(stdin, "--symmetry stdin --json");
        assertThat(run.code()).as(run.err()).isZero();
        assertThat(run.out()).startsWith("{\"soups\":2,\"objects\":{\"xp2_7\":1,\"xs4_33\":1}");
    }

    @Test
    void withoutAFileTheSoupsBeforeAFaultAreReported() {
        Invocation run = census("2o$2o!\n3o$b", "--symmetry stdin --json");
        assertThat(run.code()).isEqualTo(2);
        assertThat(run.out()).startsWith("{\"soups\":1,\"objects\":{\"xs4_33\":1}");
    }

    @Test
    void ownSoupsMayHaveARuleThatExplodes() {
        assertThat(census("2A$2A!", "--symmetry stdin --rule /2/3 --soups 0").code())
                .isZero();
    }

    /** The glider takes four generations for each cell to the block, and is destroyed there however far that is. */
    @ParameterizedTest
    @ValueSource(ints = {10, 50_000})
    void aDistantCollisionIsWaitedFor(int distance) {
        String soup = "bo$2bo$3o" + (distance - 2) + "$" + distance + "b2o$" + distance + "b2o!";
        assertThat(census(soup, "--symmetry stdin --json").out())
                .doesNotContain("xq4_153")
                .contains("\"unresolved\":[]");
    }

    /** The MD5 of "abc" is a test vector of RFC 1321. */
    @Test
    void aHaulHasApgsearchsLines() throws IOException {
        Path haul = folder.resolve("haul.txt");
        census("2o$2o!\n3o$bo!\n3o!", "--symmetry My_stdin --root abc --haul", haul);
        assertThat(Files.readString(haul)).startsWith("@VERSION lockstep-").endsWith("""

                @MD5 900150983cd24fb0d6963f7d28e17f72
                @ROOT abc
                @RULE b3s23
                @SYMMETRY My_stdin
                @NUM_SOUPS 3
                @NUM_OBJECTS 6

                @CENSUS TABLE
                xp2_7 5
                xs4_33 1

                @SAMPLE_SOUPIDS
                xp2_7 1-3o$bo!
                xs4_33 0-2o$2o!
                """);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "B2-ak3ai/S12a; b2-ak3ais12a",
                "B2/S34H; b2s34h",
                "2367/3/5; g5b3s2367",
                "34/2/4H; g4b2s34h",
                "R1,C0,M1,S3..4,B3..3,NM; b3s23",
                "R2,C2,S5-9,B7-8; r2b7t8s6t10",
                "R2,C3,M1,S6..10,B7..8,NM; g3r2b7t8s6t10",
                "r2b000100s000050z; r2b000100s000050z"
            })
    void aHaulSpellsItsRuleAsCatagolueDoes(String rule, String name) throws IOException {
        Path haul = folder.resolve("haul.txt");
        assertThat(census("", "--soups 0 --root k --rule", rule, "--haul", haul).err())
                .isEmpty();
        assertThat(Files.readAllLines(haul)).contains("@RULE " + name);
    }

    @Test
    void aHaulThatCannotBeWrittenIsRefusedBeforeTheCount() throws IOException {
        Path file = folder.resolve("census");
        Path haul = folder.resolve("haul");
        census("", "--soups 20 --root a -o", file);
        assertThat(census("", "show --haul", haul, file).code()).isZero();
        assertThat(Files.readAllLines(haul))
                .contains("@NUM_SOUPS 20")
                .anyMatch(line -> line.matches("xs4_33( [0-9]+){10}"));
        assertThat(census("", "--soups 1e12 --root b -o", file, "--haul", haul).err())
                .contains("one root");
        assertThat(census("", "--soups 1e12 --haul", haul, "--root", "a\n@RULE").err())
                .contains("one word");
        assertThat(census("", "--soups 1e12 -o", file, "--haul", file).err()).contains("would overwrite");
        assertThat(census("", "--soups 1e12 --haul", folder.resolve("no/haul")).code())
                .isEqualTo(2);
    }
}
