package dev.lockstep.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/**
 * A text brought into UTF-8, which the parsers work on.
 *
 * @param original the bytes as they came, after any mark. Read either this or {@code utf8}.
 * @param charset the encoding that it came in
 */
record DecodedInput(InputStream utf8, InputStream original, Charset charset) {
    /**
     * Stands for bytes that could not be decoded, so that the reader of lines can say where they are. Unicode keeps
     * this code for such use, and no text has it.
     */
    static final char UNDECODABLE = '\uFFFF';

    /** Reads the encoding that a byte-order mark names, or else the given one. */
    static DecodedInput of(InputStream in, Charset unmarked) throws IOException {
        BOMInputStream bytes = BOMInputStream.builder()
                .setInputStream(in)
                .setByteOrderMarks(
                        ByteOrderMark.UTF_8,
                        ByteOrderMark.UTF_16LE,
                        ByteOrderMark.UTF_16BE,
                        ByteOrderMark.UTF_32LE,
                        ByteOrderMark.UTF_32BE)
                .get();
        Charset charset = bytes.hasBOM() ? Charset.forName(bytes.getBOMCharsetName()) : unmarked;
        CharsetDecoder decoder = charset.newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                .replaceWith(String.valueOf(UNDECODABLE));
        InputStream utf8 = ReaderInputStream.builder()
                .setReader(new InputStreamReader(bytes, decoder))
                .setCharset(UTF_8)
                .get();
        return new DecodedInput(utf8, bytes, charset);
    }

    /** Whether the byte at an index is the last of {@link #UNDECODABLE} in UTF-8. */
    static boolean endsUndecodable(byte[] utf8, int index) {
        return utf8[index] == (byte) 0xBF
                && index >= 2
                && utf8[index - 1] == (byte) 0xBF
                && utf8[index - 2] == (byte) 0xEF;
    }
}
