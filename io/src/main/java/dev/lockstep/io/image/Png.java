package dev.lockstep.io.image;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import java.util.zip.DeflaterOutputStream;

/** Writes PNG with a palette. */
public final class Png {
    private static final byte[] SIGNATURE = {(byte) 0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
    private static final byte INDEXED = 3;
    private static final int NO_FILTER = 0;

    private Png() {}

    public static void write(OutputStream out, Picture picture, byte[] frame) throws IOException {
        var packed = new ByteArrayOutputStream();
        try (var rows = new DeflaterOutputStream(packed)) {
            for (int y = 0; y < picture.height(); y++) {
                rows.write(NO_FILTER);
                rows.write(frame, y * picture.width(), picture.width());
            }
        }
        ByteBuffer header = ByteBuffer.allocate(13).putInt(picture.width()).putInt(picture.height());
        out.write(SIGNATURE);
        chunk(out, "IHDR", header.put((byte) Byte.SIZE).put(INDEXED).array());
        chunk(out, "PLTE", picture.triples());
        chunk(out, "IDAT", packed.toByteArray());
        chunk(out, "IEND", new byte[0]);
    }

    private static void chunk(OutputStream out, String type, byte[] data) throws IOException {
        ByteBuffer chunk = ByteBuffer.allocate(3 * Integer.BYTES + data.length);
        chunk.putInt(data.length).put(type.getBytes(US_ASCII)).put(data);
        var checksum = new CRC32();
        checksum.update(chunk.array(), Integer.BYTES, Integer.BYTES + data.length);
        out.write(chunk.putInt((int) checksum.getValue()).array());
    }
}
