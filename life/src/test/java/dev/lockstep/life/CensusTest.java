package dev.lockstep.life;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests reading, writing and merging censuses. */
class CensusTest {
    /** A file of version 1, which every later release must read. */
    private static final String FILE = """
            lockstep-census 1
            rule B3/S23
            symmetry C1
            soups a+b%3A%C3%A9:10 5
            soups k:0 100
            object xs4_33 7 a+b%3A%C3%A9:12 k:3
            object yl144_16 1 k:99
            lifespan k:3 1500
            unresolved k:8
            end
            """;

    private static Census read(String text) throws IOException {
        return Census.read(new ByteArrayInputStream(text.getBytes(UTF_8)), "test.census");
    }

    private static String text(Census census) throws IOException {
        var out = new ByteArrayOutputStream();
        census.write(out);
        return out.toString(UTF_8);
    }

    private static Census empty(String root, long first, long count) throws IOException {
        return read(
                "lockstep-census 1\nrule B3/S23\nsymmetry C1\nsoups " + root + ":" + first + " " + count + "\nend\n");
    }

    @Test
    void versionOneIsReadAndWrittenAsVersionTwo() throws IOException {
        String engine = "yl144_1_16_afb5f3db909e60548f086e22ee3353ac";
        Census census = read(FILE);
        assertThat(census.version1Ranges()).isEqualTo(census.ranges());
        assertThat(census.ranges()).containsExactly(new SoupRange("a b:é", 10, 5), new SoupRange("k", 0, 100));
        assertThat(census.soups()).isEqualTo(105);
        assertThat(census.objects()).isEqualTo(Map.of("xs4_33", 7L, engine, 1L));
        assertThat(census.samples("xs4_33")).containsExactly(new SoupId("a b:é", 12), new SoupId("k", 3));
        assertThat(census.longestLived()).isEqualTo(Map.of(new SoupId("k", 3), 1500L));
        assertThat(census.unresolved()).containsExactly(new SoupId("k", 8));
        assertThat(text(census))
                .isEqualTo(FILE.replace("census 1", "census 2")
                        .replace("yl144_16", engine)
                        .replace(
                                "object xs4",
                                "version-1-soups a+b%3A%C3%A9:10 5\nversion-1-soups k:0 100\nobject xs4"));
        assertThat(read(text(census))).isEqualTo(census);
        assertThat(read(FILE.replace("B3/S23", "B38/S23")).objects()).containsKey("yl144_16");
        assertThat(read("\uFEFF" + FILE.replace("\n", " \r\n\r\n"))).isEqualTo(census);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "census 1; census 3; 1; version 3",
                "lifespan k:3; version-1-soups k:3; 8; not all among",
                "C1; stdin; 10; cells of soup",
                "lockstep-; x = ; 1; not a census file",
                "B3/S23; B9/S; 2; B9",
                "C1; C3; 3; not a symmetry",
                "k:0 100; k:0 1e2; 5; whole number",
                "xs4_33 7; xs4_33 1; 6; more samples",
                "k:99; k:100; 7; not among",
                "yl144_16; xs4_33; 7; twice",
                "yl144_16; =cmd(); 7; not an apgcode",
                "unresolved; unsolved; 9; not a whole line",
                "end; ''; 10; cut short"
            })
    void aDamagedFileIsRefusedWithItsLine(String good, String bad, int line, String cause) {
        assertThatThrownBy(() -> read(FILE.replace(good, bad)))
                .isInstanceOf(IOException.class)
                .hasMessageStartingWith("test.census:" + line)
                .hasMessageContaining(cause);
    }

    @Test
    void anyCutOrChangedFileIsReadOrRefused() throws IOException {
        for (int length = 0; length < FILE.length() - 1; length++) {
            String cut = FILE.substring(0, length);
            assertThatThrownBy(() -> read(cut)).isInstanceOf(IOException.class);
        }
        var random = new SplittableRandom(1);
        for (int trial = 0; trial < 2000; trial++) {
            var changed = new StringBuilder(FILE);
            changed.setCharAt(random.nextInt(FILE.length()), "09 :%\n-xk".charAt(random.nextInt(9)));
            Census census;
            try {
                census = read(changed.toString());
            } catch (IOException e) {
                assertThat(e).hasMessageStartingWith("test.census:");
                continue;
            }
            assertThat(read(text(census))).isEqualTo(census);
        }
    }

    @Test
    void censusesOfOtherRulesOrSymmetriesDoNotMerge() throws IOException {
        Census census = empty("other", 0, 1);
        assertThatThrownBy(() -> census.merge(read(FILE.replace("B3/", "B36/"))))
                .hasMessageContaining("rules differ");
        assertThatThrownBy(() -> census.merge(read(FILE.replace("C1", "D8_1"))))
                .hasMessageContaining("symmetries differ");
    }

    /** Root 1's soup 23 is root 12's soup 3. */
    @Test
    void aMergeIsRefusedExactlyWhenASeedIsInBoth() throws IOException {
        var random = new SplittableRandom(2);
        List<String> roots = List.of("", "1", "10", "12", "k", "k0", "k1", "k1x");
        for (int trial = 0; trial < 3000; trial++) {
            var seeds = new HashSet<String>();
            var censuses = new ArrayList<Census>();
            for (int i = 0; i < 2; i++) {
                var range = new SoupRange(
                        roots.get(random.nextInt(roots.size())),
                        random.nextInt(random.nextBoolean() ? 12 : 130),
                        1 + random.nextInt(20));
                LongStream.range(range.first(), range.end()).forEach(number -> seeds.add(range.root() + number));
                censuses.add(empty(range.root(), range.first(), range.count()));
            }
            if (seeds.size() == censuses.get(0).soups() + censuses.get(1).soups()) {
                assertThat(censuses.get(0).merge(censuses.get(1)).soups()).isEqualTo(seeds.size());
            } else {
                assertThatThrownBy(() -> censuses.get(0).merge(censuses.get(1)))
                        .isInstanceOf(IllegalArgumentException.class)
                        .hasMessageContaining("overlap");
            }
        }
    }
}
