package dev.lockstep.life;

import dev.lockstep.io.image.ImageOutput;
import java.math.BigInteger;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What {@link PictureWriter} draws: how long the pattern runs, which cells are shown, and how large they are. Options never
 * change: each {@code with} method returns new ones, and throws {@link IllegalArgumentException} for a value that is out
 * of range.
 */
public final class PictureOptions {
    /** Draws the pattern as it is now. The window and the scale are chosen to suit it. */
    public static final PictureOptions DEFAULT = new PictureOptions(new Settings());

    /** A width and a height in pixels. */
    record Size(int width, int height) {}

    /**
     * A field is null if its value is to be chosen automatically. Fields are changed only before the settings are given to
     * the constructor, whose final field then publishes them safely.
     */
    static final class Settings {
        BigInteger generations = BigInteger.ZERO;

        @Nullable
        BigInteger interval;

        @Nullable
        Integer fps;

        @Nullable
        Box window;

        @Nullable
        Size size;

        @Nullable
        Integer scale;

        @Nullable
        Boolean gridLines;

        @Nullable
        Colouring colouring;
    }

    final Settings settings;

    private PictureOptions(Settings settings) {
        this.settings = settings;
    }

    /** Runs for this many generations. A single PNG shows the last of them, and an animation shows the run. */
    public PictureOptions withGenerations(long generations) {
        return withGenerations(BigInteger.valueOf(generations));
    }

    /** As {@link #withGenerations(long)}, for a count of any size. */
    public PictureOptions withGenerations(BigInteger generations) {
        require(generations.signum() >= 0, "the generations cannot be negative", generations);
        return with(next -> next.generations = generations);
    }

    /**
     * Takes a frame every so many generations. The first and the last generation always get a frame. The default is 1, or
     * the smallest interval with which at most 1,000 frames follow the first.
     */
    public PictureOptions withFrameInterval(long generations) {
        return withFrameInterval(BigInteger.valueOf(generations));
    }

    /** As {@link #withFrameInterval(long)}, for an interval of any size. */
    public PictureOptions withFrameInterval(BigInteger generations) {
        require(generations.signum() > 0, "the frame interval must be at least 1", generations);
        return with(next -> next.interval = generations);
    }

    /** Plays this many frames a second: up to 50 in a GIF, and 240 in an MP4. The defaults are 20 and 30. */
    public PictureOptions withFrameRate(int fps) {
        require(fps >= 1 && fps <= ImageOutput.MAX_FPS, "the frame rate must be from 1 to " + ImageOutput.MAX_FPS, fps);
        return with(next -> next.fps = fps);
    }

    /**
     * Shows these cells. The default is the rule's whole grid, if that is no larger than 1920×1080 or the pattern spans
     * half of it. Otherwise it is a box around every cell that is alive in any frame, which takes a trial run to find.
     */
    public PictureOptions withWindow(Box window) {
        return with(next -> next.window = Objects.requireNonNull(window));
    }

    /**
     * Makes the picture this many pixels wide and high, with the window in its middle. The limits are those of a
     * {@link Viewport}. By default the picture has the window's shape, and is no larger than 1920×1080.
     */
    public PictureOptions withSize(int width, int height) {
        requireSize(width, height);
        return with(next -> next.size = new Size(width, height));
    }

    /**
     * Draws each cell as a square of this many pixels a side. If a size is also given, the window is cropped or padded to
     * that. By default the window is zoomed in or out to fit the picture.
     */
    public PictureOptions withScale(int pixelsPerCell) {
        require(
                pixelsPerCell >= 1 && pixelsPerCell <= Viewport.MAX_SIDE,
                "the scale must be from 1 to " + Viewport.MAX_SIDE,
                pixelsPerCell);
        return with(next -> next.scale = pixelsPerCell);
    }

    /**
     * Says whether a line in the background colour separates the cells. By default there are lines from a scale of 6.
     * There are never any if a cell is one pixel or less.
     */
    public PictureOptions withGridLines(boolean gridLines) {
        return with(next -> next.gridLines = gridLines);
    }

    /**
     * Says what the colours show. By default a pattern is drawn in {@link Colouring#PLAIN}, or in {@link Colouring#STATE}
     * if its rule {@linkplain Rule#hasStateColours has colours for its states}, and a universe is drawn in the colouring that it has.
     */
    public PictureOptions withColouring(Colouring colouring) {
        return with(next -> next.colouring = Objects.requireNonNull(colouring));
    }

    static void requireSize(long width, long height) {
        if (Math.min(width, height) < 1
                || Math.max(width, height) > Viewport.MAX_SIDE
                || width * height > Viewport.MAX_PIXELS) {
            throw new IllegalArgumentException("a picture has sides of 1 to " + Viewport.MAX_SIDE
                    + " pixels, and at most " + Viewport.MAX_PIXELS + " in all: not " + width + "x" + height);
        }
    }

    private static void require(boolean holds, String rule, Object value) {
        if (!holds) {
            throw new IllegalArgumentException(rule + ": " + value);
        }
    }

    private PictureOptions with(Consumer<Settings> change) {
        var next = new Settings();
        next.generations = settings.generations;
        next.interval = settings.interval;
        next.fps = settings.fps;
        next.window = settings.window;
        next.size = settings.size;
        next.scale = settings.scale;
        next.gridLines = settings.gridLines;
        next.colouring = settings.colouring;
        change.accept(next);
        return new PictureOptions(next);
    }
}
