package dev.lockstep.life.rule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.life.RuleException;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Damages rules of every notation. Each result must be refused clearly, or be a rule whose spellings read back as itself. */
class RuleFuzzTest {
    private static final int ROUNDS = 4 * Integer.getInteger("lockstep.fuzz.rounds", 1500);

    private static final List<String> RULES = List.of(
            "R5,C0,M1,S34..58,B34..45,NM",
            "R2,C3,M1,S0..4,B3..9,NN:T3,40",
            "R2,C0,M0,S2..24,B0..9,NM",
            "R3,C2,S0,7-12,27,B8,12,20-27,N2",
            "R1,C2,S1,B0,1,10-12,NL:K10*+1,12",
            "R2,C2,S4,6-9,B6-8,N@03ddefL",
            "R1,C4,S6-11,B4,NW1119011f1,1201H:P0,1",
            "R1,C2,M1,S1..2,B6..9,NW0810080a850a081008",
            "R2,C2,S24-31,B24-28,NG|R2,C2,S2,B3,NG",
            "2,7,8,5,9",
            "g4r2b7t8s5t9",
            "r2b0000c0s0001e0z",
            "Bosco's Rule",
            "B2o/S2m34H",
            "2-m34/2o/4H:S9",
            "B02p/S3m6HHistory",
            "MAPFgFoF2gXgH5oF4B+gH4A6A",
            "B13/S012345678|B/S15",
            "/2/3|4/3-a/3",
            "B2/S1VSuper",
            "LifeInvestigator",
            "W110",
            "JvN29:C5");

    private static final String ALPHABET = "RCMSBNWLHGrbstzgomp@#*+|,,..--/:TPK00112233456789afx İß\n\u0000";

    @Test
    void damagedTextGivesARuleThatReadsBackOrARefusal() {
        var random = new SplittableRandom(Long.getLong("lockstep.fuzz.seed", 1));
        int accepted = 0;
        for (int round = 0; round < ROUNDS; round++) {
            String text = damaged(random);
            RuleSpec rule;
            try {
                rule = RuleParser.parse(text);
            } catch (RuleException refused) {
                assertThat(refused.getMessage()).as(text).matches("rule '\\P{Cc}*': \\P{Cc}+");
                continue;
            }
            accepted++;
            String forGolly = RuleParser.spellingForGolly(rule);
            RuleSpec again = RuleParser.parse(random.nextBoolean() ? forGolly : rule.toString());
            assertThat(again).as(text).hasToString(rule.toString());
            assertThat(meaning(again.transition())).as(text).isEqualTo(meaning(rule.transition()));
        }
        assertThat(accepted).isBetween(ROUNDS / 20, ROUNDS / 2);
    }

    private static String damaged(SplittableRandom random) {
        var text = new StringBuilder(RULES.get(random.nextInt(RULES.size())));
        for (int edits = random.nextInt(1, 3); edits > 0; edits--) {
            int at = random.nextInt(text.length() + 1);
            String other = RULES.get(random.nextInt(RULES.size()));
            String insert = switch (random.nextInt(8)) {
                case 0 -> "";
                case 1 -> other.substring(random.nextInt(other.length()));
                case 2, 3, 4 -> Integer.toString(random.nextInt(10));
                default -> String.valueOf(ALPHABET.charAt(random.nextInt(ALPHABET.length())));
            };
            text.replace(at, at + random.nextInt(insert.length() > 1 ? 40 : 2), insert);
        }
        return text.toString();
    }

    /** A value that is equal for transitions that do the same. */
    private static Object meaning(Transition transition) {
        if (!(transition instanceof RangeCount count)) {
            return transition;
        }
        return List.of(
                count.weights(),
                count.dependsOnParity(),
                IntStream.range(0, count.states()).mapToObj(count::stateWeight).toList(),
                IntStream.range(0, count.phases()).mapToObj(count::outcomes).toList());
    }
}
