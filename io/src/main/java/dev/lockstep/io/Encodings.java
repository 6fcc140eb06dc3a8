package dev.lockstep.io;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CodingErrorAction;

/** Brings text into a form in which an ASCII character is one byte, so that parsers need not decode it. */
final class Encodings {
    private Encodings() {}

    /** Drops a byte-order mark and turns UTF-16 into UTF-8. Other bytes pass unchanged. */
    static InputStream narrow(InputStream source) throws IOException {
        var in = new PushbackInputStream(source, 4);
        byte[] head = in.readNBytes(4);
        int first = ByteBuffer.allocate(4).put(head).getInt(0);
        int mark = first >>> 8 == 0xEFBBBF ? 3 : first >>> 16 == 0xFFFE || first >>> 16 == 0xFEFF ? 2 : 0;
        in.unread(head, mark, head.length - mark);
        if (mark == 2) {
            return new Utf8Stream(new InputStreamReader(in, first >>> 16 == 0xFFFE ? UTF_16LE : UTF_16BE));
        }
        // Without a mark, UTF-16 shows in the zero byte of each Latin character.
        if (mark == 0 && head.length == 4 && first != 0 && ((first & 0x00FF00FF) == 0 || (first & 0xFF00FF00) == 0)) {
            return new Utf8Stream(new InputStreamReader(in, (first & 0x00FF00FF) == 0 ? UTF_16LE : UTF_16BE));
        }
        return in;
    }

    /** Reads a line as UTF-8, or as Windows-1252 if it is not that. */
    static String decode(byte[] bytes, int from, int to) {
        String text = new String(bytes, from, to - from, UTF_8);
        if (text.indexOf('\uFFFD') < 0) {
            return text;
        }
        try {
            return UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(bytes, from, to - from))
                    .toString();
        } catch (CharacterCodingException notUtf8) {
            return new String(bytes, from, to - from, Charset.forName("windows-1252"));
        }
    }

    private static final class Utf8Stream extends InputStream {
        private static final int CHARS = 1 << 13;

        private final Reader reader;
        private final CharsetEncoder encoder = UTF_8.newEncoder().onMalformedInput(CodingErrorAction.REPLACE);
        private final CharBuffer chars = CharBuffer.allocate(CHARS);
        private final ByteBuffer bytes = ByteBuffer.allocate(3 * CHARS).limit(0);

        Utf8Stream(Reader reader) {
            this.reader = reader;
        }

        @Override
        public int read() throws IOException {
            return fill() ? bytes.get() & 0xFF : -1;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            if (!fill()) {
                return -1;
            }
            int count = Math.min(length, bytes.remaining());
            bytes.get(into, offset, count);
            return count;
        }

        private boolean fill() throws IOException {
            while (!bytes.hasRemaining()) {
                if (reader.read(chars) < 0) {
                    return false;
                }
                encoder.encode(chars.flip(), bytes.clear(), false);
                chars.compact();
                bytes.flip();
            }
            return true;
        }

        @Override
        public void close() throws IOException {
            reader.close();
        }
    }
}
