package dev.lockstep.life.census.file;

import dev.lockstep.life.rule.CircuitTransition;
import dev.lockstep.life.rule.RangeCount;
import dev.lockstep.life.rule.RuleFamily;
import dev.lockstep.life.rule.RuleParser;
import dev.lockstep.life.rule.RuleSpec;
import dev.lockstep.life.rule.Weights;
import java.math.BigInteger;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Spells a rule as Catagolue does, such as {@code b3s23}, {@code g4b2s345} or {@code r5b34t45s34t58}. */
final class CatagolueRuleName {
    private static final Pattern GENERATIONS = Pattern.compile("^([0-8][^/]*|)/([^/]*)/([0-9]+)([HV]?)$");

    private CatagolueRuleName() {}

    /** A rule that Catagolue has no name for keeps its own, in lower case. */
    static String of(RuleSpec rule) {
        if (rule.transition() instanceof RangeCount count && isPlainCount(count)) {
            return (count.states() > 2 ? "g" + count.states() : "") + "r" + count.range() + sums(count);
        }
        String name = rule.name();
        if (RuleFamily.of(rule) == RuleFamily.HIGHER_RANGE || name.startsWith("MAP")) {
            name = rule.transition() instanceof CircuitTransition circuit
                    ? (circuit.states() > 2 ? "g" + circuit.states() : "")
                            + RuleParser.spelling(circuit.tables().getFirst())
                    : name;
        }
        return GENERATIONS
                .matcher(name)
                .replaceFirst("g$3b$2s$1$4")
                .replace("/", "")
                .toLowerCase(Locale.ROOT);
    }

    /** Whether the rule counts the live cells of a square, with or without the middle one. */
    private static boolean isPlainCount(RangeCount rule) {
        int middle = rule.weights().at(0, 0);
        return rule.weights().equals(new Weights(rule.range(), (dx, dy) -> dx == 0 && dy == 0 ? middle : 1))
                && IntStream.range(0, rule.states()).allMatch(state -> rule.stateWeight(state) == (state == 1 ? 1 : 0));
    }

    /** Larger than Life gives two intervals, and counts a live cell itself. Any other rule gives a bit for each count. */
    private static String sums(RangeCount rule) {
        int neighbours = (2 * rule.range() + 1) * (2 * rule.range() + 1) - 1;
        BigInteger birth = BigInteger.ZERO;
        BigInteger survival = BigInteger.ZERO;
        for (int count = 0; count <= neighbours; count++) {
            birth = rule.outcomes(0).birth().test(count) ? birth.setBit(count) : birth;
            survival = rule.outcomes(0).survival().test(count + rule.weights().at(0, 0))
                    ? survival.setBit(count)
                    : survival;
        }
        if (isInterval(birth) && isInterval(survival)) {
            return "b" + interval(birth) + "s" + interval(survival.shiftLeft(1));
        }
        String digits = "%0" + neighbours / 4 + "x";
        return "b" + digits.formatted(birth.shiftRight(1)) + "s" + digits.formatted(survival.shiftRight(1))
                + (survival.testBit(0) ? "z" : "");
    }

    private static boolean isInterval(BigInteger counts) {
        return counts.signum() > 0 && counts.bitLength() - counts.getLowestSetBit() == counts.bitCount();
    }

    private static String interval(BigInteger counts) {
        return counts.getLowestSetBit() + "t" + (counts.bitLength() - 1);
    }
}
