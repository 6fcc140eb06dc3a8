package dev.lockstep.cli.options;

import dev.lockstep.io.EncodingException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The option of every command that reads a table or a scene. Add it with {@code @Mixin}. */
public final class EncodingOption {
    /** Reads a text that is in the given encoding. */
    @FunctionalInterface
    public interface TextReader<T> {
        T read(Charset encoding) throws IOException;
    }

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            converter = Name.class,
            description =
                    "The encoding of input that has no byte-order mark, such as windows-1252. The default is UTF-8.")
    private Charset encoding = StandardCharsets.UTF_8;

    static final class Name implements ITypeConverter<Charset> {
        @Override
        public Charset convert(String name) {
            try {
                return Charset.forName(name);
            } catch (IllegalArgumentException unknown) {
                throw new TypeConversionException(
                        "'" + name + "' is not a known encoding, such as windows-1252, Shift_JIS or UTF-16LE");
            }
        }
    }

    /** Calls the reader with the chosen encoding. If the text is in another, the error suggests this option. */
    public <T> T read(TextReader<T> reader) throws IOException {
        try {
            return reader.read(encoding);
        } catch (EncodingException e) {
            throw new IOException(
                    e.getMessage() + ", or name its encoding with --encoding NAME, such as windows-1252", e);
        }
    }
}
