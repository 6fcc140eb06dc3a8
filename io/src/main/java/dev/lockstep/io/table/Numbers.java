package dev.lockstep.io.table;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads the numbers of one table: {@code 1234.5}, {@code 1.234,5}, {@code 1 234,5}, {@code 1'234.5}, {@code 1.2e3},
 * {@code 5%}. Text comes without spaces around it.
 *
 * <p>A number's value depends only on its own text and the table's separator. In {@code 1.250} and {@code 1,250} the
 * mark could be decimal or could group thousands. It is read as decimal, except that a comma groups thousands in a
 * table whose cells are separated by commas. The table's other numbers never change such a value, but can make it
 * ambiguous. It is refused if another number uses the other decimal mark, or if the mark is {@linkplain #isInDoubt in
 * doubt}.
 */
public final class Numbers {
    private static final int MAX_QUOTED = 40;

    /** Longer numbers are rare, and {@link NumberReadings} has a limit for them. */
    private static final int MAX_PLAIN_LENGTH = 40;

    private final char separator;
    private final ThousandsGrouping grouping;

    /** The first line with a number that needs a decimal point, or a decimal comma; 0 while there is none. */
    private long pointLine;

    private long commaLine;

    /** The first number that was read with a decimal point, or a decimal comma, and could have meant the other. */
    private @Nullable String readWithPoint;

    private @Nullable String readWithComma;

    Numbers(char separator, ThousandsGrouping grouping) {
        this.separator = separator;
        this.grouping = grouping;
    }

    /**
     * Reads numbers outside a table, such as typed ones. {@code 1.000} is then 1, and {@code 1,000} is refused as
     * ambiguous.
     */
    public static Numbers standalone() {
        return new Numbers(',', ThousandsGrouping.RARE);
    }

    /** Splits a cell that holds a list at each {@code |}, and trims the items. */
    public static List<String> items(String cell) {
        List<String> items = new ArrayList<>();
        for (String item : cell.split("\\|", -1)) {
            items.add(CsvRecords.trim(item));
        }
        return items;
    }

    /** Puts a cell's text in quotes for a message, and shortens it if it is long. */
    public static String quote(String cell) {
        return "'" + (cell.length() > MAX_QUOTED ? cell.substring(0, MAX_QUOTED) + "..." : cell) + "'";
    }

    /**
     * Reads a number as the nearest double, which is always finite.
     *
     * @throws NumberFormatException with a message for the user
     */
    public double parse(String text) {
        String number = inJavaNotation(text);
        // BigDecimal is quicker than Double.parseDouble and rounds alike, but it has no negative zero.
        double value = Math.copySign(new BigDecimal(number).doubleValue(), number.charAt(0) == '-' ? -1.0 : 1.0);
        if (Double.isInfinite(value)) {
            throw new NumberFormatException(quote(text) + " is too large");
        }
        return value;
    }

    /** Like {@link #parse}, but returns the nearest float. */
    public float parseFloat(String text) {
        double wide = parse(text);
        // Rounding the double again gives the wrong float only if it lies halfway between two, or among the subnormals.
        boolean halfway = (Double.doubleToRawLongBits(wide) & ((1 << 29) - 1)) == 1 << 28;
        boolean subnormal = wide != 0 && Math.abs(wide) < Float.MIN_NORMAL;
        float value = halfway || subnormal ? Float.parseFloat(inJavaNotation(text)) : (float) wide;
        if (Float.isInfinite(value)) {
            throw new NumberFormatException(quote(text) + " is too large for a 32-bit float");
        }
        return value;
    }

    /** Whether a text is a different number under each decimal mark. */
    public static boolean needsMark(String text) {
        NumberReadings readings = NumberReadings.of(text);
        return readings.withPoint() != null
                && readings.withComma() != null
                && !readings.withPoint().equals(readings.withComma());
    }

    /**
     * Records which decimal mark a cell uses. If that makes an earlier number ambiguous, it returns the earlier number.
     */
    Optional<String> observe(String cell, long line) {
        int point = cell.indexOf('.');
        int comma = cell.indexOf(',');
        boolean nothingNew = comma < 0
                ? point < 0 || (pointLine > 0 && cell.indexOf('.', point + 1) < 0)
                : point < 0 && commaLine > 0 && cell.indexOf(',', comma + 1) < 0;
        if (nothingNew || (pointLine > 0 && commaLine > 0)) {
            return Optional.empty();
        }
        for (String item : items(cell)) {
            NumberReadings readings = NumberReadings.of(item);
            if (pointLine == 0 && readings.withPoint() != null && readings.withComma() == null) {
                pointLine = line;
            } else if (commaLine == 0 && readings.withComma() != null && readings.withPoint() == null) {
                commaLine = line;
            }
        }
        return Optional.ofNullable(commaLine > 0 ? readWithPoint : null)
                .or(() -> Optional.ofNullable(pointLine > 0 ? readWithComma : null));
    }

    /**
     * Whether a number is written as programs write it, with a sign, digits, one decimal mark and a short exponent, and has
     * only one meaning. Such a number needs none of the regular expressions of {@link NumberReadings}, which are slow.
     */
    private static boolean isPlain(String text) {
        int first = text.startsWith("-") ? 1 : 0;
        int mark = endOfDigits(text, first);
        boolean hasMark = text.startsWith(".", mark) || text.startsWith(",", mark);
        int end = hasMark ? endOfDigits(text, mark + 1) : mark;
        if (mark == first || text.length() > MAX_PLAIN_LENGTH) {
            return false;
        }
        if (end == text.length()) {
            boolean mayGroupThousands = end - mark == 4 && mark - first <= 3 && text.charAt(first) != '0';
            return !mayGroupThousands;
        }
        int exponent = end + (text.startsWith("-", end + 1) || text.startsWith("+", end + 1) ? 2 : 1);
        int digits = text.length() - exponent;
        return (text.charAt(end) == 'e' || text.charAt(end) == 'E')
                && digits >= 1
                && digits <= 3
                && endOfDigits(text, exponent) == text.length();
    }

    private static int endOfDigits(String text, int from) {
        int end = from;
        while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
            end++;
        }
        return end;
    }

    /** Rewrites a number so that the JDK can parse it, or throws if it is malformed or ambiguous. */
    private String inJavaNotation(String text) {
        if (isPlain(text)) {
            return text.replace(',', '.');
        }
        NumberReadings readings = NumberReadings.of(text);
        String withPoint = readings.withPoint();
        String withComma = readings.withComma();
        if (!readings.isNumber()) {
            throw new NumberFormatException(text.isEmpty() ? "a number is missing" : quote(text) + " is not a number");
        }
        if (withPoint == null || withComma == null || withPoint.equals(withComma)) {
            return Objects.requireNonNull(withPoint == null ? withComma : withPoint);
        }
        boolean hasPoint = text.indexOf('.') >= 0;
        if (!hasPoint && separator == ',' && grouping == ThousandsGrouping.RARE) {
            throw ambiguous(text, "");
        }
        boolean decimalPoint = hasPoint || separator == ',';
        long against = decimalPoint ? commaLine : pointLine;
        if (against > 0) {
            throw ambiguous(text, ", as line " + against + " has a decimal " + (decimalPoint ? "comma" : "point"));
        }
        // Most tab-separated files use decimal points, so a point is accepted once another number has confirmed it.
        if (isInDoubt(decimalPoint) && !(separator == '\t' && decimalPoint && pointLine > 0)) {
            throw ambiguous(text, "");
        }
        if (decimalPoint) {
            readWithPoint = Objects.requireNonNullElse(readWithPoint, text);
            return withPoint;
        }
        readWithComma = Objects.requireNonNullElse(readWithComma, text);
        return withComma;
    }

    /**
     * Whether a decimal point, or a decimal comma, could just as well group thousands in this table. Spreadsheets
     * separate cells with commas where the decimal mark is a point, and with semicolons where it is a comma. Tabs give
     * no such clue.
     */
    private boolean isInDoubt(boolean decimalPoint) {
        return grouping == ThousandsGrouping.COMMON && separator != (decimalPoint ? ',' : ';');
    }

    private static NumberFormatException ambiguous(String text, String reason) {
        return new NumberFormatException(quote(text) + " is ambiguous" + reason + ": write "
                + text.replaceFirst("[.,]", "") + " if the mark groups thousands, or "
                + text.replaceFirst("(?<=[.,][0-9]{3})", "0") + " if it is decimal");
    }
}
