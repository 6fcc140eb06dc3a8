package dev.lockstep.io.table;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Reads the numbers of one table: {@code 1234.5}, {@code 1.234,5}, {@code 1 234,5}, {@code 1'234.5}, {@code 1.2e3},
 * {@code 5%}. Most can be read one way only. For {@code 1,000} and {@code 1.000} those others show which mark is the
 * decimal one. Text comes without spaces around it.
 */
public final class Numbers {
    private static final int MAX_QUOTED = 40;

    private final boolean pointByDefault;

    /** The first line with a number that needs a decimal point, or a decimal comma; 0 while there is none. */
    private long pointLine;

    private long commaLine;

    /** Whether a number was read that the other decimal mark would have made a different one. */
    private boolean committed;

    Numbers(boolean pointByDefault) {
        this.pointByDefault = pointByDefault;
    }

    /** For numbers outside a table, such as on a command line: {@code 1.000} is one, and {@code 1,000} is refused. */
    public static Numbers standalone() {
        return new Numbers(true);
    }

    /** The items of a cell that joins several by {@code |}. */
    public static List<String> items(String cell) {
        List<String> items = new ArrayList<>();
        for (String item : cell.split("\\|", -1)) {
            items.add(Records.trim(item));
        }
        return items;
    }

    /** A cell's text in quotes for a message, cut short if it is long. */
    public static String quote(String cell) {
        return "'" + (cell.length() > MAX_QUOTED ? cell.substring(0, MAX_QUOTED) + "..." : cell) + "'";
    }

    /**
     * The nearest double, which is finite.
     *
     * @throws NumberFormatException with a message for the user
     */
    public double parse(String text) {
        double value = PlainNumber.parse(text);
        if (Double.isNaN(value)) {
            value = Double.parseDouble(reading(text));
        }
        if (Double.isInfinite(value)) {
            throw new NumberFormatException(quote(text) + " is too large");
        }
        return value;
    }

    /** As {@link #parse}, for the nearest float. */
    public float parseFloat(String text) {
        double wide = parse(text);
        // Rounding a second time can go wrong only from halfway between two floats.
        boolean halfway = (Double.doubleToRawLongBits(wide) & ((1 << 29) - 1)) == 1 << 28;
        boolean subnormal = wide != 0 && Math.abs(wide) < Float.MIN_NORMAL;
        float value = halfway || subnormal ? Float.parseFloat(reading(text)) : (float) wide;
        if (Float.isInfinite(value)) {
            throw new NumberFormatException(quote(text) + " is too large for a 32-bit float");
        }
        return value;
    }

    /** Whether a text is a different number under each decimal mark. */
    public static boolean needsMark(String text) {
        Numeral numeral = Numeral.of(text);
        return numeral.withPoint() != null
                && numeral.withComma() != null
                && !numeral.withPoint().equals(numeral.withComma());
    }

    /** Learns from a cell of a numeric column. Returns false if it overturns the reading of an earlier number. */
    boolean observe(String cell, long line) {
        int point = cell.indexOf('.');
        int comma = cell.indexOf(',');
        boolean nothingNew = comma < 0
                ? point < 0 || (pointLine > 0 && cell.indexOf('.', point + 1) < 0)
                : point < 0 && commaLine > 0 && cell.indexOf(',', comma + 1) < 0;
        if (nothingNew || (pointLine > 0 && commaLine > 0)) {
            return true;
        }
        int before = shownMark();
        for (String item : items(cell)) {
            Numeral numeral = Numeral.of(item);
            if (pointLine == 0 && numeral.withPoint() != null && numeral.withComma() == null) {
                pointLine = line;
            } else if (commaLine == 0 && numeral.withComma() != null && numeral.withPoint() == null) {
                commaLine = line;
            }
        }
        int after = shownMark();
        return !committed || after == before || (before == 0 && after == '.');
    }

    /** The decimal mark that the table has shown, or 0 if it has shown neither or both. */
    private int shownMark() {
        return (pointLine > 0) == (commaLine > 0) ? 0 : pointLine > 0 ? '.' : ',';
    }

    private String reading(String text) {
        Numeral numeral = Numeral.of(text);
        String withPoint = numeral.withPoint();
        String withComma = numeral.withComma();
        if (!numeral.isNumber()) {
            throw new NumberFormatException(text.isEmpty() ? "a number is missing" : quote(text) + " is not a number");
        }
        if (withPoint == null || withComma == null || withPoint.equals(withComma)) {
            return Objects.requireNonNull(withPoint == null ? withComma : withPoint);
        }
        int mark = shownMark();
        if (mark == 0 && !(pointByDefault && text.indexOf('.') >= 0)) {
            throw ambiguous(text);
        }
        committed = true;
        return mark == ',' ? withComma : withPoint;
    }

    private NumberFormatException ambiguous(String text) {
        String conflict = pointLine == 0
                ? ""
                : ", as line " + pointLine + " has a decimal point and line " + commaLine + " a decimal comma";
        return new NumberFormatException(quote(text) + " is ambiguous" + conflict + ": write "
                + text.replaceFirst("[.,]", "") + " if the mark groups thousands, or "
                + text.replaceFirst("(?<=[.,][0-9]{3})", "0") + " if it is decimal");
    }
}
