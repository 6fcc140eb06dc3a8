package dev.lockstep.life.rule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.life.RuleException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests the spellings of rules that are accepted, their canonical forms, and the errors for the rest. */
class RuleParserTest {
    /** The right column is what bgolly 3.3 writes back. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            b3s23               | B3/S23
            S23/B3              | B3/S23
            s23b3               | B3/S23
            23/3                | B3/S23
            B3/23               | B3/S23
            B33/S32             | B3/S23
            3/23                | B23/S3
            /2                  | B2/S
            B3                  | B3/S
            B2/S34h             | B2/S34H
            b2s013v             | B2/S013V
            B2cekin/S12         | B2-a/S12
            B2cek/S4cekainy     | B2cek/S4aceikny
            B2ceka/S4cekainyq   | B2-in/S4-jrtwz
            B1c3-cekai/S7e      | B1c3jnqry/S7e
            B3/S22-a3           | B3/S2-a3
            B32c2e3/S2-a2-c     | B2ce3/S2-ac
            B2a2/S2-a32         | B2a/S2-a3
            B3ceaiknjqry/S23    | B3/S23
            B2/S345/4           | 345/2/4
            MAPAAD//w           | MAPAAD//w
            B3/S23:t20          | B3/S23:T20,20
            B3/S23:T0,0         | B3/S23
            B3/S23:T0,45        | B3/S23:T0,45
            B3/S23:K20,10       | B3/S23:K20,10*
            B3/S23:K20*+3,10    | B3/S23:K20*+1,10
            B3/S23:K21*+1,10    | B3/S23:K21*,10
            B3/S23:K20,10*-1    | B3/S23:K20,10*+1
            B3/S23:K20*+20,10   | B3/S23:K20*,10
            B3/S23:T10+13,5     | B3/S23:T10+3,5
            B3/S23:T10,5-7      | B3/S23:T10,5-2
            B3/S23:C7           | B3/S23:C7,7
            """)
    void writesARuleAsGollyDoes(String text, String canonical) {
        assertThat(RuleParser.parse(text)).hasToString(canonical);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            LIFE                | B3/S23
            Conway's Life       | B3/S23
            highlife:T8,9       | B36/S23:T8,9
            Day & Night         | B3678/S34678
            Brian’s Brain       | /2/3
            star-wars           | 345/2/4
            LeapLife            | B2n3/S23-q
            LeapLifeHistory     | B2n3/S23-qHistory
            LifeVHistory        | B3/S23VHistory
            Pedestrian Flock    | B38/S12
            tDryLife            | B37/S2-i34q
            Conway--            | B3/S2-ei3
            3-4 Life            | B34/S34
            Vote 4/5            | B4678/S35678
            Ebb & Flow          | 012478/36/18
            B03/S238History     | B03/S238History
            2x2                 | B36/S125
            B3_S23              | B3/S23
            B3 / S23 : T 4 x 5  | B3/S23:T4,5
            B2–a/S12            | B2-a/S12
            g4b2s345            | 345/2/4
            g3b2s34h            | 34/2/3H
            B2/S345/C4          | 345/2/4
            B2/S345/G256        | 345/2/256
            B2/S34H/3           | 34/2/3H
            MAPAAD//w==         | MAPAAD//w
            MAPAAD//w/3         | MAPAAD//w/3
            B3/S23History       | LifeHistory
            lifehistory         | LifeHistory
            HighLifeHistory     | B36/S23History
            b2s34hHistory:P5,5  | B2/S34HHistory:P5,5
            """)
    void readsOtherCommonSpellings(String text, String canonical) {
        assertThat(RuleParser.parse(text)).hasToString(canonical);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            B39/S23                       | cannot have 9 neighbours
            B2/S37H                       | hexagonal neighbourhood has 6
            B5/S1V                        | von Neumann neighbourhood has 4
            B1a/S                         | no neighbourhood '1a'
            B2-/S                         | letters after the minus
            B3/B23                        | B twice
            WireWorld                     | no built-in rule
            Banks-I                       | no built-in rule
            Langtons-Loops                | no built-in rule
            B45/S34L                      | triangular
            B4/S12XLV                     | triangular
            B1/S12LE:T10,10               | triangular
            23/4/5L                       | triangular
            B45/S34LHistory               | triangular
            Life 4644                     | triangular
            M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15     | Margolus
            MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15  | Margolus
            Critters                      | Margolus
            BBM-Margolus-emulated         | no built-in rule
            2PCA4,0,2,4,12,8,5,9,7,1,6,10,11,3,13,14,15 | PCA
            B2/S1HT                       | tripod
            3D5..7/6                      | three-dimensional
            b3s23f0k4l1                   | BSFKL
            B2/S23/D                      | deficient
            B32c2e3/S2a2-a33              | and '2-a' contradict
            B3/S2-a32c                    | and '2c' contradict
            23/03/4                       | Generations rules with B0
            B03/S23History                | needs S8
            B02/S3HHistory                | needs S6
            345/2/4History                | only to a rule with two states
            345/2/257                     | from 2 to 256 states
            345/2/1                       | from 2 to 256 states
            MAPAAD                        | base64
            23                            | not a rule
            ''                            | not a rule
            B3/S23:                       | a grid is written like
            B3/S23:X4,4                   | a grid is written like
            B3/S23:T4+1,4+1               | one side only
            B3/S23:S10,12                 | as high as it is wide
            B3/S23:C10,0                  | endless side
            B3/S23:T0+1,45                | endless side
            B3/S23:K20+1,10               | twisted side
            B3/S23:T4*,4                  | only a Klein bottle
            B3/S23:T99999999999999999999  | at most 2000000000
            """)
    void refusesWithTheCause(String text, String cause) {
        assertThatThrownBy(() -> RuleParser.parse(text))
                .isInstanceOf(RuleException.class)
                .hasMessageContaining("'" + text + "'")
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvFileSource(resources = "/hensel.tsv", delimiter = '\t', numLinesToSkip = 2)
    void aLetterNamesTheNeighbourhoodsThatGollyGivesIt(String name, String masks) {
        int[] dx = {0, 1, 1, 1, 0, -1, -1, -1};
        int[] dy = {-1, -1, 0, 1, 1, 1, 0, -1};
        NeighbourhoodTable table = ((CircuitTransition)
                        RuleParser.parse("B" + name + "/S").transition())
                .tables()
                .getFirst();
        int[] born = IntStream.range(0, 256)
                .filter(ring -> table.lives(IntStream.range(0, 8)
                        .map(i -> (ring >> i & 1) * NeighbourhoodTable.bit(dx[i], dy[i]))
                        .sum()))
                .toArray();
        assertThat(born)
                .containsExactly(Arrays.stream(masks.split(","))
                        .mapToInt(Integer::parseInt)
                        .toArray());
    }

    @Test
    void everyListedNameMeansItsRuleOrIsRefusedForItsFamily() throws IOException {
        try (var list = RuleNames.class.getResourceAsStream("names.txt")) {
            List<String[]> entries = new String(list.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .filter(line -> line.matches("[^#].*"))
                    .map(line -> line.split(" +", 2))
                    .toList();
            assertThat(entries).hasSizeGreaterThan(200).allSatisfy(entry -> {
                assertThat(meaning(entry[0])).doesNotContain("no built-in rule", "not a rule");
                assertThat(entry[1].split(", ", -1))
                        .extracting(RuleParserTest::meaning)
                        .containsOnly(meaning(entry[0]));
            });
        }
    }

    private static String meaning(String rule) {
        try {
            return RuleParser.parse(rule).toString();
        } catch (RuleException e) {
            return e.getMessage().substring(e.getMessage().indexOf("': "));
        }
    }

    @Test
    void damagedTextGivesARuleThatReadsBackOrARefusal() {
        var random = new SplittableRandom(3);
        String alphabet = "BSbsgGCHV/_-+*:,TKPS0123456789aceikxMAP= é";
        var families = List.of(RandomRules.Family.values());
        int accepted = 0;
        for (int i = 0; i < 20_000; i++) {
            var family = families.get(i % families.size());
            var text = new StringBuilder(RandomRules.of(family, random)).append(i % 2 == 0 ? ":K20*+1,10" : "");
            for (int edits = random.nextInt(3); edits > 0; edits--) {
                int at = random.nextInt(text.length());
                text.replace(at, at + random.nextInt(2), "" + alphabet.charAt(random.nextInt(alphabet.length())));
            }
            RuleSpec rule;
            try {
                rule = RuleParser.parse(text.toString());
            } catch (RuleException refused) {
                continue;
            }
            accepted++;
            RuleSpec again = RuleParser.parse(rule.toString());
            assertThat(again.transition()).as(text.toString()).isEqualTo(rule.transition());
            assertThat(again.topology()).as(text.toString()).isEqualTo(rule.topology());
        }
        assertThat(accepted).isBetween(6000, 18_000);
    }
}
