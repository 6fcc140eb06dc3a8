package dev.lockstep.cli.picture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.runtime.Needs;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A picture or an animation, as ffmpeg decodes it. Each frame has a colour 0xRRGGBB for each pixel. */
record DecodedImage(int width, int height, List<int[]> frames) {
    private static final Pattern HEADER = Pattern.compile("P6\n(\\d+) (\\d+)\n255\n");

    static DecodedImage of(Path file) throws IOException, InterruptedException {
        Process ffmpeg = new ProcessBuilder(
                        Needs.program("ffmpeg").toString(),
                        "-nostdin",
                        "-v",
                        "error",
                        "-xerror",
                        "-i",
                        "file:" + file,
                        "-fps_mode",
                        "passthrough",
                        "-c:v",
                        "ppm",
                        "-pix_fmt",
                        "rgb24",
                        "-f",
                        "image2pipe",
                        "-")
                .start();
        var bytes = ByteBuffer.wrap(ffmpeg.getInputStream().readAllBytes());
        assertThat(new String(ffmpeg.getErrorStream().readAllBytes(), UTF_8)).isEmpty();
        assertThat(ffmpeg.waitFor()).isZero();
        Matcher header = HEADER.matcher(new String(bytes.array(), 0, Math.min(30, bytes.limit()), UTF_8));
        assertThat(header.lookingAt()).isTrue();
        var decoded = new DecodedImage(
                Integer.parseInt(header.group(1)), Integer.parseInt(header.group(2)), new ArrayList<>());
        while (bytes.hasRemaining()) {
            bytes.position(bytes.position() + header.end());
            int[] frame = new int[decoded.width * decoded.height];
            for (int i = 0; i < frame.length; i++) {
                frame[i] = (bytes.getShort() & 0xFFFF) << 8 | (bytes.get() & 0xFF);
            }
            decoded.frames.add(frame);
        }
        return decoded;
    }

    int colour(int frame, int x, int y) {
        return frames.get(frame)[y * width + x];
    }

    /** Reads the cells of a frame as rows of dots and stars. Each cell is {@code scale} pixels wide. */
    List<String> cells(int frame, int scale) {
        var rows = new ArrayList<String>();
        for (int y = scale / 2; y < height; y += scale) {
            var row = new StringBuilder();
            for (int x = scale / 2; x < width; x += scale) {
                row.append((colour(frame, x, y) >> 8 & 0xFF) > 128 ? '*' : '.');
            }
            rows.add(row.toString());
        }
        return rows;
    }
}
