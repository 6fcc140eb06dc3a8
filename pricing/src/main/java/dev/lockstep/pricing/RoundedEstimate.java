package dev.lockstep.pricing;

import java.util.Locale;

/**
 * An {@link Estimate} as text for people: two digits of the standard error, and the value to the same decimal place.
 */
public record RoundedEstimate(String value, String error) {
    private static final int MAX_DIGITS = 8;
    private static final int MAX_DECIMALS = 10;
    private static final double MAX_PLAIN = 1e12;

    public static RoundedEstimate of(Estimate estimate) {
        double value = estimate.value() + 0.0;
        double error = estimate.standardError();
        if (value == 0 && error == 0) {
            return new RoundedEstimate("0", "0");
        }
        int leading = exponent(Math.max(Math.abs(value), error));
        int last = Math.max(leading - MAX_DIGITS + 1, error == 0 ? Integer.MIN_VALUE : exponent(error) - 1);
        boolean plain = -last <= MAX_DECIMALS && Math.abs(value) < MAX_PLAIN;
        String fixed = "%." + Math.max(0, -last) + "f";
        String shownValue = !plain && value == 0 ? "0" : format(plain ? fixed : "%." + (leading - last) + "e", value);
        if (error == 0) {
            return new RoundedEstimate(shownValue.replaceFirst("\\.0+$|(\\.[0-9]*[1-9])0+$", "$1"), "0");
        }
        return new RoundedEstimate(shownValue, format(plain && exponent(error) > last ? fixed : "%.1e", error));
    }

    private static int exponent(double size) {
        return (int) Math.floor(StrictMath.log10(size));
    }

    private static String format(String format, double number) {
        return String.format(Locale.ROOT, format, number);
    }
}
