package dev.lockstep.life.rule;

import dev.lockstep.life.RuleException;
import dev.lockstep.life.rule.Topology.Kind;
import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses the grid that follows a rule's colon, such as {@code T100,80}. */
final class TopologyParser {
    private static final String SIDE = "([0-9]+)(\\*?)([+-][0-9]+)?";
    private static final Pattern SUFFIX = Pattern.compile("([ptkcs])" + SIDE + "(?:[,x]" + SIDE + ")?");

    private record Side(int length, boolean twisted, int shift) {}

    private TopologyParser() {}

    /** Parses a suffix that is in lower case and has no colon. */
    static Topology parse(String suffix) {
        Matcher parts = SUFFIX.matcher(suffix);
        if (!parts.matches()) {
            throw new RuleException("a grid is written like :T100,80, with P (plane), T (torus), K (Klein bottle),"
                    + " C (cross-surface) or S (sphere)");
        }
        char letter = suffix.charAt(0);
        Side x = side(parts.group(2), parts.group(3), parts.group(4));
        Side y = parts.group(5) == null
                ? new Side(x.length, false, 0)
                : side(parts.group(5), parts.group(6), parts.group(7));
        boolean shifted = x.shift != 0 || y.shift != 0;
        boolean endless = x.length == 0 || y.length == 0;
        refuseIf((x.twisted || y.twisted) && letter != 'k', "only a Klein bottle (:K) marks a twisted edge with *");
        refuseIf(shifted && letter != 't' && letter != 'k', "only a torus or a Klein bottle can have a shift");
        refuseIf(x.shift != 0 && y.shift != 0, "a grid can be shifted along one side only");
        refuseIf(shifted && endless, "a grid with an endless side cannot have a shift");
        refuseIf(endless && letter != 'p' && letter != 't', "only a plane or a torus can have an endless side (0)");
        if (x.length == 0 && y.length == 0) {
            return Topology.UNBOUNDED;
        }
        return switch (letter) {
            case 'p' -> new Topology(Kind.PLANE, x.length, y.length, 0, 0);
            case 't' -> new Topology(Kind.TORUS, x.length, y.length, torusShift(x), torusShift(y));
            case 'c' -> new Topology(Kind.CROSS_SURFACE, x.length, y.length, 0, 0);
            case 'k' -> klein(x, y);
            default -> {
                refuseIf(x.length != y.length, "a sphere must be as high as it is wide");
                yield new Topology(Kind.SPHERE, x.length, y.length, 0, 0);
            }
        };
    }

    private static Topology klein(Side x, Side y) {
        refuseIf(x.twisted && y.twisted, "a Klein bottle has one twisted side; with two it is a cross-surface (:C)");
        refuseIf((x.twisted ? y : x).shift != 0, "a Klein bottle can be shifted only along its twisted side (*)");
        return x.twisted
                ? new Topology(Kind.KLEIN_X, x.length, y.length, kleinShift(x), 0)
                : new Topology(Kind.KLEIN_Y, x.length, y.length, 0, kleinShift(y));
    }

    private static int torusShift(Side side) {
        return side.shift == 0 ? 0 : side.shift % side.length;
    }

    /** Golly makes any shift of a twisted side +1, and drops it if the side is odd. */
    private static int kleinShift(Side side) {
        return torusShift(side) != 0 && side.length % 2 == 0 ? 1 : 0;
    }

    private static Side side(String length, String twist, @Nullable String shift) {
        return new Side(number(length), !twist.isEmpty(), shift == null ? 0 : number(shift));
    }

    private static int number(String digits) {
        var value = new BigInteger(digits);
        refuseIf(
                value.abs().compareTo(BigInteger.valueOf(Topology.MAX_SIDE)) > 0,
                "a grid's side is at most " + Topology.MAX_SIDE + " cells");
        return value.intValue();
    }

    private static void refuseIf(boolean wrong, String reason) {
        if (wrong) {
            throw new RuleException(reason);
        }
    }
}
