package dev.lockstep.io.table;

/** The fast way through the numbers that programs write: a sign, digits, one decimal mark and an exponent. */
final class PlainNumber {
    private static final int EXACT_DIGITS = 15;
    private static final int MAX_LENGTH = 40;

    /** The powers of ten that a double holds exactly. */
    private static final double[] POWERS = {
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
        1e20, 1e21, 1e22
    };

    private PlainNumber() {}

    /** The nearest double, or NaN if the text is not such a number, or if its mark could also group thousands. */
    static double parse(String text) {
        int length = text.length();
        if (length == 0 || length > MAX_LENGTH) {
            return Double.NaN;
        }
        int first = text.charAt(0) == '-' ? 1 : 0;
        int mark = -1;
        long digits = 0;
        int end = first;
        for (; end < length; end++) {
            char next = text.charAt(end);
            if (next >= '0' && next <= '9') {
                digits = 10 * digits + (next - '0');
            } else if ((next == '.' || next == ',') && mark < 0) {
                mark = end;
            } else {
                break;
            }
        }
        int count = end - first - (mark < 0 ? 0 : 1);
        int decimals = mark < 0 ? 0 : end - mark - 1;
        boolean groups = end == length && decimals == 3 && count > 3 && count <= 6 && text.charAt(first) != '0';
        int exponent = end == length ? 0 : exponent(text, end);
        if (count == 0 || groups || exponent == Integer.MAX_VALUE) {
            return Double.NaN;
        }
        int power = exponent - decimals;
        if (count > EXACT_DIGITS || Math.abs(power) >= POWERS.length) {
            return Double.parseDouble(text.replace(',', '.'));
        }
        // Both operands are exact, so the one rounding is the right one (Clinger, 1990).
        double value = power < 0 ? digits / POWERS[-power] : digits * POWERS[power];
        return first == 1 ? -value : value;
    }

    /** Reads "e-12" up to the text's end, or gives {@link Integer#MAX_VALUE}. */
    private static int exponent(String text, int from) {
        int length = text.length();
        if (from + 1 == length || (text.charAt(from) != 'e' && text.charAt(from) != 'E')) {
            return Integer.MAX_VALUE;
        }
        char sign = text.charAt(from + 1);
        int first = from + (sign == '-' || sign == '+' ? 2 : 1);
        if (first == length || length - first > 3) {
            return Integer.MAX_VALUE;
        }
        int value = 0;
        for (int i = first; i < length; i++) {
            int digit = text.charAt(i) - '0';
            if (digit < 0 || digit > 9) {
                return Integer.MAX_VALUE;
            }
            value = 10 * value + digit;
        }
        return sign == '-' ? -value : value;
    }
}
