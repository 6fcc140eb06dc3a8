package dev.lockstep.cli.options;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads an amount of memory, such as 512M, 4G or 1.5GiB, as bytes. Units are powers of 1,024. */
public final class Size implements ITypeConverter<Long> {
    private static final String UNITS = "KMGT";
    private static final Pattern FORM = Pattern.compile("([0-9]+(?:\\.[0-9]+)?) ?(?:([KMGT])(?:I?B)?|B)?");

    @Override
    public Long convert(String text) {
        Matcher form = FORM.matcher(text.strip().toUpperCase(Locale.ROOT));
        if (form.matches()) {
            int shift = form.group(2) == null ? 0 : 10 * (UNITS.indexOf(form.group(2)) + 1);
            BigInteger bytes = new BigDecimal(form.group(1))
                    .multiply(BigDecimal.valueOf(1L << shift))
                    .toBigInteger();
            if (bytes.signum() > 0 && bytes.bitLength() < Long.SIZE) {
                return bytes.longValueExact();
            }
        }
        throw new TypeConversionException("'" + text + "' is not a size: use one such as 512M or 4G");
    }
}
