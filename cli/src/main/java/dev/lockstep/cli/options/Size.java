package dev.lockstep.cli.options;

import dev.lockstep.io.Quantities;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads an amount of memory, such as 512M, 4G or 1.5GiB, as bytes. Units are powers of 1,024. */
public final class Size implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
        try {
            return Quantities.parseBytes(text);
        } catch (NumberFormatException e) {
            throw new TypeConversionException(e.getMessage());
        }
    }
}
