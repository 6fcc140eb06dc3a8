package dev.lockstep.io.image;

import dev.lockstep.io.OutputFile;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The file to which frames are saved, or the series of numbered PNG files. The name decides the format. Each file is
 * written whole or not at all.
 */
public final class ImageOutput {
    /** The highest frame rate of an MP4. */
    public static final int MAX_FPS = 240;

    /** The highest frame rate of a GIF. Browsers slow down a GIF that asks for more. */
    static final int MAX_GIF_FPS = 50;

    private static final int DEFAULT_GIF_FPS = 20;
    private static final int DEFAULT_FPS = 30;

    private enum Kind {
        PNG,
        PNG_SERIES,
        GIF,
        MP4
    }

    /** Saves all the frames. It asks for the time after each frame, to name that frame's file in a series. */
    @FunctionalInterface
    interface Writer {
        void write(FrameFormat format, FrameSupplier frames, Supplier<BigInteger> time) throws IOException;
    }

    private final Path file;
    private final String placeholder;
    private final Kind kind;
    private final int fps;

    /** The start of the command that runs ffmpeg. It is empty unless the file is an MP4. */
    private final List<String> ffmpeg;

    private ImageOutput(Path file, String placeholder, Kind kind, int fps, List<String> ffmpeg) {
        this.file = file;
        this.placeholder = placeholder;
        this.kind = kind;
        this.fps = fps;
        this.ffmpeg = ffmpeg;
    }

    /**
     * Checks that a file can be written. It writes nothing and is quick, so call it before any long work.
     *
     * @param placeholder the text that stands for the time in the name of a series of PNG files
     * @param fps frames a second, from 1 to {@link #MAX_FPS}, or null for the format's default
     * @param programs finds an installed program by its name
     * @throws IllegalArgumentException if the name is not that of a known format
     * @throws FrameRateException if the rate is too high for a GIF
     * @throws MissingEncoderException if the file is an MP4, and there is no ffmpeg
     */
    public static ImageOutput of(
            Path file, String placeholder, @Nullable Integer fps, Function<String, Optional<Path>> programs)
            throws IOException {
        Kind kind = kindOf(file, placeholder);
        int rate = fps != null ? fps : kind == Kind.GIF ? DEFAULT_GIF_FPS : DEFAULT_FPS;
        if (kind == Kind.GIF && rate > MAX_GIF_FPS) {
            throw new FrameRateException("a GIF plays at most " + MAX_GIF_FPS + " frames a second");
        }
        OutputFile.checkWritable(fileAt(file, placeholder, BigInteger.ZERO));
        return new ImageOutput(
                file, placeholder, kind, rate, kind == Kind.MP4 ? Mp4Encoder.findFfmpeg(programs) : List.of());
    }

    private static Kind kindOf(Path file, String placeholder) {
        boolean series = file.toString().contains(placeholder);
        Kind kind = switch (OutputFile.extension(file)) {
            case "png" -> series ? Kind.PNG_SERIES : Kind.PNG;
            case "gif" -> Kind.GIF;
            case "mp4" -> Kind.MP4;
            default ->
                throw new IllegalArgumentException(
                        "cannot tell a format from '" + file + "': end it in .png, .gif or .mp4");
        };
        if (series && kind != Kind.PNG_SERIES) {
            throw new IllegalArgumentException(
                    placeholder + " numbers PNG files, and an animation is one file: take it out of '" + file + "'");
        }
        return kind;
    }

    /** Whether it is a single PNG, which shows only the last state of a run. */
    public boolean isStill() {
        return kind == Kind.PNG;
    }

    public boolean isGif() {
        return kind == Kind.GIF;
    }

    public int fps() {
        return fps;
    }

    public String placeholder() {
        return placeholder;
    }

    /** Returns the writer for the format. For an MP4 this runs ffmpeg once, to find an encoder that works. */
    Writer writer() throws MissingEncoderException {
        return switch (kind) {
            case PNG, PNG_SERIES -> this::writePngs;
            case GIF ->
                (format, frames, _) -> OutputFile.write(file, out -> GifEncoder.write(out, format, fps, frames));
            case MP4 -> {
                Mp4Encoder encoder = Mp4Encoder.of(ffmpeg);
                yield (format, frames, _) -> OutputFile.write(file, out -> encoder.write(out, format, fps, frames));
            }
        };
    }

    private void writePngs(FrameFormat format, FrameSupplier frames, Supplier<BigInteger> time) throws IOException {
        for (byte[] next = frames.next(); next != null; next = frames.next()) {
            byte[] frame = next;
            OutputFile.write(fileAt(file, placeholder, time.get()), out -> PngEncoder.write(out, format, frame));
        }
    }

    private static Path fileAt(Path file, String placeholder, BigInteger time) {
        return file.getFileSystem().getPath(file.toString().replace(placeholder, time.toString()));
    }
}
