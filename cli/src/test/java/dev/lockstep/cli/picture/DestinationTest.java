package dev.lockstep.cli.picture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.io.image.Frames;
import dev.lockstep.io.image.Picture;
import dev.lockstep.runtime.Needs;
import dev.lockstep.runtime.UnavailableException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The image formats, as ffmpeg reads them. */
class DestinationTest {
    private final SplittableRandom random = new SplittableRandom(1);
    private final int[] palette = random.ints(256, 0, 1 << 24).toArray();

    @TempDir
    private Path folder;

    private PictureOutput to(String name, String path) throws IOException {
        return PictureOutput.of(folder.resolve(name).toString(), "{n}", Optional.empty(), path);
    }

    private static Frames framesOf(List<byte[]> list) {
        Iterator<byte[]> each = list.iterator();
        return () -> each.hasNext() ? each.next() : null;
    }

    private int[] colours(byte[] frame) {
        return IntStream.range(0, frame.length)
                .map(i -> palette[frame[i] & 0xFF])
                .toArray();
    }

    /** Runs of noise of every length end the codes at each width, and long ones fill the table many times. */
    @ParameterizedTest
    @CsvSource({"a.gif, 1, 1, 3", "a.gif, 1100, 1, 1100", "a.gif, 301, 203, 30", "a.png, 1, 1, 1", "a.png, 301, 203, 1"
    })
    void everyPixelOfEveryFrameIsKept(String name, int width, int height, int count) throws Exception {
        var frames = new ArrayList<byte[]>();
        byte[] frame = new byte[width * height];
        for (int i = 0; i < count; i++) {
            int length = height == 1 ? Math.min(i, width) : i == 0 ? frame.length : random.nextInt(frame.length);
            int from = random.nextInt(frame.length - length + 1);
            int kinds = height == 1 ? 256 : 256 >> (i % 9);
            for (int pixel = from; pixel < from + length; pixel++) {
                frame[pixel] = (byte) random.nextInt(kinds);
            }
            frames.add(frame.clone());
        }
        to(name, "").write(new Picture(width, height, palette), framesOf(frames), () -> "");
        Decoded read = Decoded.of(folder.resolve(name));
        assertThat(read.width()).isEqualTo(width);
        assertThat(read.frames())
                .containsExactlyElementsOf(frames.stream().map(this::colours).toList());
    }

    @Test
    void aMissingFfmpegIsRefusedWithItsRemedy() {
        assertThatThrownBy(() -> to("a.mp4", folder.toString()))
                .isInstanceOf(UnavailableException.class)
                .hasMessageContaining("install it");
    }

    /** The real ffmpeg, except that it fails if its arguments match a shell pattern. */
    private Path ffmpegWithout(String pattern) throws IOException {
        Path script = Files.writeString(
                folder.resolve("ffmpeg"),
                "#!/bin/sh\ncase $* in " + pattern + ") echo 'Unknown encoder' >&2; exit 8;; esac\nexec "
                        + Needs.program("ffmpeg") + " \"$@\"\n");
        assertThat(script.toFile().setExecutable(true)).isTrue();
        return script;
    }

    @Test
    void anFfmpegWithNoH264IsRefusedBeforeAnyFrame() throws IOException {
        ffmpegWithout("*libx264*|*h264*");
        assertThatThrownBy(() -> to("a.mp4", folder.toString()))
                .isInstanceOf(UnavailableException.class)
                .hasMessageContainingAll("H.264", "Unknown encoder", "libx264", ".gif");
    }

    @Test
    void withoutX264AnotherEncoderMakesH264() throws IOException {
        ffmpegWithout("*libx264*");
        to("a.mp4", folder.toString())
                .write(new Picture(64, 48, palette), framesOf(List.of(new byte[64 * 48])), () -> "");
        // The name of the box that holds an H.264 track's settings.
        assertThat(folder.resolve("a.mp4")).content(StandardCharsets.ISO_8859_1).contains("avcC");
    }

    @Test
    void aFailingFfmpegIsQuotedAndLeavesTheEarlierFile() throws IOException {
        Path broken = ffmpegWithout("*500x500*");
        Path film = Files.writeString(folder.resolve("a.mp4"), "earlier");
        assertThatThrownBy(() -> to("a.mp4", folder.toString())
                        .write(new Picture(500, 500, palette), () -> new byte[250_000], () -> ""))
                .hasMessageContaining("ffmpeg failed with exit code 8: Unknown encoder");
        assertThat(film).hasContent("earlier");
        try (var files = Files.list(folder)) {
            assertThat(files).containsExactlyInAnyOrder(broken, film);
        }
    }
}
