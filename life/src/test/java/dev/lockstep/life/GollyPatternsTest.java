package dev.lockstep.life;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.cells.Summary;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.Sweeps;
import dev.lockstep.runtime.UnavailableException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Every pattern that comes with Golly evolves as it does in bgolly. */
class GollyPatternsTest {
    /** This is several whole passes of the sparse engine and a partial one, and it makes HashLife's last step odd. */
    private static final int GENERATIONS = 203;

    /** bgolly steps a bounded grid slowly. */
    private static final int BOUNDED_GENERATIONS = 43;

    /** Some of the patterns are too large for the sparse engine. This cap makes it refuse them quickly. */
    private static final long TILE_MEMORY = 200L << 20;

    @Test
    void onEveryEngineThatRunsItsGrid() throws IOException {
        List<Path> all = Golly.patternFiles().stream().sorted().toList();
        assertThat(all).hasSizeGreaterThan(330);
        List<Path> files = Sweeps.sample("Golly's patterns", all, 8);
        List<String> outcomes =
                files.parallelStream().flatMap(file -> outcomes(file).stream()).toList();
        assertThat(outcomes)
                .containsOnly("auto same", "sparse same", "sparse too large", "hashlife same", "dense same");
        assertThat(outcomes).filteredOn("auto same"::equals).hasSameSizeAs(files);
        assertThat(outcomes).filteredOn("sparse too large"::equals).hasSizeLessThan(10);
    }

    private static List<String> outcomes(Path file) {
        try {
            return compare(file, Pattern.read(file));
        } catch (PatternFormatException e) {
            return List.of(e.getMessage());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<String> compare(Path file, Pattern start) throws IOException {
        String algorithm = Golly.algorithmFor(start.rule());
        boolean placed = Golly.keepsPosition(algorithm);
        int generations = start.rule().grid().isPresent() ? BOUNDED_GENERATIONS : GENERATIONS;
        Pattern golly = Golly.run(file, generations, algorithm);
        var outcomes = new ArrayList<String>();
        var engines = new ArrayList<>(Golly.fastEnginesFor(start.rule()));
        engines.add(Engine.AUTO);
        for (Engine engine : engines) {
            var options = UniverseOptions.DEFAULT
                    .withEngine(engine)
                    .withDevice(Device.CPU)
                    .withThreads(1);
            try (var universe =
                    Universe.of(start, engine == Engine.SPARSE ? options.withMemory(TILE_MEMORY) : options)) {
                universe.advance(generations);
                boolean same = measure(universe.snapshot(), placed).equals(measure(golly, placed));
                outcomes.add(engine + (same ? " same" : " differs on " + file));
            } catch (UnavailableException e) {
                outcomes.add(engine + " too large");
            }
        }
        return outcomes;
    }

    private static Summary measure(Pattern pattern, boolean placed) {
        Cells cells = pattern.tree();
        return pattern.box()
                .filter(_ -> !placed)
                .map(box -> cells.translate(box.x().negate(), box.y().negate()))
                .orElse(cells)
                .summary();
    }
}
