package dev.lockstep.cli.options;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a whole number from 0 up, typed as 1000000, 1,000,000, 1_000_000, 1e6 or 2^20. */
public final class Count implements ITypeConverter<BigInteger> {
    /** Far past any count that can be run, yet quick to compute. */
    private static final int MAX_BITS = 1 << 20;

    // Commas must group in threes, so that a decimal comma is refused and not misread.
    private static final Pattern DIGITS = Pattern.compile("[0-9]++(?:_[0-9]++)*+|[0-9]{1,3}(?:,[0-9]{3})++");
    private static final Pattern SCIENTIFIC = Pattern.compile("[0-9]+(?:\\.[0-9]+)?[eE]\\+?([0-9]+)");
    private static final Pattern POWER = Pattern.compile("([0-9]+)\\^([0-9]+)");

    @Override
    public BigInteger convert(String text) {
        return parse(text);
    }

    /** Reads a count, or throws a {@link TypeConversionException} that shows the forms. */
    public static BigInteger parse(String text) {
        String typed = text.strip();
        if (DIGITS.matcher(typed).matches()) {
            return new BigInteger(typed.replace(",", "").replace("_", ""));
        }
        Matcher power = POWER.matcher(typed);
        if (power.matches()) {
            var base = new BigInteger(power.group(1));
            return base.pow(exponent(text, power.group(2), base));
        }
        Matcher scientific = SCIENTIFIC.matcher(typed);
        if (scientific.matches()) {
            int exponent = exponent(text, scientific.group(1), BigInteger.TEN);
            var mantissa = new BigDecimal(typed.split("[eE]", 2)[0]).stripTrailingZeros();
            if (mantissa.scale() <= exponent) {
                return mantissa.scaleByPowerOfTen(exponent).toBigIntegerExact();
            }
        }
        throw new TypeConversionException(
                "'" + text + "' is not a count: use a whole number from 0 up, such as 1000, 1,000,000, 1e6 or 2^20");
    }

    /** Reads a count that must lie between {@code min} and {@code max}, both included. */
    public static long parse(String text, long min, long max) {
        BigInteger count = parse(text);
        if (count.compareTo(BigInteger.valueOf(min)) < 0 || count.compareTo(BigInteger.valueOf(max)) > 0) {
            throw new TypeConversionException("'" + text + "' is not between " + min + " and " + max);
        }
        return count.longValueExact();
    }

    private static int exponent(String text, String digits, BigInteger base) {
        var exponent = new BigInteger(digits);
        if (exponent.compareTo(BigInteger.valueOf(MAX_BITS / Math.max(1, base.bitLength() - 1))) > 0) {
            throw new TypeConversionException("'" + text + "' is too large: counts end near 2^" + MAX_BITS);
        }
        return exponent.intValueExact();
    }
}
