package dev.lockstep.io.image;

/** The size and the colours that frames share. A frame is a byte for each pixel, row after row. */
public final class Picture {
    static final int COLOURS = 256;

    private final int width;
    private final int height;
    private final int[] palette;

    /** Takes 256 colours, each as 0xRRGGBB. */
    public Picture(int width, int height, int[] palette) {
        if (Math.min(width, height) < 1 || Math.max(width, height) > 0xFFFF || palette.length != COLOURS) {
            throw new IllegalArgumentException(
                    "no picture is " + width + "x" + height + " with " + palette.length + " colours");
        }
        this.width = width;
        this.height = height;
        this.palette = palette.clone();
    }

    public int width() {
        return width;
    }

    public int height() {
        return height;
    }

    int pixels() {
        return width * height;
    }

    int colour(int index) {
        return palette[index];
    }

    /** The palette as bytes of red, green and blue. */
    byte[] triples() {
        byte[] bytes = new byte[3 * COLOURS];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) (palette[i / 3] >> (16 - i % 3 * Byte.SIZE));
        }
        return bytes;
    }
}
