package dev.lockstep.io.image;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.io.TemporaryFile;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Has ffmpeg encode an MP4 that browsers and phones play. It writes a temporary file, and sees no name of a user's. */
public final class Mp4 {
    private Mp4() {}

    /**
     * Encodes the frames. An odd side gains a pixel of colour 0.
     *
     * @param ffmpeg the start of the command that runs it
     */
    public static void write(OutputStream out, Picture picture, int fps, Frames frames, List<String> ffmpeg)
            throws IOException {
        try (var film = TemporaryFile.scratch();
                var log = TemporaryFile.scratch()) {
            Process process = new ProcessBuilder(command(ffmpeg, picture, fps, film.path()))
                    .redirectErrorStream(true)
                    .redirectOutput(log.path().toFile())
                    .start();
            try {
                boolean fed = feed(process, picture, frames);
                if (process.waitFor() != 0 || !fed || Files.size(film.path()) == 0) {
                    throw failure(process, log.path());
                }
            } finally {
                process.destroyForcibly().waitFor();
            }
            Files.copy(film.path(), out);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("ffmpeg was interrupted");
        }
    }

    private static List<String> command(List<String> ffmpeg, Picture picture, int fps, Path film) {
        // Players need even sides, and take untagged colours for one standard or another.
        String filters = String.format(
                Locale.ROOT,
                "format=rgb24,pad=ceil(iw/2)*2:ceil(ih/2)*2:color=0x%06X,scale=out_color_matrix=bt709,format=yuv420p",
                picture.colour(0));
        var command = new ArrayList<>(ffmpeg);
        command.addAll(List.of("-loglevel", "error", "-f", "rawvideo", "-pixel_format", "pal8"));
        command.addAll(
                List.of("-video_size", picture.width() + "x" + picture.height(), "-framerate", String.valueOf(fps)));
        command.addAll(List.of("-i", "pipe:0", "-vf", filters));
        command.addAll(List.of("-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1"));
        // The encoder is ffmpeg's choice. H.264 takes the first two of these, and MPEG-4, where that is missing, the
        // third.
        command.addAll(List.of("-crf", "18", "-preset", "veryfast", "-q:v", "2", "-movflags", "+faststart"));
        command.addAll(List.of("-f", "mp4", "-y", "file:" + film));
        return command;
    }

    /** Returns false if ffmpeg stopped reading. */
    private static boolean feed(Process process, Picture picture, Frames frames) {
        ByteBuffer palette =
                ByteBuffer.allocate(Picture.COLOURS * Integer.BYTES).order(ByteOrder.nativeOrder());
        for (int i = 0; i < Picture.COLOURS; i++) {
            palette.putInt(0xFF000000 | picture.colour(i));
        }
        try (OutputStream pipe = process.getOutputStream()) {
            for (byte[] frame = frames.next(); frame != null; frame = frames.next()) {
                pipe.write(frame, 0, picture.pixels());
                pipe.write(palette.array());
            }
            return true;
        } catch (IOException brokenPipe) {
            return false;
        }
    }

    private static IOException failure(Process process, Path log) throws IOException {
        String said = new String(Files.readAllBytes(log), UTF_8)
                .strip()
                .lines()
                .findFirst()
                .orElse("it gave no reason");
        return new IOException("ffmpeg failed with exit code " + process.exitValue() + ": " + said);
    }
}
