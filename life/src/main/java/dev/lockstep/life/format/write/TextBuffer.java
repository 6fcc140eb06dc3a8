package dev.lockstep.life.format.write;

import dev.lockstep.life.format.Document;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

/** Gathers UTF-8 text for a stream. Unlike the JDK's buffers, it takes no lock and makes no garbage for a number. */
final class TextBuffer {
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

    /** Adds a few bytes. */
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
        spell(Math.abs(value), bytes, size);
    }

    void line(String text) throws IOException {
        for (byte next : text.getBytes(StandardCharsets.UTF_8)) {
            put((char) next);
        }
        put('\n');
    }

    /** Adds the name and the comments, each on a line after its marker. */
    void notes(Document document, String nameMarker, String commentMarker) throws IOException {
        if (document.name().isPresent()) {
            line(nameMarker + document.name().get());
        }
        for (String comment : document.comments()) {
            line((commentMarker + comment).stripTrailing());
        }
    }

    void flush() throws IOException {
        makeRoom(bytes.length);
        stream.flush();
    }

    static int digits(long value) {
        int digits = 1;
        for (long rest = value; rest >= 10; rest /= 10) {
            digits++;
        }
        return digits;
    }

    /** Writes a number's digits so that they end just before an index. */
    static void spell(long value, byte[] into, int end) {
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
