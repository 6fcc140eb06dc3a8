package dev.lockstep.io.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Writes each image format, and checks it with ffmpeg, which shares no code with the PNG and GIF encoders. */
class ImageOutputTest {
    private final SplittableRandom random = new SplittableRandom(1);
    private final int[] palette = random.ints(256, 0, 1 << 24).toArray();

    @TempDir
    private Path folder;

    /** Programs are looked for only in the test's own folder. */
    private ImageOutput output(String name, Integer fps) throws IOException {
        return ImageOutput.of(
                folder.resolve(name),
                "{n}",
                fps,
                program -> Optional.of(folder.resolve(program)).filter(Files::exists));
    }

    private void write(String name, int width, int height, FrameSupplier frames) throws IOException {
        output(name, null).writer().write(new FrameFormat(width, height, palette), frames, () -> BigInteger.ZERO);
    }

    private static FrameSupplier framesOf(List<byte[]> list) {
        Iterator<byte[]> each = list.iterator();
        return () -> each.hasNext() ? each.next() : null;
    }

    private int[] colours(byte[] frame) {
        return IntStream.range(0, frame.length)
                .map(i -> palette[frame[i] & 0xFF])
                .toArray();
    }

    /** Noise of every length ends GIF's LZW stream at each code width, and long runs fill its table many times. */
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
        write(name, width, height, framesOf(frames));
        assertThat(Ffmpeg.decode(folder.resolve(name), width, height))
                .containsExactlyElementsOf(frames.stream().map(this::colours).toList());
    }

    @Test
    void aGifLoopsAndItsDelaysAddUpToTheFrameRate() throws IOException {
        var frames = List.of(new byte[] {0, 0, 0, 0}, new byte[] {0, 0, 0, 1}, new byte[] {0, 0, 0, 1});
        output("a.gif", 30).writer().write(new FrameFormat(2, 2, palette), framesOf(frames), () -> BigInteger.ZERO);
        // By the GIF89a specification, each frame has a control block with "do not dispose" and the delay in hundredths
        // of a second, and later a descriptor with its left, top, width and height.
        String loop = HexFormat.of().formatHex("NETSCAPE2.0".getBytes(StandardCharsets.US_ASCII)) + "0301000000";
        assertThat(HexFormat.of().formatHex(Files.readAllBytes(folder.resolve("a.gif"))))
                .containsOnlyOnce(loop)
                .containsSubsequence(
                        "21f9040403000000", "2c0000000002000200",
                        "21f9040403000000", "2c0100010001000100",
                        "21f9040404000000", "2c0000000001000100");
    }

    @Test
    void aGifIsWrittenWhileItsFramesAreStillComing() throws IOException {
        var out = new ByteArrayOutputStream();
        var sizes = new ArrayList<Integer>();
        byte[] noise = new byte[400 * 400];
        GifEncoder.write(out, new FrameFormat(400, 400, palette), 20, () -> {
            sizes.add(out.size());
            random.nextBytes(noise);
            return sizes.size() <= 3 ? noise : null;
        });
        assertThat(sizes).hasSize(4).isSorted().doesNotHaveDuplicates();
    }

    @Test
    void aFailedWriteKeepsItsCause() {
        var full = new OutputStream() {
            @Override
            public void write(int ignored) throws IOException {
                throw new IOException("No space left on device");
            }
        };
        byte[] noise = new byte[400 * 400];
        random.nextBytes(noise);
        var format = new FrameFormat(400, 400, palette);
        assertThatThrownBy(() -> PngEncoder.write(full, format, noise)).hasMessage("No space left on device");
        assertThatThrownBy(() -> GifEncoder.write(full, format, 20, framesOf(List.of(noise))))
                .hasMessage("No space left on device");
    }

    @Test
    void aMissingFfmpegIsRefusedWithItsRemedy() {
        assertThatThrownBy(() -> output("a.mp4", null))
                .isInstanceOf(MissingEncoderException.class)
                .hasMessageContaining("install it");
    }

    /** Installs a script that runs the real ffmpeg, but fails if its arguments match a shell pattern. */
    private Path ffmpegWithout(String pattern) throws IOException {
        Path script = Files.writeString(
                folder.resolve("ffmpeg"),
                "#!/bin/sh\ncase $* in " + pattern + ") echo 'Unknown encoder' >&2; exit 8;; esac\nexec "
                        + Ffmpeg.program() + " \"$@\"\n");
        assertThat(script.toFile().setExecutable(true)).isTrue();
        return script;
    }

    @Test
    void anFfmpegWithNoH264IsRefusedBeforeAnyFrame() throws IOException {
        ffmpegWithout("*libx264*|*h264*");
        assertThatThrownBy(() -> output("a.mp4", null).writer())
                .isInstanceOf(MissingEncoderException.class)
                .hasMessageContainingAll("H.264", "Unknown encoder", "libx264", ".gif");
    }

    @Test
    void withoutX264AnotherEncoderMakesH264() throws IOException {
        ffmpegWithout("*libx264*");
        write("a.mp4", 64, 48, framesOf(List.of(new byte[64 * 48])));
        // The name of the box that holds an H.264 track's settings.
        assertThat(folder.resolve("a.mp4")).content(StandardCharsets.ISO_8859_1).contains("avcC");
    }

    @Test
    void aFailingFfmpegIsQuotedAndLeavesTheEarlierFile() throws IOException {
        Path broken = ffmpegWithout("*500x500*");
        Path video = Files.writeString(folder.resolve("a.mp4"), "earlier");
        assertThatThrownBy(() -> write("a.mp4", 500, 500, () -> new byte[250_000]))
                .hasMessageContaining("ffmpeg failed with exit code 8: Unknown encoder");
        assertThat(video).hasContent("earlier");
        try (var files = Files.list(folder)) {
            assertThat(files).containsExactlyInAnyOrder(broken, video);
        }
    }
}
