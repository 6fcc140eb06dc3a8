package dev.lockstep.life;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.lockstep.runtime.Monitor;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The expected pictures follow from a glider's shape, and from its moving one cell diagonally in four generations. */
class PictureWriterTest {
    private static final Box GLIDER_BOX = Box.of(0, 0, 3, 3);
    private static final PictureOptions DEFAULT = PictureOptions.DEFAULT;

    @TempDir
    private Path folder;

    private Pattern glider;

    @BeforeEach
    void readGlider() throws IOException {
        glider = Pattern.parse("#CXRLE Pos=0,0\nx = 3, y = 3\nbo$2bo$3o!");
    }

    /** Reads a picture as rows with a star for each bright pixel. */
    private List<String> rows(String name) throws IOException {
        BufferedImage image = ImageIO.read(folder.resolve(name).toFile());
        return IntStream.range(0, image.getHeight())
                .mapToObj(y -> IntStream.range(0, image.getWidth())
                        .mapToObj(x -> (image.getRGB(x, y) >> 8 & 0xFF) > 128 ? "*" : ".")
                        .collect(Collectors.joining()))
                .toList();
    }

    @Test
    void byDefaultASmallPatternIsMagnifiedWithAMarginAndGridLines() throws IOException {
        PictureWriter.Result written = PictureWriter.write(glider, folder.resolve("a.png"));
        assertThat(written.frames()).isOne();
        assertThat(written.framing().viewport().cells()).isEqualTo(Box.of(-2, -2, 7, 7));
        assertThat(written.framing().hasGridLines()).isTrue();
        assertThat(rows("a.png")).hasSize(7 * 16);
        assertThat(rows("a.png").get(2 * 16)).isEqualTo(".".repeat(48) + "*".repeat(15) + ".".repeat(49));
    }

    @Test
    void theWindowTheScaleAndTheGridLinesCanBeChosen() throws IOException {
        PictureOptions doubled = DEFAULT.withWindow(GLIDER_BOX).withScale(2);
        PictureWriter.write(glider, folder.resolve("plain.png"), doubled);
        PictureWriter.write(glider, folder.resolve("ruled.png"), doubled.withGridLines(true));
        assertThat(rows("plain.png")).containsExactly("..**..", "..**..", "....**", "....**", "******", "******");
        assertThat(rows("ruled.png")).containsExactly("..*...", "......", "....*.", "......", "*.*.*.", "......");
    }

    @Test
    void aScaleWithASizeCropsTheWindowAroundItsMiddle() throws IOException {
        PictureWriter.write(
                glider,
                folder.resolve("a.png"),
                DEFAULT.withScale(1).withSize(3, 3).withGridLines(true));
        assertThat(rows("a.png")).containsExactly(".*.", "..*", "***");
    }

    @Test
    void aLargeWindowIsZoomedOutToFit() {
        Framing framing = Framing.of(Box.of(0, 0, 1 << 20, 1 << 19), DEFAULT.withGridLines(true));
        assertThat(framing.viewport().level()).isEqualTo(10);
        assertThat(List.of(framing.width(), framing.height(), framing.scale())).containsExactly(1024, 512, 1);
        assertThat(framing.hasGridLines()).isFalse();
    }

    @Test
    void anAnimationsWindowHoldsEveryFrame() throws IOException {
        PictureOptions options =
                DEFAULT.withGenerations(12).withFrameInterval(8).withScale(1);
        PictureWriter.Result written = PictureWriter.write(glider, folder.resolve("g{generation}.png"), options);
        assertThat(written.frames()).isEqualTo(3);
        assertThat(written.framing().viewport().cells()).isEqualTo(Box.of(-2, -2, 10, 10));
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("g0.png", "g8.png", "g12.png");
        assertThat(rows("g12.png").subList(5, 8)).containsExactly("......*...", ".......*..", ".....***..");
    }

    @Test
    void aCancelledRunKeepsItsFramesAndLeavesTheUniverseThere() throws IOException {
        try (var universe = InteractiveUniverse.of(glider, UniverseOptions.DEFAULT)) {
            Monitor stopsAtEight = new Monitor() {
                @Override
                public boolean cancelled() {
                    return folder.resolve("g8.png").toFile().exists();
                }
            };
            PictureOptions options =
                    DEFAULT.withGenerations(400).withFrameInterval(4).withWindow(GLIDER_BOX);
            int frames = PictureWriter.write(universe, folder.resolve("g{generation}.png"), options, stopsAtEight)
                    .frames();
            assertThat(universe.generation()).isBetween(BigInteger.valueOf(8), BigInteger.valueOf(12));
            assertThat(folder.toFile().list()).hasSize(frames).contains("g0.png", "g" + universe.generation() + ".png");
        }
    }

    @Test
    void aFramingDrawsPixelsWithoutAFile() {
        try (var universe = InteractiveUniverse.of(glider, UniverseOptions.DEFAULT)) {
            byte[] pixels = Framing.of(GLIDER_BOX, DEFAULT.withScale(1)).draw(universe);
            assertThat(IntStream.range(0, pixels.length).filter(i -> pixels[i] != InteractiveUniverse.EMPTY_INDEX))
                    .containsExactly(1, 5, 6, 7, 8);
        }
    }

    @Test
    void whatCannotBeDrawnIsRefusedAndLeavesNoFile() {
        assertRefused("a.jpg", DEFAULT, "end it in .png, .gif or .mp4");
        assertRefused("a.gif", DEFAULT.withFrameRate(60), "at most 50 frames a second");
        assertRefused("a.gif", DEFAULT.withGenerations(1L << 40).withFrameInterval(1), "1000000 frames");
        assertRefused("a.png", DEFAULT.withScale(10_000), "not 70000x70000");
        assertRefused("a.png", DEFAULT.withScale(1).withWindow(Box.of(0, 0, 1L << 40, 1)), "too large");
        assertThat(folder).isEmptyDirectory();
        assertThatIllegalArgumentException().isThrownBy(() -> DEFAULT.withGenerations(-1));
        assertThatIllegalArgumentException().isThrownBy(() -> DEFAULT.withFrameInterval(0));
        assertThatIllegalArgumentException().isThrownBy(() -> DEFAULT.withFrameRate(0));
        assertThatIllegalArgumentException().isThrownBy(() -> DEFAULT.withScale(0));
        assertThatIllegalArgumentException().isThrownBy(() -> DEFAULT.withSize(16_000, 16_000));
    }

    private void assertRefused(String name, PictureOptions options, String cause) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PictureWriter.write(glider, folder.resolve(name), options))
                .withMessageContaining(cause)
                .withMessageNotContaining("--");
    }
}
