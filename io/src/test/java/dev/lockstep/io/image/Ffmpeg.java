package dev.lockstep.io.image;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Decodes images with the installed ffmpeg. */
final class Ffmpeg {
    private Ffmpeg() {}

    /** Finds ffmpeg on the PATH. Without it the test is skipped, or fails if {@code CI} is set. */
    static Path program() {
        Optional<Path> found = Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder, "ffmpeg").toAbsolutePath())
                .filter(Files::isExecutable)
                .findFirst();
        assumeTrue(found.isPresent() || !System.getenv().getOrDefault("CI", "").isEmpty(), "needs ffmpeg on the PATH");
        return found.orElseThrow(() -> new IllegalStateException("CI is set, and this test needs ffmpeg on the PATH"));
    }

    /** Checks the size of every frame of a file, and returns their pixels as 0xRRGGBB. */
    static List<int[]> decode(Path file, int width, int height) throws IOException, InterruptedException {
        var command = new ArrayList<>(List.of(program().toString(), "-nostdin", "-v", "error", "-xerror"));
        command.addAll(List.of("-i", "file:" + file, "-fps_mode", "passthrough"));
        command.addAll(List.of("-c:v", "ppm", "-pix_fmt", "rgb24", "-f", "image2pipe", "-"));
        Process ffmpeg = new ProcessBuilder(command).start();
        var bytes = ByteBuffer.wrap(ffmpeg.getInputStream().readAllBytes());
        assertThat(new String(ffmpeg.getErrorStream().readAllBytes(), UTF_8)).isEmpty();
        assertThat(ffmpeg.waitFor()).isZero();
        String expectedHeader = "P6\n" + width + " " + height + "\n255\n";
        var frames = new ArrayList<int[]>();
        while (bytes.hasRemaining()) {
            byte[] header = new byte[expectedHeader.length()];
            bytes.get(header);
            assertThat(new String(header, UTF_8)).isEqualTo(expectedHeader);
            int[] frame = new int[width * height];
            for (int i = 0; i < frame.length; i++) {
                frame[i] = (bytes.getShort() & 0xFFFF) << 8 | (bytes.get() & 0xFF);
            }
            frames.add(frame);
        }
        return frames;
    }
}
