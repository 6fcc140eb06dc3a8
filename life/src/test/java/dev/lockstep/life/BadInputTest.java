package dev.lockstep.life;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks that faulty input always fails with its file, line and cause, and never in another way. */
@Timeout(60)
class BadInputTest {
    private static final String HEADER = "x = 3, y = 3\n";
    private static final int FUZZ_ROUNDS = Integer.getInteger("lockstep.fuzz.rounds", 1500);

    static Stream<Arguments> faults() {
        return Stream.of(
                arguments("", 1, "empty"),
                arguments("#C only\n#C comments\n", 2, "no pattern"),
                arguments("!Name: nothing\n", 1, "no pattern"),
                arguments("\n<!DOCTYPE html>\n<pre>\n" + HEADER + "3o!", 2, "HTML"),
                arguments("404: Not Found", 1, "does not start a pattern"),
                arguments("{\"error\": \"gone\"}", 1, "does not start a pattern"),
                arguments("Dear Bob,\nsee you.\nBOB", 1, "does not start a pattern"),
                arguments("bo$2b?o$\n3o$o!", 1, "does not start a pattern"),
                arguments("\u0089PNG\r\n\u001A\n\0\0\0\rIHDR", 3, "binary"),
                arguments("x = 3, y = three\n3o!", 1, "a header is written like"),
                arguments("x = 3, y = 3, B36/S23\n3o!", 1, "rule = "),
                arguments("#C\nx = 3, y = 3, rule = B39/S23\n3o!", 2, "B39/S23"),
                arguments("x = 3, y = 3, rule = B45/S34L\n3o!", 1, "triangular"),
                arguments(HEADER, 1, "ends before the cells"),
                arguments(HEADER + "3o$\n12", 3, "cut short"),
                arguments(HEADER + "3o\n\nenjoy", 4, "closing '!'"),
                arguments(HEADER + "o$\u001B[2J!", 2, "U+001B"),
                arguments(HEADER + "ABA!", 2, "state 2"),
                arguments(HEADER + "2BA!", 2, "state 2"),
                arguments(HEADER + "3B!", 2, "state 2"),
                arguments("x = 3, y = 3, rule = /2/3\nABC!", 2, "only states 0 to 2"),
                arguments(HEADER + "99999999999999999999999o!", 2, "limit of 2,000,000,000"),
                arguments(HEADER + "1000000000o!", 2, "limit of 10,000,000"),
                arguments(HEADER + "10000000o64$".repeat(5001) + "!", 2, "more than 50,000,000,000 live cells"),
                arguments(HEADER + "bo$2bo", 2, "row 2 of the 3"),
                arguments(HEADER + "bo$2bo$", 2, "row 2 of the 3"),
                arguments("[M2]\n*$\n4 1 0 0 0\n4 0 1 0 0\n", 4, "cut short"),
                arguments("xs6_456", 1, "make it xs5_"),
                arguments("#CXRLE Gen=-1\n" + HEADER + "o!", 1, "negative"),
                arguments("#CXRLE Pos=1,b\n" + HEADER + "o!", 1, "whole number"),
                arguments("#CXRLE Gen=" + "9".repeat(1001) + "\n" + HEADER + "o!", 1, "1000 digits"),
                arguments("#C\n".repeat(100_001) + HEADER + "o!", 100_001, "comment lines"),
                arguments("[M2]\n*$\n4 1 3 0 0\n*$", 3, "not defined before"),
                arguments("[M2]\n*$\n4 2 0 0 0", 3, "not defined before"),
                arguments("[M2]\n*$\n5 1 0 0 0", 3, "quarters of level 4"),
                arguments("[M2]\n*$\n4 1 0", 3, "level nw ne sw se"),
                arguments("[M2]\n1025 0 0 0 0", 2, "from 1 to 1024"),
                arguments("[M2]\n*********$", 2, "8 by 8"),
                arguments("[M2]\n#R /2/3\n1 0 3 0 0", 3, "state 3"),
                arguments("#Life 1.06\n1 2\n3", 3, "x y"),
                arguments("#Life 1.06\n1 2.5", 2, "x y"),
                arguments("#Life 1.06\n1 99999999999999999999", 2, "10^18"),
                arguments("#Life 1.05\n#P here\n*", 2, "after #P"),
                arguments("!Name: x\n.O.\n.Q.", 3, "'Q'"),
                arguments(" O\n  O\nOOO", 2, "different numbers of spaces"),
                arguments(". O .\nO O O", 1, "spaces between"),
                arguments("#MCell\n#GAME Vote for Life\n#RULE 46789\n#L A", 3, "Vote for Life"),
                arguments("#MCell\n#RULE 23/3\n#L AB", 3, "state 2"),
                arguments("xq4_15y", 1, "needs a digit"),
                arguments("xq4_15#3", 1, "character 7"),
                arguments("xs4_33\nxp2_7", 2, "one pattern"),
                arguments("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", 1, "xs, xp or xq"));
    }

    @ParameterizedTest(name = "{index}: {2}")
    @MethodSource("faults")
    void namesTheLineAndTheCause(String text, int line, String cause) {
        assertThatThrownBy(() -> read(text.getBytes(ISO_8859_1)))
                .isInstanceOf(PatternFormatException.class)
                .hasMessageStartingWith("in:" + line + ": ")
                .hasMessageContaining(cause);
    }

    @Test
    void refusesGzipThatIsCutShortAfterThePatternsEnd() throws IOException {
        var packed = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(packed)) {
            out.write((HEADER + "3o!\n" + "notes\n".repeat(50_000)).getBytes(ISO_8859_1));
        }
        var cut = new ByteArrayInputStream(packed.toByteArray(), 0, packed.size() - 4);
        assertThatThrownBy(() -> Pattern.read(cut, "in", ReadOptions.DEFAULT))
                .isInstanceOf(PatternFormatException.class)
                .hasMessageContaining("truncated");
    }

    @Test
    void neverLoadsRandomBytes() {
        var random = new Random(1);
        for (int round = 0; round < 300; round++) {
            byte[] bytes = new byte[64 + random.nextInt(2000)];
            random.nextBytes(bytes);
            assertThatThrownBy(() -> read(bytes)).isInstanceOf(PatternFormatException.class);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "#CXRLE Pos=-2,3 Gen=10\n#N name\nx = 7, y = 5, rule = B3/S23:T8,6\nb2o$2o3b2o$\nbo3bo2$3b3o!",
                "[code]\nTitle\nx = 4, y = 2, rule = 345/2/40\n.2AB$CpB2A!\n[/code]",
                "b2o$2o3b2o$bo3bo2$3b3o!",
                "[M2]\n#R B3/S23:P20,0\n#G 5\n**$*$\n$$..*$\n4 1 0 0 2\n5 3 3 0 3\n6 4 0 4 4\n7 5 5 5 0",
                "[M2]\n#R /2/3\n1 0 1 2 0\n2 1 1 0 1\n3 2 0 2 2\n4 3 3 3 3",
                "#Life 1.05\n#D text\n#R 23/36\n#P -1 -1\n.*\n..*\n#P 70 8\n***",
                "#Life 1.06\n-40 17\n-39 17\n5 -3",
                "!Name: T\nOOO\n\n.O.",
                "#MCell 4.00\n#GAME Generations\n#RULE 345/2/40\n#BOARD 30x20\n#WRAP 1\n#L 2.AB$aA\n#L 3C",
                "xq4_27dee6zy1w153"
            })
    void aDamagedFileGivesAPatternOrAClearError(String sample) throws IOException {
        var random = new Random(sample.hashCode());
        int refused = 0;
        for (int round = 0; round < FUZZ_ROUNDS; round++) {
            String damaged = damage(sample, random);
            try {
                Pattern pattern = read(damaged.getBytes(ISO_8859_1));
                var saved = new ByteArrayOutputStream();
                pattern.write(saved, pattern.fits(Format.MACROCELL) ? Format.MACROCELL : Format.RLE);
                assertThat(read(saved.toByteArray()).digest()).as(damaged).isEqualTo(pattern.digest());
            } catch (PatternFormatException e) {
                assertThat(e.getMessage()).as(damaged).matches("(?s)in:[1-9][0-9]*: [^\\p{Cc}]+");
                refused++;
            } catch (RuntimeException e) {
                throw new AssertionError(damaged, e);
            }
        }
        assertThat(refused).isBetween(1, FUZZ_ROUNDS - 1);
    }

    private static String damage(String sample, Random random) {
        var text = new StringBuilder(sample);
        for (int edits = 1 + random.nextInt(3); edits > 0 && !text.isEmpty(); edits--) {
            int at = random.nextInt(text.length());
            int from = random.nextInt(sample.length());
            switch (random.nextInt(6)) {
                case 0 -> text.delete(at, at + 1 + random.nextInt(8));
                case 1 -> text.setCharAt(at, (char) random.nextInt(256));
                case 2 -> text.insert(at, sample, from, Math.min(sample.length(), from + 1 + random.nextInt(12)));
                case 3 -> text.insert(at, random.nextBoolean() ? random.nextLong() : random.nextInt(300));
                case 4 -> text.insert(at, "\n\r $!#-,=[`".charAt(random.nextInt(11)));
                default -> text.setLength(at);
            }
        }
        return text.toString();
    }

    private static Pattern read(byte[] bytes) throws IOException {
        return Pattern.read(new ByteArrayInputStream(bytes), "in", ReadOptions.DEFAULT);
    }
}
