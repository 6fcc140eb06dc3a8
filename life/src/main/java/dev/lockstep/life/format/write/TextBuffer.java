package dev.lockstep.life.format.write;

import dev.lockstep.life.format.PatternContent;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.stream.LongStream;

/**
 * Buffers UTF-8 text for a stream. Unlike the JDK's buffers, it takes no lock, and writes a number without allocating.
 */
final class TextBuffer {
    /** Longer comments are split, because Golly reads whatever follows a line's first 10,000 bytes as cells. */
    private static final int MAX_COMMENT_BYTES = 9_900;

    private static final int MAX_FIELD_BYTES = 11;

    /** The powers of ten that fit a long. */
    private static final long[] POWERS_OF_TEN =
            LongStream.iterate(1, power -> 10 * power).limit(19).toArray();

    private final CharsetEncoder encoder =
            StandardCharsets.UTF_8.newEncoder().onMalformedInput(CodingErrorAction.REPLACE);
    private final ByteBuffer commentBytes = ByteBuffer.allocate(MAX_COMMENT_BYTES);
    private final OutputStream stream;
    private final byte[] bytes = new byte[1 << 16];
    private int size;

    TextBuffer(OutputStream stream) {
        this.stream = stream;
    }

    void put(char ascii) throws IOException {
        makeRoom(1);
        bytes[size++] = (byte) ascii;
    }

    /** Adds the first {@code length} bytes of a short array. */
    void put(byte[] text, int length) throws IOException {
        makeRoom(length);
        System.arraycopy(text, 0, bytes, size, length);
        size += length;
    }

    void number(long value) throws IOException {
        if (value < 0) {
            put('-');
        }
        int digits = digits(Math.abs(value));
        makeRoom(digits);
        size += digits;
        writeDigits(Math.abs(value), bytes, size);
    }

    /** Adds a space and a number that is not negative. */
    void field(int value) throws IOException {
        makeRoom(MAX_FIELD_BYTES);
        bytes[size] = ' ';
        size += 1 + digits(value);
        writeDigits(value, bytes, size);
    }

    void line(String text) throws IOException {
        for (byte next : text.getBytes(StandardCharsets.UTF_8)) {
            put((char) next);
        }
        put('\n');
    }

    /** Adds the name and the comments, each on a line after its marker. */
    void nameAndComments(PatternContent content, String nameMarker, String commentMarker) throws IOException {
        if (content.name().isPresent()) {
            comment(nameMarker, content.name().get(), commentMarker);
        }
        for (String text : content.comments()) {
            comment(commentMarker, text, commentMarker);
        }
    }

    /**
     * Adds a name or a comment. If it is too long for one line, it continues on lines that start with {@code
     * laterMarker}.
     */
    private void comment(String marker, String text, String laterMarker) throws IOException {
        CharBuffer rest = CharBuffer.wrap(text);
        do {
            int from = rest.position();
            // The encoder stops at the last whole character that fits.
            encoder.reset().encode(rest, commentBytes.clear(), true);
            line(((from == 0 ? marker : laterMarker) + text.substring(from, rest.position())).stripTrailing());
        } while (rest.hasRemaining());
    }

    void flush() throws IOException {
        makeRoom(bytes.length);
        stream.flush();
    }

    static int digits(long value) {
        // The logarithm of 2 to the base 10 is about 1233 / 4096, which gives the answer or one less.
        int estimate = ((Long.SIZE - Long.numberOfLeadingZeros(value | 1)) * 1233) >> 12;
        return (value | 1) >= POWERS_OF_TEN[estimate] ? estimate + 1 : estimate;
    }

    /** Writes a number's digits so that they end just before an index. */
    static void writeDigits(long value, byte[] into, int end) {
        long rest = value;
        int at = end;
        do {
            into[--at] = (byte) ('0' + rest % 10);
            rest /= 10;
        } while (rest != 0);
    }

    private void makeRoom(int length) throws IOException {
        if (size + length > bytes.length) {
            stream.write(bytes, 0, size);
            size = 0;
        }
    }
}
