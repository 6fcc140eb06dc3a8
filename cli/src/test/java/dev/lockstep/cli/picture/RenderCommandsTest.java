package dev.lockstep.cli.picture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lockstep.cli.Invocation;
import dev.lockstep.cli.Main;
import dev.lockstep.runtime.Needs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs both render commands, and checks their files with ffmpeg. */
class RenderCommandsTest {
    private static final String GLIDER = "#CXRLE Pos=0,0\nx = 3, y = 3\nbo$2bo$3o!";
    private static final List<String> GLIDER_ROWS = List.of(".*.", "..*", "***");

    @TempDir
    private Path folder;

    private String[] words(String line, String file) {
        return Stream.concat(
                        Stream.of(line.split(" ")),
                        Stream.of("-o", folder.resolve(file).toString()))
                .toArray(String[]::new);
    }

    private String render(String stdin, String line, String file) {
        Invocation result = Invocation.withInput(stdin, words(line, file));
        assertThat(result.err()).isEmpty();
        assertThat(result.code()).isZero();
        return result.out();
    }

    private DecodedImage read(String file) throws Exception {
        return DecodedImage.of(folder.resolve(file));
    }

    private static List<String> part(List<String> rows, int at) {
        return rows.subList(at, at + 3).stream()
                .map(row -> row.substring(at, at + 3))
                .toList();
    }

    @Test
    void aSmallPatternIsMagnifiedWithAMargin() throws Exception {
        assertThat(render(GLIDER, "life render - --json", "a.png"))
                .contains(
                        "\"population\":5",
                        "\"window\":{\"x\":-2,\"y\":-2,\"width\":7,\"height\":7}",
                        "\"scale\":16",
                        "\"frames\":1");
        assertThat(read("a.png").cells(0, 16))
                .containsExactly(".......", ".......", "...*...", "....*..", "..***..", ".......", ".......");
    }

    @ParameterizedTest
    @CsvSource({"a.gif", "-y $(x) %d:;.mp4"})
    void anAnimationFramesTheWholeRun(String name) throws Exception {
        Needs.program("ffmpeg");
        assertThat(render(GLIDER, "life render - -g 16 --every 4", name)).contains("5 frames of 176x176");
        DecodedImage animation = read(name);
        assertThat(animation.frames()).hasSize(5);
        for (int frame = 0; frame < 5; frame++) {
            assertThat(part(animation.cells(frame, 16), 2 + frame)).isEqualTo(GLIDER_ROWS);
            assertThat(String.join("", animation.cells(frame, 16)).replace(".", ""))
                    .hasSize(5);
        }
    }

    @Test
    void anMp4OfAnOddSizeKeepsItsColours() throws Exception {
        Needs.program("ffmpeg");
        String line = "life render xs4_33 -g 0 --colour age --size 201x201";
        render("", line, "a.mp4");
        render("", line, "a.png");
        DecodedImage animation = read("a.mp4");
        int exact = read("a.png").colour(0, 80, 80);
        assertThat(animation.width()).isEqualTo(202);
        assertThat(exact >> 8 & 0xFF).isGreaterThan(200);
        for (int shift = 0; shift < 24; shift += 8) {
            assertThat(animation.colour(0, 80, 80) >> shift & 0xFF).isCloseTo(exact >> shift & 0xFF, within(6));
        }
    }

    @Test
    void aSeriesIsNamedByGenerationAndEndsWithTheLast() throws Exception {
        render(GLIDER, "life render - -g 12 --every 8 --window -1,-1,8x8 --size 8x8", "g{generation}.png");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("g0.png", "g8.png", "g12.png");
        assertThat(part(read("g12.png").cells(0, 1), 4)).isEqualTo(GLIDER_ROWS);
    }

    @Test
    void aStillOfAgesTellsABlinkersMiddleFromItsEnds() throws Exception {
        render(
                "#CXRLE Pos=0,0\nx = 3, y = 1\n3o!",
                "life render - -g 2^70 --colour age --window 0,0,3x1 --size 3x1",
                "a.png");
        int[] row = read("a.png").frames().getFirst();
        assertThat(row[0]).isEqualTo(row[2]);
        assertThat(row[0] >> 8 & 0xFF).isGreaterThan(2 * (row[0] >> 16));
        assertThat(row[1] >> 16).isGreaterThan(2 * (row[1] >> 8 & 0xFF));
    }

    @Test
    void aHugePatternIsZoomedOutToFit() throws Exception {
        assertThat(render("", "life render gosper-gun -g 2^60 --size 200x200 --json", "a.png"))
                .contains("\"level\":51");
        DecodedImage picture = read("a.png");
        // Gliders go a cell along the diagonal in four generations, so the stream is 2^58 long.
        assertThat(picture.colour(0, 100, 100)).isNotEqualTo(picture.colour(0, 100, 50));
        assertThat(picture.colour(0, 190, 190)).isEqualTo(picture.colour(0, 100, 50));
    }

    @ParameterizedTest
    @CsvSource({
        "life, --random 90x70 -g 30 --seed 4 --verify --rule 345/2/4 --every 7",
        "particles, fountain --count 2000 --steps 90 --seed 4 --verify --every 40"
    })
    void aRenderEndsInTheStateThatARunDoes(String group, String arguments) {
        String run = Invocation.of((group + " run " + arguments + " --json").split(" ", -1))
                .out()
                .strip();
        String digest = run.substring(run.lastIndexOf("\"digest\"")).substring(0, 27);
        assertThat(render("", group + " render " + arguments + " --json", "a.gif"))
                .contains(digest, "\"seed\":4");
    }

    @Test
    void aFallingParticleIsLowerInEachFrame() throws Exception {
        String out = render(
                "x,y,z,vx,vy,vz\n0,0,0,0,-1,0\n",
                "particles render --initial - --steps 100 --every 25 --size 160x120",
                "a.gif");
        assertThat(out).contains("5 frames of 160x120");
        List<Integer> rows = read("a.gif").frames().stream()
                .map(frame -> Arrays.mismatch(frame, filled(frame)) / 160)
                .toList();
        assertThat(rows).hasSize(5).isSorted().doesNotHaveDuplicates();
        assertThat(rows.getLast() - rows.getFirst()).isGreaterThan(80);
    }

    private static int[] filled(int[] frame) {
        int[] background = new int[frame.length];
        Arrays.fill(background, frame[0]);
        return background;
    }

    @Test
    void ctrlCLeavesAnAnimationOfTheFramesSoFar() throws Exception {
        Invocation result = Invocation.capture("", console -> {
            console.interruption().request();
            return Main.run(console, words("life render --random 40x30 -g 1e5 --every 1", "a.gif"));
        });
        assertThat(result.code()).isEqualTo(130);
        assertThat(result.err()).contains("stopped at generation 0");
        assertThat(read("a.gif").frames()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "life render glider|a.jpg|end it in .png, .gif or .mp4",
                "life render glider|none/a.png|there is no folder",
                "life render glider|a{generation}.gif|an animation is one file",
                "life render glider --every 0|a.gif|--every must be at least 1",
                "life render glider -g 2^40 --every 1|a.gif|raise --every",
                "life render glider --fps 60|a.gif|at most 50 frames a second",
                "life render glider --size 100|a.gif|not a size such as",
                "life render glider --size 16000x16000|a.gif|the limit of 33554432 pixels",
                "life render glider --window 0,0,0x5|a.gif|not a corner and a size",
                "particles render fountain --steps 1 --pitch 91|a.gif|from -90 to 90",
                "particles render fountain --steps 1 --zoom 0|a.gif|above 0",
                "particles render fountain --steps 9 --gravity 0,3e38,0 --dt 1 --count 10|a.gif|not finite"
            })
    void aRefusalNamesItsCauseAndLeavesTheEarlierFile(String line, String file, String cause) throws Exception {
        Path earlier = Files.writeString(folder.resolve("a.gif"), "earlier");
        Invocation result = Invocation.of(words(line, file));
        assertThat(result.err()).contains(cause);
        assertThat(result.code()).isEqualTo(2);
        assertThat(folder.toFile().list()).containsExactly("a.gif");
        assertThat(earlier).hasContent("earlier");
    }
}
