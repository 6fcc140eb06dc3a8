package dev.lockstep.cli.picture;

import dev.lockstep.cli.console.UsageException;
import dev.lockstep.io.OutputFile;
import dev.lockstep.io.image.Frames;
import dev.lockstep.io.image.Gif;
import dev.lockstep.io.image.Mp4;
import dev.lockstep.io.image.Picture;
import dev.lockstep.io.image.Png;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.host.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Where frames go, and in what format. Each file is written whole or not at all. */
public record PictureOutput(String name, String placeholder, Kind kind, int fps, Optional<Mp4> mp4) {
    public enum Kind {
        /** One PNG. */
        STILL,
        /** A PNG for each frame. */
        SERIES,
        GIF,
        MP4
    }

    private static final int GIF_FPS = 20;
    private static final int USUAL_FPS = 30;

    /** Checks the name and the rate, and looks for an ffmpeg with H.264 in the folders of {@code path} if it is needed. */
    static PictureOutput of(String name, String placeholder, Optional<Integer> fps, String path) throws IOException {
        boolean series = name.contains(placeholder);
        Kind kind = switch (OutputFile.extension(Path.of(name))) {
            case "png" -> series ? Kind.SERIES : Kind.STILL;
            case "gif" -> Kind.GIF;
            case "mp4" -> Kind.MP4;
            default ->
                throw new UsageException("cannot tell a format from '" + name + "': end it in .png, .gif or .mp4");
        };
        if (series && kind != Kind.SERIES) {
            throw new UsageException(
                    placeholder + " numbers PNG files, and a film is one file: take it out of '" + name + "'");
        }
        int rate = fps.orElse(kind == Kind.GIF ? GIF_FPS : USUAL_FPS);
        if (kind == Kind.GIF && rate > Gif.MAX_FPS) {
            throw new UsageException(
                    "a GIF plays at most " + Gif.MAX_FPS + " frames a second: lower --fps, or write .mp4");
        }
        OutputFile.checkWritable(Path.of(name.replace(placeholder, "0")));
        return new PictureOutput(
                name, placeholder, kind, rate, kind == Kind.MP4 ? Optional.of(findEncoder(path)) : Optional.empty());
    }

    private static Mp4 findEncoder(String path) {
        try {
            return Mp4.of(findFfmpeg(path));
        } catch (IOException e) {
            throw new UnavailableException(
                    "MP4 needs H.264, which this ffmpeg cannot encode (" + e.getMessage()
                            + "): install an ffmpeg with libx264 or libopenh264, or write .gif",
                    e);
        }
    }

    /** Ctrl-C goes to all of a terminal's job. Under setsid it misses ffmpeg, which can then finish the frames so far. */
    private static List<String> findFfmpeg(String path) {
        Path ffmpeg = Programs.find("ffmpeg", path)
                .orElseThrow(() -> new UnavailableException(
                        "MP4 needs ffmpeg, which is not on the PATH: install it (apt install ffmpeg), or write .gif"));
        return Stream.concat(Programs.find("setsid", path).stream(), Stream.of(ffmpeg))
                .map(program -> program.toAbsolutePath().toString())
                .toList();
    }

    /** Whether it takes only the last state. */
    public boolean isStill() {
        return kind == Kind.STILL;
    }

    /** Saves all frames. The time is asked for after each, to name its file in a series. */
    void write(Picture picture, Frames frames, Supplier<String> time) throws IOException {
        switch (kind) {
            case GIF -> OutputFile.write(Path.of(name), out -> Gif.write(out, picture, fps, frames));
            case MP4 -> OutputFile.write(Path.of(name), out -> mp4.orElseThrow().write(out, picture, fps, frames));
            case STILL, SERIES -> {
                for (byte[] next = frames.next(); next != null; next = frames.next()) {
                    byte[] frame = next;
                    OutputFile.write(
                            Path.of(name.replace(placeholder, time.get())), out -> Png.write(out, picture, frame));
                }
            }
        }
    }
}
