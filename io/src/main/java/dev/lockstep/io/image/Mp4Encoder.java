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
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Runs ffmpeg to encode frames as an MP4 in H.264, which browsers and phones play. ffmpeg writes to a temporary file, so it
 * never has to interpret a name that the user chose.
 */
final class Mp4Encoder {
    private enum Codec {
        X264,

        /** Whichever H.264 encoder ffmpeg picks when given the codec's name. */
        ANY;

        List<String> options(FrameFormat format, int fps) {
            long bitsPerSecond = Math.clamp((long) format.pixels() * fps / 2, 1_000_000, 100_000_000);
            return this == X264
                    ? List.of("-c:v", "libx264", "-crf", "18", "-preset", "veryfast")
                    : List.of("-c:v", "h264", "-b:v", Long.toString(bitsPerSecond));
        }
    }

    private static final FrameFormat TEST_FORMAT = new FrameFormat(256, 256, new int[FrameFormat.COLOURS]);

    private final List<String> ffmpeg;
    private final Codec codec;

    private Mp4Encoder(List<String> ffmpeg, Codec codec) {
        this.ffmpeg = List.copyOf(ffmpeg);
        this.codec = codec;
    }

    /**
     * Returns the start of the command that runs ffmpeg. It goes through setsid where there is one, because Ctrl-C is sent
     * to every process of a terminal's job. In a session of its own, ffmpeg lives on and can finish the frames so far.
     */
    static List<String> findFfmpeg(Function<String, Optional<Path>> programs) throws MissingEncoderException {
        Path ffmpeg = programs.apply("ffmpeg")
                .orElseThrow(() -> new MissingEncoderException(
                        "MP4 needs ffmpeg, which is not on the PATH: install it (apt install ffmpeg), or write .gif"));
        return Stream.concat(programs.apply("setsid").stream(), Stream.of(ffmpeg))
                .map(program -> program.toAbsolutePath().toString())
                .toList();
    }

    /**
     * Finds an H.264 encoder by trying each on one frame. Asking ffmpeg for a list would not do, since it also lists
     * encoders whose library or hardware is missing.
     *
     * @param ffmpeg what {@link #findFfmpeg} returned
     */
    static Mp4Encoder of(List<String> ffmpeg) throws MissingEncoderException {
        try {
            return new Mp4Encoder(ffmpeg, Codec.X264).tested();
        } catch (IOException noX264) {
            try {
                return new Mp4Encoder(ffmpeg, Codec.ANY).tested();
            } catch (IOException e) {
                throw new MissingEncoderException(
                        "MP4 needs H.264, which this ffmpeg cannot encode (" + e.getMessage()
                                + "): install an ffmpeg with libx264 or libopenh264, or write .gif",
                        e);
            }
        }
    }

    private Mp4Encoder tested() throws IOException {
        Iterator<byte[]> one = List.of(new byte[TEST_FORMAT.pixels()]).iterator();
        write(OutputStream.nullOutputStream(), TEST_FORMAT, 1, () -> one.hasNext() ? one.next() : null);
        return this;
    }

    /** Encodes the frames. An odd width or height is padded with one pixel of the palette's first colour. */
    void write(OutputStream out, FrameFormat format, int fps, FrameSupplier frames) throws IOException {
        try (var video = TemporaryFile.scratch();
                var log = TemporaryFile.scratch()) {
            Process process = new ProcessBuilder(command(format, fps, video.path()))
                    .redirectErrorStream(true)
                    .redirectOutput(log.path().toFile())
                    .start();
            try {
                boolean fed = feed(process, format, frames);
                if (process.waitFor() != 0 || !fed || Files.size(video.path()) == 0) {
                    throw failure(process, log.path());
                }
            } finally {
                process.destroyForcibly().waitFor();
            }
            Files.copy(video.path(), out);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("ffmpeg was interrupted");
        }
    }

    private List<String> command(FrameFormat format, int fps, Path video) {
        // Players need an even width and height. They also disagree about untagged colours, so BT.709 is named.
        String filters = String.format(
                Locale.ROOT,
                "format=rgb24,pad=ceil(iw/2)*2:ceil(ih/2)*2:color=0x%06X,scale=out_color_matrix=bt709,format=yuv420p",
                format.palette()[0]);
        var command = new ArrayList<>(ffmpeg);
        command.addAll(List.of("-loglevel", "error", "-f", "rawvideo", "-pixel_format", "pal8"));
        command.addAll(
                List.of("-video_size", format.width() + "x" + format.height(), "-framerate", String.valueOf(fps)));
        command.addAll(List.of("-i", "pipe:0", "-vf", filters));
        command.addAll(List.of("-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1"));
        command.addAll(codec.options(format, fps));
        command.addAll(List.of("-movflags", "+faststart", "-f", "mp4", "-y", "file:" + video));
        return command;
    }

    /** Pipes the frames to ffmpeg, each followed by the palette. Returns false if ffmpeg stopped reading. */
    private static boolean feed(Process process, FrameFormat format, FrameSupplier frames) {
        ByteBuffer palette =
                ByteBuffer.allocate(FrameFormat.COLOURS * Integer.BYTES).order(ByteOrder.nativeOrder());
        for (int colour : format.palette()) {
            palette.putInt(0xFF000000 | colour);
        }
        try (OutputStream pipe = process.getOutputStream()) {
            for (byte[] frame = frames.next(); frame != null; frame = frames.next()) {
                pipe.write(frame, 0, format.pixels());
                pipe.write(palette.array());
            }
            return true;
        } catch (IOException brokenPipe) {
            return false;
        }
    }

    private static IOException failure(Process process, Path log) throws IOException {
        String reason = new String(Files.readAllBytes(log), UTF_8)
                .strip()
                .lines()
                .findFirst()
                .orElse("it gave no reason");
        return new IOException("ffmpeg failed with exit code " + process.exitValue() + ": " + reason);
    }
}
