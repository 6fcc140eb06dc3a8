package dev.lockstep.viewer.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;

/**
 * One frame, as palette indexes row by row. It is sent as one binary WebSocket message:
 *
 * <pre>
 * 4 bytes    the length of the header, big-endian
 * header     JSON: the view that was drawn, with its width and height; the generation; and whether it is deflated
 * 768 bytes  the palette: red, green and blue for each index
 * the rest   the indexes, in the zlib format if they are deflated
 * </pre>
 */
public final class FrameMessage {
    private static final int COLOURS = 256;

    private final Message header;
    private final int[] palette;
    private final byte[] pixels;

    /** The arrays are not copied. The palette holds 256 colours, each as 0xRRGGBB. */
    public FrameMessage(Message header, int[] palette, byte[] pixels) {
        this.header = header;
        this.palette = palette;
        this.pixels = pixels;
    }

    public Message header() {
        return header;
    }

    public byte[] pixels() {
        return pixels;
    }

    /** The colour of a palette index, as 0xRRGGBB. */
    public int colour(int index) {
        return palette[index];
    }

    /**
     * An upper bound on the bytes that {@link #write} needs. Deflating adds only a little to data that it cannot
     * shrink.
     */
    public int maxEncodedBytes() {
        return Integer.BYTES + 3 * header.toString().length() + 3 * COLOURS + pixels.length + pixels.length / 100 + 128;
    }

    /** Encodes the frame into a buffer of at least {@link #maxEncodedBytes} bytes, and flips the buffer. */
    public void write(ByteBuffer out, boolean deflated) {
        byte[] text = header.put("deflated", deflated).toString().getBytes(UTF_8);
        out.clear().putInt(text.length).put(text);
        for (int colour : palette) {
            out.put((byte) (colour >> 16)).putShort((short) colour);
        }
        if (deflated) {
            try (var deflater = new Deflater(Deflater.BEST_SPEED)) {
                deflater.setInput(pixels);
                deflater.finish();
                while (!deflater.finished() && out.hasRemaining()) {
                    deflater.deflate(out);
                }
            }
        } else {
            out.put(pixels);
        }
        out.flip();
    }

    public byte[] toDeflatedBytes() {
        var out = ByteBuffer.allocate(maxEncodedBytes());
        write(out, true);
        return Arrays.copyOf(out.array(), out.limit());
    }

    /** Decodes what {@link #write} wrote. The pixels go into {@code spare} if that has the right length. */
    public static FrameMessage read(ByteBuffer in, byte[] spare) throws DataFormatException {
        byte[] text = new byte[in.getInt()];
        in.get(text);
        Message header = Message.parse(new String(text, UTF_8));
        int[] palette = new int[COLOURS];
        for (int i = 0; i < COLOURS; i++) {
            palette[i] = Byte.toUnsignedInt(in.get()) << 16 | Short.toUnsignedInt(in.getShort());
        }
        int length = ViewRequest.of(header.object("view")).pixels();
        byte[] pixels = spare.length == length ? spare : new byte[length];
        if (header.flag("deflated")) {
            try (var inflater = new Inflater()) {
                inflater.setInput(in);
                if (inflater.inflate(pixels) != length) {
                    throw new DataFormatException("a frame has too few pixels");
                }
            }
        } else {
            in.get(pixels);
        }
        return new FrameMessage(header, palette, pixels);
    }
}
