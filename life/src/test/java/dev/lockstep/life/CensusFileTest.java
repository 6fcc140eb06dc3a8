package dev.lockstep.life;

import static dev.lockstep.life.SoupSearchTest.ON_CPU;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Monitor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests resuming and locking a census file. */
class CensusFileTest {
    private static final SoupSearch SEARCH = SoupSearch.of(Rule.LIFE, "C1", ON_CPU);

    @TempDir
    Path folder;

    @AfterAll
    static void closeSearch() {
        SEARCH.close();
    }

    private static SoupRange soups(long first, long count) {
        return new SoupRange("1", first, count);
    }

    /** A backend that counts half of a range, hands that to the checkpoint, and then fails. */
    private static final class FailingBackend implements CensusBackend {
        @Override
        public Census count(
                SoupRange range, long minLifespan, Monitor monitor, Optional<Consumer<Census>> checkpoints) {
            Census half = SEARCH.count(new SoupRange(range.root(), range.first(), range.count() / 2));
            if (checkpoints.isPresent()) {
                checkpoints.get().accept(half);
                throw new IllegalStateException("the power has failed");
            }
            return half;
        }

        @Override
        public Device device() {
            return Device.CPU;
        }

        @Override
        public String reason() {
            return "it is a test";
        }

        @Override
        public void close() {}
    }

    @Test
    void resumingCountsOnlyTheMissingSoups() throws IOException {
        Path path = folder.resolve("soups.census.gz");
        SEARCH.count(soups(10, 10)).write(path);
        var shares = new ArrayList<Double>();
        var monitor = new Monitor() {
            @Override
            public void progress(double share) {
                shares.add(share);
            }
        };
        try (var file = CensusFile.open(path)) {
            assertThat(file.missing(SEARCH, soups(0, 50))).containsExactly(soups(0, 10), soups(20, 30));
            assertThat(file.resume(SEARCH, soups(0, 50), monitor)).isEqualTo(SEARCH.count(soups(0, 50)));
            assertThat(file.missing(SEARCH, soups(0, 50))).isEmpty();
        }
        assertThat(shares).isSorted().contains(0.25).endsWith(1.0);
        assertThat(Census.read(path)).isEqualTo(SEARCH.count(soups(0, 50)));
    }

    @Test
    void aCheckpointKeepsTheEarlierSoupsAndSurvivesAFailure() throws IOException {
        Path path = folder.resolve("soups.census");
        SEARCH.count(soups(0, 10)).write(path);
        try (var file = CensusFile.open(path);
                var failing = SoupSearch.of(new FailingBackend())) {
            assertThatThrownBy(() -> file.resume(failing, soups(0, 30), Monitor.NONE))
                    .hasMessageContaining("power");
        }
        assertThat(Census.read(path)).isEqualTo(SEARCH.count(soups(0, 20)));
    }

    @Test
    void aFileHasOneWriterAtATime() throws IOException {
        Path path = folder.resolve("soups.census");
        var first = CensusFile.open(path);
        assertThat(first.read()).isEmpty();
        assertThatThrownBy(() -> CensusFile.open(path))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("another census");
        first.close();
        try (var _ = CensusFile.open(path)) {
            first.close();
            assertThatThrownBy(() -> CensusFile.open(path)).hasMessageContaining("another census");
            assertThatThrownBy(() -> first.resume(SEARCH, soups(0, 1), Monitor.NONE))
                    .hasMessageContaining("closed");
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void soupsInTheFileAreNeverLostOrMixedWithOthers() throws IOException {
        Path path = folder.resolve("soups.census");
        Path part = folder.resolve("part.census");
        Census saved = SEARCH.count(soups(0, 30));
        try (var file = CensusFile.open(path);
                var other = SoupSearch.of(Rule.LIFE, "C2_1", ON_CPU)) {
            saved.write(part);
            assertThat(file.replaceWithSum(List.of(part))).isEqualTo(saved);
            SEARCH.count(soups(1, 40)).write(part);
            assertThatThrownBy(() -> file.replaceWithSum(List.of(path, part))).hasMessageContaining("cannot be merged");
            assertThatThrownBy(() -> file.replaceWithSum(List.of(part))).hasMessageContaining("lacks");
            assertThatThrownBy(() -> file.resume(other, soups(30, 5), Monitor.NONE))
                    .hasMessageContaining("symmetries differ");
            assertThatThrownBy(() -> file.resume(SEARCH, new SoupRange("12", 0, 5), Monitor.NONE))
                    .hasMessageContaining("both have the seed");
        }
        assertThat(Census.read(path)).isEqualTo(saved);
    }

    @Test
    void aCensusThatCannotBeSavedComesWithTheException() throws IOException {
        Path path = folder.resolve("soups.census");
        var blockTheFile = new Monitor() {
            @Override
            public void progress(double share) {
                try {
                    Files.createDirectories(path);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        };
        try (var file = CensusFile.open(path)) {
            assertThatThrownBy(() -> file.resume(SEARCH, soups(0, 5), blockTheFile))
                    .hasMessageContaining("cannot write")
                    .isInstanceOfSatisfying(
                            CensusFile.NotSavedException.class,
                            e -> assertThat(e.census()).isEqualTo(SEARCH.count(soups(0, 5))));
        }
    }
}
