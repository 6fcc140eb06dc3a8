package dev.lockstep.life;

import dev.lockstep.life.PictureOptions.Size;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Objects;

/**
 * How a box of cells maps to the pixels of a picture. A {@link Viewport} selects the cells and zooms out if there are too
 * many, and each of its pixels is then magnified to a square. {@link PictureWriter} makes a framing by itself. Use one directly
 * to get the pixels without a file:
 *
 * {@snippet :
 * var framing = Framing.of(universe.box().orElseThrow(), PictureOptions.DEFAULT.withScale(8));
 * byte[] pixels = framing.draw(universe);  // indexes into universe.palette()
 * }
 */
public final class Framing {
    /** The largest picture that is made when neither a size nor a scale is given. */
    static final Size MAX_DEFAULT_SIZE = new Size(1920, 1080);

    /** By default, a small window is magnified only as far as this size and this scale allow. */
    private static final Size MAX_MAGNIFIED_SIZE = new Size(960, 720);

    private static final int MAX_DEFAULT_SCALE = 16;

    /** By default, grid lines are drawn from this scale up. */
    private static final int MIN_GRID_LINE_SCALE = 6;

    private final Viewport viewport;
    private final int scale;
    private final Size size;
    private final boolean gridLines;

    private Framing(Box window, int level, int scale, Size size, PictureOptions options) {
        viewport = Viewport.centredOn(
                window, level, Math.ceilDiv(size.width(), scale), Math.ceilDiv(size.height(), scale));
        this.scale = scale;
        this.size = size;
        gridLines = level == 0
                && scale > 1
                && Objects.requireNonNullElse(options.settings.gridLines, scale >= MIN_GRID_LINE_SCALE);
    }

    /**
     * Frames a box of cells. Of the options, only the size, the scale and the grid lines are used.
     *
     * @throws IllegalArgumentException if a scale but no size is given, and the picture would be too large
     */
    public static Framing of(Box window, PictureOptions options) {
        Size size = options.settings.size;
        Integer scale = options.settings.scale;
        if (scale != null) {
            return new Framing(window, 0, scale, size != null ? size : sizeAtScale(window, scale), options);
        }
        Size limit = size != null ? size : MAX_DEFAULT_SIZE;
        int level = Viewport.fitting(window, limit.width(), limit.height()).level();
        var unscaled = new Size(pixels(window.x(), window.width(), level), pixels(window.y(), window.height(), level));
        if (size != null) {
            return new Framing(window, level, largestScale(unscaled, size), size, options);
        }
        int chosen = Math.min(MAX_DEFAULT_SCALE, largestScale(unscaled, MAX_MAGNIFIED_SIZE));
        return new Framing(
                window, level, chosen, new Size(unscaled.width() * chosen, unscaled.height() * chosen), options);
    }

    private static Size sizeAtScale(Box window, int scale) {
        if (window.width().max(window.height()).bitLength() >= Integer.SIZE) {
            throw new IllegalArgumentException("a window of " + window.width() + "x" + window.height()
                    + " cells is too large to be drawn at a scale of " + scale);
        }
        long width = window.width().longValue() * scale;
        long height = window.height().longValue() * scale;
        PictureOptions.requireSize(width, height);
        return new Size((int) width, (int) height);
    }

    /** How many pixels a run of cells touches, if a pixel is 2^level cells wide. */
    private static int pixels(BigInteger from, BigInteger cells, int level) {
        BigInteger last = from.add(cells).subtract(BigInteger.ONE);
        return 1 + last.shiftRight(level).subtract(from.shiftRight(level)).intValueExact();
    }

    private static int largestScale(Size unscaled, Size limit) {
        return Math.max(1, Math.min(limit.width() / unscaled.width(), limit.height() / unscaled.height()));
    }

    /** The cells that are shown, and how far they are zoomed out. Its last column and row may be partly cut off. */
    public Viewport viewport() {
        return viewport;
    }

    /** The side in pixels of the square that shows one cell, or one pixel of the viewport if that is zoomed out. */
    public int scale() {
        return scale;
    }

    /** The width of the picture in pixels. */
    public int width() {
        return size.width();
    }

    /** The height of the picture in pixels. */
    public int height() {
        return size.height();
    }

    /** Whether the last column and row of pixels in each cell are left in the background colour. */
    public boolean hasGridLines() {
        return gridLines;
    }

    /** Draws a universe as it is now. Returns an index into {@link InteractiveUniverse#palette} for each pixel, row by row. */
    public byte[] draw(InteractiveUniverse universe) {
        byte[] picture = new byte[width() * height()];
        draw(universe, new byte[viewport.pixels()], picture);
        return picture;
    }

    /** As {@link #draw(InteractiveUniverse)}, into arrays that can be used again. The first gets the viewport's pixels. */
    void draw(InteractiveUniverse universe, byte[] unscaled, byte[] picture) {
        universe.draw(viewport, unscaled);
        int width = width();
        byte outside = (byte) universe.outsideIndex();
        int solid = gridLines ? scale - 1 : scale;
        for (int y = 0; y < height(); y++) {
            int row = y * width;
            int rowInCell = y % scale;
            if (rowInCell > 0 && rowInCell < solid) {
                System.arraycopy(picture, row - width, picture, row, width);
            } else if (scale == 1) {
                System.arraycopy(unscaled, row, picture, row, width);
            } else {
                for (int x = 0; x < width; x += scale) {
                    byte index = unscaled[y / scale * viewport.width() + x / scale];
                    byte line = index == outside ? index : (byte) InteractiveUniverse.EMPTY_INDEX;
                    Arrays.fill(picture, row + x, row + Math.min(width, x + scale), line);
                    Arrays.fill(picture, row + x, row + Math.min(width, x + solid), rowInCell == 0 ? index : line);
                }
            }
        }
    }
}
