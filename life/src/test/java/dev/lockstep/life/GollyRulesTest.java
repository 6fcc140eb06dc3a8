package dev.lockstep.life;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.life.cells.Cells;
import dev.lockstep.life.engine.FastStepperContract;
import dev.lockstep.life.engine.Jobs;
import dev.lockstep.life.rule.RandomRules;
import dev.lockstep.life.rule.RandomRules.Family;
import dev.lockstep.runtime.Device;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Random rules of every family, on every grid, cell for cell against bgolly. */
class GollyRulesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void everyEngineEqualsGollyOnEveryGrid(Family family) throws IOException {
        Golly.require();
        var random = new SplittableRandom(family.name().hashCode());
        var grids = new ArrayList<>(FastStepperContract.GRIDS);
        grids.addAll(List.of("T0,0", "T%d,0", "T0,%2$d", "P%d,0", "P0,%2$d"));
        int alive = 0;
        for (String grid : grids) {
            for (int round = 0; round < 2; round++) {
                int width = random.nextInt(6, 40);
                int height = grid.startsWith("S") ? width : random.nextInt(6, 30);
                String rule = RandomRules.of(family, random) + ":" + grid.formatted(width, height);
                // Golly gets the rule as it was drawn, and then as Lockstep spells it.
                alive += compare(round == 0 ? rule : Rule.parse(rule).toString(), width, height, random) ? 1 : 0;
            }
        }
        assertThat(alive).as("runs that end with cells to compare").isGreaterThan(grids.size());
    }

    private boolean compare(String rule, int width, int height, SplittableRandom random) throws IOException {
        Path file = folder.resolve("soup.rle");
        Files.writeString(file, soup(rule, width, height, random));
        Pattern start = Pattern.read(file);
        int generations = random.nextInt(1, 22);
        // Only QuickLife runs all B0 rules, and it cannot tell a position.
        boolean placed = !rule.startsWith("B0");
        Pattern golly = Golly.run(file, generations, placed ? Golly.algorithmFor(start.rule()) : "QuickLife");
        var engines = new ArrayList<>(Golly.fastEnginesFor(start.rule()));
        engines.add(Engine.REFERENCE);
        for (Engine engine : engines) {
            try (var universe = Universe.of(
                    start, UniverseOptions.DEFAULT.withEngine(engine).withDevice(Device.CPU))) {
                universe.advance(generations);
                assertThat(list(universe.snapshot(), placed))
                        .as("%s engine, %s, %d generations", engine, rule, generations)
                        .isEqualTo(list(golly, placed));
            }
        }
        return golly.box().isPresent();
    }

    private static Set<String> list(Pattern pattern, boolean placed) {
        Cells cells = pattern.cells();
        return Jobs.list(pattern.box()
                .filter(_ -> !placed)
                .map(box -> cells.translate(box.x().negate(), box.y().negate()))
                .orElse(cells));
    }

    private static String soup(String rule, int width, int height, SplittableRandom random) {
        int states = Rule.parse(rule).states();
        var text = new StringBuilder("#CXRLE Pos=%d,%d Gen=%d\nx = %d, y = %d, rule = %s\n"
                .formatted(-(width / 2), -(height / 2), random.nextInt(4), width, height, rule));
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                int state = Jobs.state(states, random);
                text.append(state > 24 ? String.valueOf((char) ('p' + (state - 25) / 24)) : "");
                text.append(state == 0 ? '.' : (char) ('A' + (state - 1) % 24));
            }
            text.append(y == height - 1 ? "!\n" : "$\n");
        }
        return text.toString();
    }
}
