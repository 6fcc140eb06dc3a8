package dev.lockstep.io.image;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** Writes a GIF that loops for ever. Each frame after the first holds only the rectangle that has changed. */
public final class Gif {
    /** Browsers slow down a GIF that is faster than this. */
    public static final int MAX_FPS = 50;

    private static final int EXTENSION = 0x21;
    private static final int APPLICATION = 0xFF;
    private static final int GRAPHIC_CONTROL = 0xF9;
    private static final int IMAGE = 0x2C;
    private static final int TRAILER = 0x3B;
    private static final int TABLE_OF_256_COLOURS = 0xF7;
    private static final int LEAVE_IN_PLACE = 1 << 2;

    private final OutputStream out;
    private final Picture picture;
    private final Lzw lzw;

    private Gif(OutputStream out, Picture picture) {
        this.out = out;
        this.picture = picture;
        lzw = new Lzw(out);
    }

    /** Takes from 1 to {@link #MAX_FPS} frames a second. */
    public static void write(OutputStream out, Picture picture, int fps, Frames frames) throws IOException {
        var gif = new Gif(new BufferedOutputStream(out, 1 << 16), picture);
        gif.writeHeader();
        byte[] shown = new byte[0];
        long count = 0;
        for (byte[] frame = frames.next(); frame != null; frame = frames.next(), count++) {
            // Delays are in hundredths of a second, and what one rounds off, the next makes up.
            gif.writeFrame(frame, shown, (int) (100 * (count + 1) / fps - 100 * count / fps));
            shown = Arrays.copyOf(frame, picture.pixels());
        }
        gif.out.write(TRAILER);
        gif.out.flush();
    }

    private void writeHeader() throws IOException {
        out.write("GIF89a".getBytes(US_ASCII));
        shorts(picture.width(), picture.height());
        bytes(TABLE_OF_256_COLOURS, 0, 0);
        out.write(picture.triples());
        bytes(EXTENSION, APPLICATION, 11);
        out.write("NETSCAPE2.0".getBytes(US_ASCII));
        bytes(3, 1, 0, 0, 0);
    }

    private record Area(int left, int top, int right, int bottom) {}

    private void writeFrame(byte[] frame, byte[] shown, int delay) throws IOException {
        Area area = shown.length == 0 ? new Area(0, 0, picture.width(), picture.height()) : changed(frame, shown);
        bytes(EXTENSION, GRAPHIC_CONTROL, 4, LEAVE_IN_PLACE);
        shorts(delay);
        bytes(0, 0, IMAGE);
        shorts(area.left, area.top, area.right - area.left, area.bottom - area.top);
        bytes(0);
        lzw.begin();
        for (int y = area.top; y < area.bottom; y++) {
            lzw.add(frame, y * picture.width() + area.left, y * picture.width() + area.right);
        }
        lzw.end();
    }

    /** A frame cannot be empty, so it is one pixel if nothing has changed. */
    private Area changed(byte[] frame, byte[] shown) {
        int width = picture.width();
        int left = width;
        int right = 0;
        int top = picture.height();
        int bottom = 0;
        for (int y = 0, row = 0; y < picture.height(); y++, row += width) {
            int first = Arrays.mismatch(frame, row, row + width, shown, row, row + width);
            if (first >= 0) {
                int end = width;
                while (end > right && frame[row + end - 1] == shown[row + end - 1]) {
                    end--;
                }
                left = Math.min(left, first);
                right = end;
                top = Math.min(top, y);
                bottom = y + 1;
            }
        }
        return bottom == 0 ? new Area(0, 0, 1, 1) : new Area(left, top, right, bottom);
    }

    private void bytes(int... values) throws IOException {
        for (int value : values) {
            out.write(value);
        }
    }

    private void shorts(int... values) throws IOException {
        for (int value : values) {
            bytes(value, value >> Byte.SIZE);
        }
    }
}
