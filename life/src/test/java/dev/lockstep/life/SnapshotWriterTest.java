package dev.lockstep.life;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.lockstep.runtime.Monitor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests saving a running universe to files and streams. A glider moves one cell down and right in 4 generations. */
class SnapshotWriterTest {
    private static final BigInteger TOO_FAR_FOR_RLE = BigInteger.TWO.pow(64);

    private final List<String> warnings = new ArrayList<>();

    @TempDir
    Path folder;

    private static Universe glider() {
        return Universe.of(Pattern.builtIn("glider"));
    }

    private static Universe hugeGun() {
        Universe gun = Universe.of(Pattern.builtIn("gosper-gun"));
        gun.advance(TOO_FAR_FOR_RLE, Monitor.NONE);
        return gun;
    }

    private SnapshotWriter to(String name) throws IOException {
        return SnapshotWriter.to(folder.resolve(name), warnings::add);
    }

    @Test
    void aNumberedNameGetsAFileForEverySave() throws IOException {
        try (var universe = glider();
                var snapshots = to("g{generation}.rle")) {
            for (int i = 0; i < 20; i++) {
                universe.advance(4);
                snapshots.save(universe);
            }
        }
        for (int i = 1; i <= 20; i++) {
            assertThat(Pattern.read(folder.resolve("g" + 4 * i + ".rle")).box()).contains(Box.of(i, i, 3, 3));
        }
    }

    @Test
    void aCheckpointEndsWithTheLastGenerationAndWarnsOnce() throws IOException {
        try (var universe = glider();
                var snapshots = to("last.lif")) {
            for (int i = 0; i < 20; i++) {
                snapshots.saveUnlessBusy(universe);
                universe.advance(4);
            }
            snapshots.saveAndClose(universe);
        }
        assertThat(Pattern.read(folder.resolve("last.lif")).box()).contains(Box.of(20, 20, 3, 3));
        assertThat(warnings).singleElement().asString().contains("does not keep the generation");
    }

    @Test
    void aCheckpointHoldsTheLastSaveAndAClosedWriterRefusesMore() throws IOException {
        try (var universe = glider()) {
            var snapshots = to("last.rle");
            try (snapshots) {
                for (int i = 0; i < 20; i++) {
                    universe.advance(4);
                    snapshots.save(universe);
                }
            }
            assertThatIllegalStateException().isThrownBy(() -> snapshots.save(universe));
        }
        assertThat(Pattern.read(folder.resolve("last.rle")).generation()).isEqualTo(80);
    }

    @Test
    void aStreamReceivesEverySaveInOrder() throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var universe = glider();
                var snapshots = SnapshotWriter.to(bytes, "memory", Format.RLE)) {
            for (int i = 0; i < 3; i++) {
                universe.advance(4);
                snapshots.save(universe);
            }
        }
        assertThat(bytes.toString(UTF_8)).containsSubsequence("Pos=1,1 Gen=4", "Pos=2,2 Gen=8", "Pos=3,3 Gen=12");
    }

    @Test
    void aResultThatOutgrowsItsFormatIsSavedUnderAnUnusedName() throws IOException {
        Path earlier = Files.writeString(folder.resolve("gun.rle.mc"), "earlier");
        try (var universe = hugeGun();
                var snapshots = to("gun.rle")) {
            assertThatIOException()
                    .isThrownBy(() -> snapshots.saveAndClose(universe))
                    .withMessageContaining("too large for RLE")
                    .withMessageEndingWith("gun.rle.2.mc instead");
        }
        assertThat(Pattern.read(folder.resolve("gun.rle.2.mc")).generation()).isEqualTo(TOO_FAR_FOR_RLE);
        assertThat(earlier).hasContent("earlier");
    }

    @Test
    void aFailureInTheBackgroundIsThrownOnceByTheNextCall() throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var universe = hugeGun();
                var snapshots = SnapshotWriter.to(bytes, "memory", Format.RLE)) {
            snapshots.save(universe);
            assertThatIOException()
                    .isThrownBy(() -> snapshots.save(universe))
                    .withMessageEndingWith("written to memory as .mc instead");
        }
        assertThat(Pattern.parse(bytes.toString(UTF_8)).generation()).isEqualTo(TOO_FAR_FOR_RLE);
    }

    @Test
    void aPatternThatTheCallerStillHasIsOnlyRefused() throws IOException {
        try (var universe = hugeGun();
                var snapshots = to("gun.rle")) {
            assertThatIOException().isThrownBy(() -> snapshots.write(universe.snapshot()));
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void anUnusableDestinationIsRefusedBeforeAnythingIsSaved() throws IOException {
        assertThatIllegalArgumentException().isThrownBy(() -> to("out.txt")).withMessageContaining(".rle");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> to("{generation}/out.rle"))
                .withMessageContaining("folder");
        assertThatIOException().isThrownBy(() -> to("none/out.rle")).withMessageContaining("no folder");
        try (var snapshots = to("out.cells")) {
            assertThatIOException()
                    .isThrownBy(() -> snapshots.checkCanHold(Rule.parse("/2/3")))
                    .withMessageContaining("two states");
        }
    }
}
