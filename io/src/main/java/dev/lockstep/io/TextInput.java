package dev.lockstep.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.ZipException;

/**
 * Reads a text line by line. The text may be gzipped, and its lines may end with LF, CRLF or CR. A byte-order mark
 * decides the encoding. Without one, the caller's encoding is used, which is UTF-8 by default. A line that is not valid
 * in that encoding is refused with an {@link EncodingException}.
 *
 * <p>{@link #text()} returns a line of up to {@link #MAX_LINE} bytes as a string. A longer line comes in <i>pieces</i>.
 * A parser that must be fast, or accept longer lines, reads {@link #bytes} from {@link #start} to {@link #end}, and
 * calls {@link #nextPiece} until that returns false. The bytes are UTF-8, so an ASCII character is one byte and all
 * other bytes are negative.
 */
public final class TextInput implements Closeable {
    public static final int MAX_LINE = 1 << 20;

    /** How many bytes {@link #preview} sees. */
    public static final int PREVIEW = 1 << 16;

    /**
     * If the preview cuts its last line off before this many bytes, it leaves the line out, since so little could be
     * misread.
     */
    private static final int MIN_CUT_LINE = 1 << 10;

    private final String name;
    private InputStream in;
    private final DecodedInput decoded;
    private boolean lenient;
    private boolean gzipped;
    private boolean exhausted;

    private byte[] buffer = new byte[PREVIEW];
    private int start;
    private int end;
    private int limit;
    private boolean lineContinues;
    private long line;
    private long discarded;

    private TextInput(InputStream source, String name, Charset encoding) throws IOException {
        this.name = name;
        in = source;
        try {
            var bytes = new BufferedInputStream(unpacked(source));
            ArchiveCheck.refuse(bytes, name);
            decoded = DecodedInput.of(bytes, encoding);
            in = decoded.utf8();
        } catch (IOException e) {
            source.close();
            throw explain(e);
        }
    }

    public static TextInput open(Path file) throws IOException {
        return open(file, UTF_8);
    }

    /** Opens a file, which may also be a pipe or a device. */
    public static TextInput open(Path file, Charset encoding) throws IOException {
        if (Files.isDirectory(file)) {
            throw new IOException("cannot read " + file + ": it is a folder");
        }
        InputStream in;
        try {
            in = Files.newInputStream(file);
        } catch (IOException e) {
            throw new IOException("cannot read " + file + ": " + FailureMessages.of(e), e);
        }
        return new TextInput(in, file.toString(), encoding);
    }

    public static TextInput of(InputStream stream, String name) throws IOException {
        return of(stream, name, UTF_8);
    }

    /** Reads a stream, which stays open when this is closed. Messages call it by the given name. */
    public static TextInput of(InputStream stream, String name, Charset encoding) throws IOException {
        var borrowed = new FilterInputStream(stream) {
            @Override
            public void close() {
                // The caller owns the stream.
            }
        };
        return new TextInput(borrowed, name, encoding);
    }

    public static TextInput of(String text, String name) throws IOException {
        return of(new ByteArrayInputStream(text.getBytes(UTF_8)), name);
    }

    /**
     * Accepts lines that cannot be decoded, for formats whose comments may hold any bytes. Strings then have U+FFFD in
     * place of those bytes, and {@link #error} mentions the encoding as a possible cause. Call this before reading.
     */
    public void allowUndecodableBytes() {
        lenient = true;
        // UTF-8 then needs neither checking nor converting, and a large pattern is read faster without the decoder.
        if (decoded.charset().equals(UTF_8)) {
            in = decoded.original();
        }
    }

    private InputStream unpacked(InputStream source) throws IOException {
        var raw = new PushbackInputStream(source, 2) {
            // GZIPInputStream looks for another gzip member only if this is above zero, and a pipe may report zero too
            // early. For plain text, zero keeps the buffer around this from waiting for more than has arrived.
            @Override
            public int available() {
                return gzipped ? 1 : 0;
            }
        };
        byte[] magic = raw.readNBytes(2);
        raw.unread(magic);
        gzipped = Arrays.equals(magic, new byte[] {0x1F, (byte) 0x8B});
        return gzipped ? new GzipInput(raw) : raw;
    }

    /** The lines in the first {@link #PREVIEW} bytes, the last perhaps cut short. Call it before {@link #nextLine}. */
    public List<String> preview() throws IOException {
        while (limit < PREVIEW && !exhausted) {
            fill();
        }
        List<String> lines = new ArrayList<>();
        for (int from = 0; from < limit; ) {
            int to = lineEnd(from, lines.size() + 1);
            if (to < limit || exhausted || to - from >= MIN_CUT_LINE) {
                lines.add(decode(from, to));
            }
            from = to + (to + 1 < limit && buffer[to] == '\r' && buffer[to + 1] == '\n' ? 2 : 1);
        }
        return lines;
    }

    /** Moves to the next line, if there is one. */
    public boolean nextLine() throws IOException {
        while (lineContinues) {
            nextPiece();
        }
        start = end;
        if (line > 0 && hasByte() && buffer[start++] == '\r' && hasByte() && buffer[start] == '\n') {
            start++;
        }
        boolean found = hasByte();
        end = start;
        if (found) {
            line++;
            scan();
        }
        return found;
    }

    /** Moves to the next piece of a line of more than {@link #MAX_LINE} bytes, if there is one. */
    public boolean nextPiece() throws IOException {
        if (!lineContinues) {
            return false;
        }
        start = end;
        scan();
        return true;
    }

    /** The current line, without its line end. */
    public String text() throws ContentException {
        if (lineContinues) {
            throw error("the line is longer than " + (MAX_LINE >> 20) + " MiB");
        }
        return decode(start, end);
    }

    /** Decodes at most {@code maxBytes} bytes of the current piece, starting at an index into {@link #bytes}. */
    public String text(int from, int maxBytes) {
        return decode(from, from + Math.min(maxBytes, end - from));
    }

    /** The buffer that holds the current piece. It is valid until the next line or piece is read. */
    public byte[] bytes() {
        return buffer;
    }

    public int start() {
        return start;
    }

    public int end() {
        return end;
    }

    public String name() {
        return name;
    }

    /** The number of the current line, from 1. */
    public long line() {
        return Math.max(line, 1);
    }

    /** How many bytes of text there are up to the end of the current piece. */
    public long bytesRead() {
        return discarded + end;
    }

    /** The exception to throw for a fault in the current line. */
    public ContentException error(String cause) {
        return lenient && decode(start, end).indexOf('\uFFFD') >= 0
                ? new EncodingException(name, line(), cause + "; " + notText())
                : new ContentException(name, line(), cause);
    }

    /** The exception to throw for a zero byte in the line of that number. */
    public EncodingException binary(long number) {
        return new EncodingException(name, number, "this is a binary file, or UTF-16 without a byte-order mark");
    }

    /**
     * Reads a gzipped text to its end, where the checksum is. A parser that stops early must call this to detect
     * damage.
     */
    public void finish() throws IOException {
        while (gzipped && !exhausted) {
            start = limit;
            end = limit;
            fill();
        }
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    private boolean hasByte() throws IOException {
        while (start == limit && !exhausted) {
            fill();
        }
        return start < limit;
    }

    private void scan() throws IOException {
        end = lineEnd(end, line);
        while (end == limit && !exhausted && end - start <= MAX_LINE) {
            fill();
            end = lineEnd(end, line);
        }
        lineContinues = end == limit && !exhausted;
    }

    private int lineEnd(int from, long number) throws ContentException {
        byte[] text = buffer;
        for (int i = from; i < limit; i++) {
            byte next = text[i];
            if (next <= '\r') {
                if (next == '\n' || next == '\r') {
                    return i;
                }
                if (next == 0 && !lenient) {
                    throw binary(number);
                }
                if (DecodedInput.endsUndecodable(text, i) && !lenient) {
                    throw new EncodingException(name, number, notText());
                }
            }
        }
        return limit;
    }

    private String notText() {
        return "the line is not " + decoded.charset().name() + " text";
    }

    private String decode(int from, int to) {
        String text = new String(buffer, from, to - from, UTF_8);
        return lenient ? text.replace(DecodedInput.UNDECODABLE, '\uFFFD') : text;
    }

    /** Reads more bytes into the buffer, and keeps those from {@code start} on. */
    private void fill() throws IOException {
        if (limit == buffer.length) {
            byte[] next = start > 0 ? buffer : new byte[Math.min(2 * limit, MAX_LINE + 1)];
            System.arraycopy(buffer, start, next, 0, limit - start);
            buffer = next;
            discarded += start;
            limit -= start;
            end -= start;
            start = 0;
        }
        try {
            int count = in.read(buffer, limit, buffer.length - limit);
            exhausted = count < 0;
            limit += Math.max(count, 0);
        } catch (IOException e) {
            throw explain(e);
        }
    }

    private IOException explain(IOException failure) {
        return switch (failure) {
            case ContentException _ -> failure;
            case GzipInput.BombException _ -> error(FailureMessages.of(failure));
            case EOFException _ when gzipped -> error("the gzip data is truncated; download or copy the file again");
            case ZipException _ when gzipped -> error("the gzip data is damaged (" + FailureMessages.of(failure) + ")");
            default -> new IOException("cannot read " + name + ": " + FailureMessages.of(failure), failure);
        };
    }
}
