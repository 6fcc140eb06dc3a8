package dev.lockstep.life.rule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.life.RuleException;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the spellings and errors of the families beyond B/S, MAP, Generations and History. */
class RuleFamiliesTest {
    private static Transition transition(String rule) {
        return RuleParser.parse(rule).transition();
    }

    /** The right column is what Golly 5 writes back. */
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            r5,c2,m1,s34..58,b34..45,nm            ; R5,C0,M1,S34..58,B34..45,NM
            5,34,45,34,58                          ; R5,C0,M1,S34..58,B34..45,NM
            1,3,3,3,4:P300,200                     ; R1,C0,M1,S3..4,B3..3,NM:P300,200
            R2,C1,S6,7,8,B8,7-7,NM                 ; R2,C0,S6-8,B7-8
            R2,C256,S,B3,                          ; R2,C256,S,B3
            R2,C2,S3,B,N#                          ; R2,C0,S3,B,N#
            R2,C2,S4,6-9,B6-8,N@03ddefh            ; R2,C0,S4,6-9,B6-8,N@03DDEFH
            R1,C4,S6-11,B4,nw111101111,020al       ; R1,C4,S6-11,B4,NW111101111,020AL
            R5,C2,S33-57,B34-45:T3,40              ; R5,C0,S33-57,B34-45:T10,40
            R3,C2,S3,B4,NL:p5                      ; R3,C0,S3,B4,NL:P12,12
            R500,C2,S1002000,B1                    ; R500,C0,S1002000,B1
            R250,C2,S1,B376500,NL                  ; R250,C0,S1,B376500,NL
            R50,C2,S1,B6765201,NG                  ; R50,C0,S1,B6765201,NG
            jvn-29                                 ; JvN29
            JvN-32:T9                              ; Nobili32:T9,9
            modJvN-32                              ; Hutton32
            b3s23super                             ; LifeSuper
            B2/S34hinvestigator:P5,5               ; B2/S34HInvestigator:P5,5
            w030                                   ; W30
            """)
    void writesARuleAsGollyDoes(String text, String canonical) {
        assertThat(RuleParser.parse(text)).hasToString(canonical);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            r5b34t45s34t58                         ; R5,C0,M1,S34..58,B34..45,NM
            g4r2b7t8s5t9                           ; R2,C4,M1,S5..9,B7..8,NM
            r1b04s06                               ; R1,C0,S2-3,B3
            g3r2b0000c0s8001e0z                    ; R2,C3,S0,6-9,24,B7-8
            Bosco's Rule:T0,0                      ; R5,C0,M1,S34..58,B34..45,NM
            R5, C0, M1, S34..58, B34..45           ; R5,C0,M1,S34..58,B34..45,NM
            R2,C0,M1,S0..4,B3..25,NM               ; R2,C0,M1,S1..4,B3..25,NM
            R2,C0,M1,S0..0,B3..25,NM               ; R2,C0,S,B3-24
            R5,C2,S33-57,B34-45:K4*,40             ; R5,C0,S33-57,B34-45:K10*,40
            R5,C2,S33-57,B34-45:T0,4               ; R5,C0,S33-57,B34-45:T0,10
            Rule 110                               ; W110
            HighLifeSuper                          ; B36/S23Super
            b2o/s2m34h                             ; B2o/S2m34H
            B2om3-om/S2omp4pH                      ; B2-p3p/S24pH
            B2o/S2m34H/4                           ; 2m34/2o/4H
            HexLifeSuper                           ; B3o/S234-o6HSuper
            alternlife                             ; B13/S012345678|B/S15
            Life | HighLife:T8                     ; B3/S23|B36/S23:T8,8
            Life|23/3                              ; B3/S23
            LifeHistory|HighLifeHistory            ; B3/S23|B36/S23History
            B2/S/C3|B3/S4/C3                       ; /2/3|4/3/3
            Bosco|5,30,45,34,58:P4                 ; R5,C0,M1,S34..58,B34..45,NM|R5,C0,M1,S34..58,B30..45,NM:P10,10
            """)
    void readsSpellingsThatGollyLacks(String text, String canonical) {
        assertThat(RuleParser.parse(text)).hasToString(canonical);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            R501,C2,S1,B1                          ; range is from 1 to 500, not 501
            R0,C2,S,B                              ; range is from 1 to 500, not 0
            R99999999999999999999,C2,S1,B1         ; range is from 1 to 500
            R251,C2,S1,B1,NL                       ; from 1 to 250
            R51,C2,S1,B1,NG                        ; from 1 to 50
            R2,C257,S1,B1                          ; states is from 0 to 256
            R2,C2,M2,S1..2,B1..2,NM                ; M is from 0 to 1
            R2,C2,S25,B1                           ; survival count is from 0 to 24, not 25
            R2,C2,M1,S1..2,B1..14,NN               ; birth count is from 0 to 13, not 14
            R2,C2,S9-3,B1                          ; run backwards
            R2,C2,S3-,B1                           ; is not a survival count
            R2,C2,S3,B1,NQ                         ; no neighbourhood 'NQ'
            R2,C2,S3,B1,N@891                      ; needs 6 hexadecimal digits
            R1,C2,S3,B1,NW1111                     ; needs 9 or 18 hexadecimal digits
            R1,C2,S3,B1,NW11110111Z                ; hexadecimal digits
            R1,C3,S3,B1,NW111101111,01             ; 3 states, but weights for 2
            R1,C2,S3,B8,NW111101111,12             ; would come alive everywhere
            R2,C3,S3,B0                            ; B0 can have only two states
            R2,C2,B3,S2                            ; a higher-range rule is written like
            r2b04s06                               ; need 6 hexadecimal digits
            R2,C2,S3,B3,NM,P50                     ; probabilistic
            BoscoSuper                             ; only to a rule in B/S or MAP notation
            W111                                   ; must be even
            W256                                   ; at most 254
            345/2/4Super                           ; only to a rule with two states
            B03/S23Investigator                    ; needs S8
            JvN29History                           ; cannot alternate, or take a suffix
            B1o/SH                                 ; 1 takes no letters
            B2a/SH                                 ; 2 takes the letters omp
            B2o/S23                                ; no neighbourhood '2o'
            B2a/SV                                 ; write it as a MAP rule
            Life|Life|Life                         ; only two rules
            Life|Phoenix                           ; only two rules
            Life|                                  ; not a rule
            Life|B2/S34H                           ; same neighbourhood
            Life|/2/3                              ; same number of states
            Life|B03/S238                          ; cannot have B0
            Life|Bosco                             ; only with another
            Bosco|Waffle                           ; same range and neighbourhood
            """)
    void refusesWithTheCause(String text, String cause) {
        assertThatThrownBy(() -> RuleParser.parse(text))
                .isInstanceOf(RuleException.class)
                .hasMessageContaining("'" + text + "'")
                .hasMessageContaining(cause);
    }

    @Test
    void aRuleMayHaveTwoThousandCharacters() {
        String weighted = "R21,C0,S1,B1,NW" + "1".repeat(43 * 43);
        assertThat(RuleParser.parse(weighted)).hasToString(weighted);
        assertThatThrownBy(() -> RuleParser.parse("R22,C0,S1,B1,NW" + "1".repeat(45 * 45)))
                .hasMessageContaining("longer than 2000");
        assertThatThrownBy(() -> RuleParser.parse("r25b" + "a".repeat(650) + "s" + "a".repeat(650)))
                .hasMessageContaining("longer than 2000");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            1,3,3,3,4                              ; B3/S23
            R1,C0,S2-3,B3,NW111101111              ; B3/S23
            R1,C0,S4,6,B6,NW111101111,02           ; B3/S23
            R1,C4,S3-5,B2,NH                       ; 345/2/4H
            R1,C0,S2,B0,3,NN                       ; B03/S2V
            R1,C0,S2-3,B3|R1,C0,S2-3,B3,6          ; B3/S23|B36/S23
            """)
    void aRuleOfRangeOneIsTheSameCircuitInEitherNotation(String higherRange, String lifeLike) {
        assertThat(transition(higherRange)).isEqualTo(transition(lifeLike));
        assertThat(RuleFamily.of(RuleParser.parse(higherRange))).isEqualTo(RuleFamily.HIGHER_RANGE);
    }

    @Test
    void aRuleThatIsGivenAGridEqualsOneThatNamesIt() {
        RuleSpec given = RuleParser.fitToGrid(RuleParser.parse("R1,C2,S3,B4,NL").on(Topology.torus(3, 10)));
        assertThat(given).hasToString("R1,C0,S3,B4,NL:T4,10");
        assertThat(((RangeCount) given.transition()).weights())
                .isEqualTo(((RangeCount) transition(given.toString())).weights())
                .isEqualTo(
                        ((RangeCount) transition("R1,C2,S3,B4,NL")).onOddCells().weights());
    }

    /** Each class is given by the gaps between its live neighbours, going round the hexagon. */
    @ParameterizedTest
    @CsvSource({"2o, 15", "2m, 24", "2p, 33", "3o, 114", "3m, 123", "3p, 222", "4o, 1113", "4m, 1122", "4p, 1212"})
    void aHexagonalLetterNamesItsArrangementsInEveryTurnAndReflection(String name, String gaps) {
        int[] dx = {0, 1, 1, 0, -1, -1};
        int[] dy = {-1, 0, 1, 1, 0, -1};
        NeighbourhoodTable table =
                ((CircuitTransition) transition("B" + name + "/SH")).tables().getFirst();
        String mirrored = new StringBuilder(gaps).reverse().toString();
        for (int ring = 1; ring < 64; ring++) {
            var found = new StringBuilder();
            int cells = 0;
            for (int place = 0; place < 6; place++) {
                if ((ring >> place & 1) != 0) {
                    cells |= NeighbourhoodTable.bit(dx[place], dy[place]);
                    found.append(Integer.numberOfTrailingZeros((ring | ring << 6) >> (place + 1)) + 1);
                }
            }
            boolean inClass = found.length() == gaps.length()
                    && ((gaps + gaps).contains(found) || (mirrored + mirrored).contains(found));
            assertThat(table.lives(cells)).as("gaps %s", found).isEqualTo(inClass);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"B2o/S2m34H", "2m34/2o/5H:T9,9", "B3o/S234-o6HHistory", "B02p/S3m6HSuper", "B02p/S3mH:P4,4"})
    void anIsotropicHexagonalRuleIsSpeltAsAMapForGollyAndReadsBack(String rule) {
        String map = RuleParser.spellingForGolly(RuleParser.parse(rule));
        assertThat(map).matches("MAP[A-Za-z0-9+/]{22}(/5|History|Super)?(:.*)?");
        assertThat(RuleParser.parse(map)).hasToString(rule);
        assertThat(transition(map)).isEqualTo(transition(rule));
    }

    @ParameterizedTest
    @EnumSource(names = {"TOTALISTIC", "HENSEL", "MAP", "HEXAGONAL", "WOLFRAM"})
    void aTableIsSpeltSoThatItReadsBack(RandomRules.Family family) {
        var random = new SplittableRandom(8);
        for (int i = 0; i < 20; i++) {
            RuleSpec rule = RuleParser.parse(RandomRules.of(family, random));
            String spelling = RuleParser.spelling(
                    ((CircuitTransition) rule.transition()).tables().getFirst());
            assertThat(transition(spelling)).isEqualTo(rule.transition());
            if (List.of(RandomRules.Family.TOTALISTIC, RandomRules.Family.HENSEL)
                    .contains(family)) {
                assertThat(spelling).isEqualTo(rule.name());
            }
        }
    }

    /** The counts are of the square's eight turns and reflections that leave the rule as it is. */
    @ParameterizedTest
    @CsvSource({
        "LifeSuper, 8",
        "B2/S34HSuper, 4",
        "B/SHInvestigator, 4",
        "W30Super, 1",
        "W90Investigator, 2",
        "JvN29, 1"
    })
    void aDiagramHasTheSymmetriesOfItsRule(String rule, int count) {
        Transition diagram = transition(rule);
        List<Symmetry> claimed = Symmetry.ALL.stream().filter(diagram::has).toList();
        assertThat(claimed).hasSize(count);
        var random = new SplittableRandom(4);
        for (int i = 0; i < 2000; i++) {
            int[][] cells = IntStream.range(0, 3)
                    .mapToObj(_ -> random.ints(3, 0, diagram.states()).toArray())
                    .toArray(int[][]::new);
            Symmetry symmetry = claimed.get(i % count);
            int[][] turned = new int[3][3];
            for (int cell = 0; cell < 9; cell++) {
                Offset to = new Offset(cell % 3 - 1, cell / 3 - 1).after(symmetry);
                turned[1 + to.dy()][1 + to.dx()] = cells[cell / 3][cell % 3];
            }
            assertThat(diagram.next(0, turned, 1, 1)).isEqualTo(diagram.next(0, cells, 1, 1));
        }
    }
}
