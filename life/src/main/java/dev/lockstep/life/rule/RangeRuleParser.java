package dev.lockstep.life.rule;

import dev.lockstep.life.RuleException;
import dev.lockstep.life.rule.RangeCount.Outcomes;
import java.math.BigInteger;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Parses the notations of higher-range rules. As in Golly, a rule is spelt in HROT notation if it was given as lists of sums,
 * and otherwise in MCell's notation for Larger than Life.
 */
final class RangeRuleParser {
    /** Matches {@code R5,C0,M1,S34..58,B34..45,NM}. */
    private static final Pattern MCELL = Pattern.compile("R(?<range>[0-9]+),C(?<states>[0-9]+),M(?<middle>[0-9]+),"
            + "S(?<minS>[0-9]+)\\.\\.(?<maxS>[0-9]+),B(?<minB>[0-9]+)\\.\\.(?<maxB>[0-9]+)(?:,N(?<shape>.*))?");

    /** Matches Evans's {@code 5,34,45,34,58}. */
    private static final Pattern EVANS =
            Pattern.compile("(?<range>[0-9]+),(?<minB>[0-9]+),(?<maxB>[0-9]+),(?<minS>[0-9]+),(?<maxS>[0-9]+)");

    private static final String CATAGOLUE_START = "(?:G(?<states>[0-9]+))?R(?<range>[0-9]+)";

    /** Matches Catagolue's {@code r5b34t45s34t58}. */
    private static final Pattern CATAGOLUE =
            Pattern.compile(CATAGOLUE_START + "B(?<minB>[0-9]+)T(?<maxB>[0-9]+)S(?<minS>[0-9]+)T(?<maxS>[0-9]+)");

    /** Matches {@code R3,C2,S0,7-12,27,B8,12,20-27,N2}. */
    private static final Pattern HROT = Pattern.compile(
            "R(?<range>[0-9]+),C(?<states>[0-9]+),S(?<survival>[-0-9,]*),B(?<birth>[-0-9,]*)(?:,N(?<shape>.*))?");

    /** Matches Catagolue's {@code r2b0000c0s0001e0z}. Bit 0 of each number is a sum of 1, and the z is survival on 0. */
    private static final Pattern CATAGOLUE_BITS =
            Pattern.compile(CATAGOLUE_START + "B(?<birth>[0-9A-F]+)S(?<survival>[0-9A-F]+)(?<zero>Z?)");

    /** Matches what can only be meant as one of these notations. */
    private static final Pattern ATTEMPT = Pattern.compile("R[0-9]+,.*|[0-9]+,[0-9]+,.*|(G[0-9]+)?R[0-9]+B[0-9A-F].*");

    private static final Pattern INTERVAL = Pattern.compile("([0-9]+)(?:-([0-9]+))?");

    private RangeRuleParser() {}

    /** Parses a rule that has no spaces and no grid. The result is empty if the text is in no higher-range notation. */
    static Optional<RangeRule> parse(String text) {
        String rule = text.toUpperCase(Locale.ROOT);
        if (!ATTEMPT.matcher(rule).matches() || UnsupportedFamilies.of(text).isPresent()) {
            return Optional.empty();
        }
        for (Pattern notation : List.of(MCELL, EVANS, CATAGOLUE)) {
            Matcher parts = notation.matcher(rule);
            if (parts.matches()) {
                return Optional.of(intervals(parts));
            }
        }
        Matcher lists = HROT.matcher(rule);
        if (lists.matches()) {
            return Optional.of(lists(lists));
        }
        Matcher bits = CATAGOLUE_BITS.matcher(rule);
        if (bits.matches()) {
            return Optional.of(bits(bits));
        }
        throw new RuleException("a higher-range rule is written like R5,C0,M1,S34..58,B34..45,NM, "
                + "R3,C2,S0,7-12,B8,20-27,N2, 5,34,45,34,58 or r5b34t45s34t58");
    }

    private static RangeRule intervals(Matcher parts) {
        RangeNeighbourhood neighbourhood = neighbourhood(parts);
        int middle = number(optional(parts, "middle", "1"), 0, 1, "M");
        int max = neighbourhood.maxSum() + middle;
        BitSet birth = interval(parts.group("minB"), parts.group("maxB"), max, "birth");
        BitSet survival = interval(parts.group("minS"), parts.group("maxS"), max, "survival");
        if (middle == 1 && survival.get(0)) {
            // A live cell counts itself, so S0 means nothing. Golly 3 allows it, but Golly 5 does not, so it is left
            // out.
            if (neighbourhood.givesMiddleWeight()) {
                throw new RuleException("with M1, survival counts start at 1");
            }
            survival.clear(0);
            if (survival.isEmpty()) {
                birth.clear(max);
                return hrot(parts, neighbourhood, birth, survival);
            }
        }
        String name = start(parts, neighbourhood) + ",M" + middle + ",S" + dotted(survival) + ",B" + dotted(birth)
                + ",N" + neighbourhood.spelling();
        return new RangeRule(
                name, neighbourhood, middle == 1, List.of(new Outcomes(new Sums(birth), new Sums(survival))));
    }

    private static String dotted(BitSet interval) {
        return interval.nextSetBit(0) + ".." + (interval.length() - 1);
    }

    private static RangeRule lists(Matcher parts) {
        RangeNeighbourhood neighbourhood = neighbourhood(parts);
        int max = neighbourhood.maxSum();
        BitSet survival = list(parts.group("survival"), max, "survival");
        return hrot(parts, neighbourhood, list(parts.group("birth"), max, "birth"), survival);
    }

    private static RangeRule bits(Matcher parts) {
        RangeNeighbourhood neighbourhood = neighbourhood(parts);
        BitSet survival = hexadecimal(parts.group("survival"), range(parts), "survival");
        survival.set(0, !parts.group("zero").isEmpty());
        return hrot(parts, neighbourhood, hexadecimal(parts.group("birth"), range(parts), "birth"), survival);
    }

    private static RangeRule hrot(Matcher parts, RangeNeighbourhood neighbourhood, BitSet birth, BitSet survival) {
        var outcomes = new Outcomes(new Sums(birth), new Sums(survival));
        String shape = neighbourhood.spelling().equals("M") ? "" : ",N" + neighbourhood.spelling();
        String name = start(parts, neighbourhood) + ",S" + outcomes.survival() + ",B" + outcomes.birth() + shape;
        return new RangeRule(name, neighbourhood, false, List.of(outcomes));
    }

    /** Spells the range and the states. Golly writes two states as C0. */
    private static String start(Matcher parts, RangeNeighbourhood neighbourhood) {
        int states = neighbourhood.stateWeights().size();
        return "R" + range(parts) + ",C" + (states == 2 ? 0 : states);
    }

    private static int range(Matcher parts) {
        return number(parts.group("range"), 1, Weights.MAX_RANGE, "the range");
    }

    private static RangeNeighbourhood neighbourhood(Matcher parts) {
        int states = number(optional(parts, "states", "2"), 0, Transition.MAX_STATES, "the number of states");
        return RangeNeighbourhood.parse(optional(parts, "shape", "M"), range(parts), Math.max(2, states));
    }

    private static BitSet list(String text, int max, String what) {
        var sums = new BitSet();
        // Golly allows a comma at the end.
        String items = text.endsWith(",") ? text.substring(0, text.length() - 1) : text;
        for (String item : items.isEmpty() ? new String[0] : items.split(",", -1)) {
            Matcher ends = INTERVAL.matcher(item);
            if (!ends.matches()) {
                throw new RuleException("'" + item + "' is not a " + what + " count like 7 or 7-12");
            }
            sums.or(interval(ends.group(1), ends.group(2), max, what));
        }
        return sums;
    }

    private static BitSet interval(String from, @Nullable String to, int max, String what) {
        String count = "with this neighbourhood, a " + what + " count";
        int first = number(from, 0, max, count);
        int last = to == null ? first : number(to, 0, max, count);
        if (first > last) {
            throw new RuleException("the " + what + " counts from " + first + " to " + last + " run backwards");
        }
        var sums = new BitSet();
        sums.set(first, last + 1);
        return sums;
    }

    private static BitSet hexadecimal(String digits, int range, String what) {
        int needed = range * (range + 1);
        if (digits.length() != needed) {
            throw new RuleException("the " + what + " counts need " + needed + " hexadecimal digits at range " + range
                    + ", not " + digits.length());
        }
        var bits = new BigInteger(digits, 16);
        var sums = new BitSet();
        for (int bit = 0; bit < bits.bitLength(); bit++) {
            sums.set(bit + 1, bits.testBit(bit));
        }
        return sums;
    }

    private static int number(String digits, int min, int max, String what) {
        var value = new BigInteger(digits);
        if (value.bitLength() >= Integer.SIZE || value.intValue() < min || value.intValue() > max) {
            throw new RuleException(what + " is from " + min + " to " + max + ", not " + digits);
        }
        return value.intValue();
    }

    /** A part that the notation may lack or leave out. */
    private static String optional(Matcher parts, String group, String otherwise) {
        String part = parts.namedGroups().containsKey(group) ? parts.group(group) : null;
        return part == null ? otherwise : part;
    }
}
