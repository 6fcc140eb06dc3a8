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
 * A text converted to UTF-8, which is what the parsers work on. No encoding is ever guessed.
 *
 * @param original the unconverted bytes that follow any byte-order mark. Read either this or {@code utf8}, not both.
 * @param charset the encoding of the original
 */
record DecodedInput(InputStream utf8, InputStream original, Charset charset) {
    /**
     * Replaces bytes that cannot be decoded, so that {@link TextInput} can refuse them with the right line number.
     * Unicode reserves this code point for internal use, so no text contains it.
     */
    static final char UNDECODABLE = '\uFFFF';

    /** Decodes a stream in the encoding that its byte-order mark names, or in the given encoding if it has no mark. */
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
