package dev.lockstep.io.image;

import java.io.IOException;
import java.io.OutputStream;

/** GIF's compression of bytes: codes of 9 to 12 bits, packed from the low end into blocks of up to 255 bytes. */
final class Lzw {
    private static final int CLEAR = 256;
    private static final int END = 257;
    private static final int FIRST_STRING = 258;
    private static final int FIRST_WIDTH = 9;
    private static final int CODES = 1 << 12;
    private static final int NOTHING = -1;

    private final OutputStream out;

    /** The code of each known string followed by each byte, or 0. */
    private final short[] longer = new short[CODES << Byte.SIZE];

    /** Where each code stands in {@link #longer}. */
    private final int[] places = new int[CODES];

    private final byte[] block = new byte[255];
    private int filled;
    private int bits;
    private int bitCount;
    private int width;
    private int nextCode = FIRST_STRING;
    private int string;

    Lzw(OutputStream out) {
        this.out = out;
    }

    void begin() throws IOException {
        out.write(Byte.SIZE);
        width = FIRST_WIDTH;
        string = NOTHING;
        clear();
    }

    void add(byte[] bytes, int from, int to) throws IOException {
        for (int i = from; i < to; i++) {
            int next = bytes[i] & 0xFF;
            int known = string == NOTHING ? next : longer[string << Byte.SIZE | next];
            if (string != NOTHING && known == 0) {
                emitString();
                learn(string << Byte.SIZE | next);
                known = next;
            }
            string = known;
        }
    }

    /** A reader widens its codes when it has used up those that fit, whether or not another string follows. */
    private void emitString() throws IOException {
        emit(string);
        if (nextCode == 1 << width && nextCode < CODES) {
            width++;
        }
    }

    private void learn(int place) throws IOException {
        if (nextCode == CODES) {
            clear();
        } else {
            places[nextCode] = place;
            longer[place] = (short) nextCode++;
        }
    }

    private void clear() throws IOException {
        emit(CLEAR);
        while (nextCode > FIRST_STRING) {
            longer[places[--nextCode]] = 0;
        }
        width = FIRST_WIDTH;
    }

    /** Ends an image of at least one pixel. */
    void end() throws IOException {
        emitString();
        emit(END);
        if (bitCount > 0) {
            put();
        }
        bitCount = 0;
        if (filled > 0) {
            flush();
        }
        out.write(0);
    }

    private void emit(int code) throws IOException {
        bits |= code << bitCount;
        for (bitCount += width; bitCount >= Byte.SIZE; bitCount -= Byte.SIZE) {
            put();
        }
    }

    private void put() throws IOException {
        block[filled++] = (byte) bits;
        bits >>>= Byte.SIZE;
        if (filled == block.length) {
            flush();
        }
    }

    private void flush() throws IOException {
        out.write(filled);
        out.write(block, 0, filled);
        filled = 0;
    }
}
