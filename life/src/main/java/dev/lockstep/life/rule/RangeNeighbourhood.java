package dev.lockstep.life.rule;

import dev.lockstep.life.RuleException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The neighbourhood of a higher-range rule, as the text after its N gives it.
 *
 * @param spelling that text, in upper case
 * @param weights those of a rule that does not count the middle cell, for a cell whose x + y is even
 * @param triangular whether the other cells use the weights upside down
 * @param stateWeights the weight of each state
 */
record RangeNeighbourhood(String spelling, Weights weights, boolean triangular, List<Integer> stateWeights) {
    /** A last letter names the grid. H, for hexagons, changes only how Golly draws it. */
    private static final Pattern CUSTOM = Pattern.compile("@(?<cells>[0-9A-F]*)(?<grid>[HL]?)");

    private static final Pattern WEIGHTED =
            Pattern.compile("W(?<cells>[0-9A-F]*)(?:,(?<states>[0-9A-F]*))?(?<grid>[HL]?)");

    private static final int BITS_PER_DIGIT = 4;

    /** Parses text that is in upper case. The range is at most {@link Weights#MAX_RANGE}. */
    static RangeNeighbourhood parse(String text, int range, int states) {
        Matcher custom = CUSTOM.matcher(text);
        if (custom.matches()) {
            return new RangeNeighbourhood(
                    text, custom(custom.group("cells"), range), text.endsWith("L"), onlyStateOne(states));
        }
        Matcher weighted = WEIGHTED.matcher(text);
        if (weighted.matches()) {
            String ofStates = weighted.group("states");
            return new RangeNeighbourhood(
                    text,
                    weighted(weighted.group("cells"), range),
                    text.endsWith("L"),
                    ofStates == null ? onlyStateOne(states) : stateWeights(ofStates, states));
        }
        if (text.startsWith("@") || text.startsWith("W")) {
            throw new RuleException("N" + text.charAt(0) + " takes hexadecimal digits, and then H, L or nothing");
        }
        NeighbourhoodShape shape = NeighbourhoodShape.of(text.length() == 1 ? text.charAt(0) : ' ')
                .orElseThrow(() -> new RuleException("there is no neighbourhood 'N" + text
                        + "': N takes one of M N C 2 B D + X * # H A 3 L G, or @ or W with digits"));
        if (range > shape.maxRange()) {
            throw new RuleException("the range of N" + text + " is from 1 to " + shape.maxRange() + ", not " + range);
        }
        return new RangeNeighbourhood(
                text,
                new Weights(shape.reach(range), (dx, dy) -> shape.weight(range, dx, dy)),
                shape == NeighbourhoodShape.TRIANGULAR,
                onlyStateOne(states));
    }

    /** Reads one bit for each cell but the middle one, row by row. */
    private static Weights custom(String digits, int range) {
        int side = 2 * range + 1;
        int middle = side * side / 2;
        int needed = 2 * middle / BITS_PER_DIGIT;
        if (digits.length() != needed) {
            throw new RuleException(
                    "N@ needs " + needed + " hexadecimal digits at range " + range + ", not " + digits.length());
        }
        return new Weights(range, (dx, dy) -> {
            int cell = middle + dy * side + dx;
            if (cell == middle) {
                return 0;
            }
            int bit = cell < middle ? cell : cell - 1;
            int digit = HexFormat.fromHexDigit(digits.charAt(bit / BITS_PER_DIGIT));
            return (digit >> (BITS_PER_DIGIT - 1 - bit % BITS_PER_DIGIT)) & 1;
        });
    }

    /** Reads one or two digits for each cell, row by row. The highest bit of a weight is its sign. */
    private static Weights weighted(String digits, int range) {
        int side = 2 * range + 1;
        int cells = side * side;
        if (digits.length() != cells && digits.length() != 2 * cells) {
            throw new RuleException("NW needs " + cells + " or " + 2 * cells + " hexadecimal digits at range " + range
                    + ", not " + digits.length());
        }
        int width = digits.length() / cells;
        int sign = 1 << (width * BITS_PER_DIGIT - 1);
        return new Weights(range, (dx, dy) -> {
            int start = (cells / 2 + dy * side + dx) * width;
            int value = HexFormat.fromHexDigits(digits, start, start + width);
            return value < sign ? value : sign - value;
        });
    }

    private static List<Integer> stateWeights(String digits, int states) {
        if (digits.length() != states) {
            throw new RuleException("it has " + states + " states, but weights for " + digits.length());
        }
        return digits.chars().map(HexFormat::fromHexDigit).boxed().toList();
    }

    private static List<Integer> onlyStateOne(int states) {
        return Arrays.stream(RangeCount.onlyStateOne(states)).boxed().toList();
    }

    /** Whether the text gives the middle cell's weight, so that the rule's M changes nothing. */
    boolean givesMiddleWeight() {
        return spelling.startsWith("W");
    }

    /** The largest sum of a rule that does not count the middle cell. Golly ignores negative weights here. */
    int maxSum() {
        return weights.positiveTotal() * stateWeights.stream().reduce(0, Math::max);
    }
}
