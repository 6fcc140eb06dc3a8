package dev.lockstep.io.image;

/** The size and the palette that all frames of a file share. A frame holds one palette index for each pixel, row by row. */
public final class FrameFormat {
    static final int COLOURS = 256;

    /** A GIF stores its width and height in 16 bits. */
    private static final int MAX_SIDE = 0xFFFF;

    private final int width;
    private final int height;
    private final int[] palette;

    /** The palette has 256 colours, each as 0xRRGGBB. */
    public FrameFormat(int width, int height, int[] palette) {
        if (Math.min(width, height) < 1 || Math.max(width, height) > MAX_SIDE || palette.length != COLOURS) {
            throw new IllegalArgumentException(
                    "no picture is " + width + "x" + height + " with " + palette.length + " colours");
        }
        this.width = width;
        this.height = height;
        this.palette = palette.clone();
    }

    int width() {
        return width;
    }

    int height() {
        return height;
    }

    int pixels() {
        return width * height;
    }

    int[] palette() {
        return palette.clone();
    }
}
