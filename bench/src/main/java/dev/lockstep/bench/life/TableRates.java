package dev.lockstep.bench.life;

import dev.lockstep.bench.measure.Machine;
import dev.lockstep.bench.measure.RateRow;
import dev.lockstep.bench.measure.Stopwatch;
import dev.lockstep.life.Engine;
import dev.lockstep.life.Pattern;
import dev.lockstep.life.Rule;
import dev.lockstep.life.RuleException;
import dev.lockstep.life.Universe;
import dev.lockstep.life.UniverseOptions;
import dev.lockstep.runtime.Device;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Times the dense engine under rule tables, on a torus that is full of cells in all of a rule's states. That is the slowest
 * case for a lookup table, because its reads are scattered and no empty space can be skipped.
 */
final class TableRates {
    /** Those that are not built in are taken from an installed Golly. */
    private static final List<String> RULES = List.of("WireWorld", "Langtons-Loops", "Perrier", "JvN29", "LifeSuper");

    private static final int GPU_LEVEL = 14;
    private static final int CPU_LEVEL = 10;
    private static final int GENERATIONS = 96;
    private static final int NODES_PER_LEVEL = 4096;

    private TableRates() {}

    static List<RateRow> onGpu(Machine machine) {
        return rows(
                GPU_LEVEL,
                UniverseOptions.DEFAULT.withDevice(new Device.Gpu(machine.gpu().index())));
    }

    static List<RateRow> onOneThread() {
        return rows(CPU_LEVEL, UniverseOptions.DEFAULT.withDevice(Device.CPU).withThreads(1));
    }

    private static List<RateRow> rows(int level, UniverseOptions options) {
        int side = 1 << level;
        RateRow life = RateRow.of("B3/S23", EngineRate.measure("B3/S23", side, options), RateRow.CELLS);
        var rows = new ArrayList<>(List.of(life.withNote(side + "x" + side)));
        for (String name : RULES) {
            try {
                Rule rule = Rule.parse(name + ":T" + side + "," + side);
                rows.add(RateRow.of(name, measure(fullBoard(rule, level), side, options), RateRow.CELLS)
                        .withBaseline(life)
                        .withNote(rule.states() + " states"));
            } catch (RuleException missing) {
                rows.add(RateRow.of(name, Double.NaN, RateRow.CELLS).withNote("it needs Golly's rules: install golly"));
            }
        }
        return rows;
    }

    private static double measure(Pattern board, int side, UniverseOptions options) {
        try (var universe =
                Universe.of(board, options.withEngine(Engine.DENSE).withPlannedGenerations(Long.MAX_VALUE))) {
            return (double) side * side * GENERATIONS / Stopwatch.onCpu(() -> universe.advance(GENERATIONS));
        }
    }

    /**
     * Fills a rule's grid, whose side is 2^level, with random states. Each node of its quadtree is made of four random nodes of the
     * level below, so a large square takes little time to make.
     */
    static Pattern fullBoard(Rule rule, int level) {
        var random = new SplittableRandom(1);
        // A macrocell file's square lies one row lower than a grid, so a larger square is cut to the grid.
        int rootLevel = level + 1;
        var text = new StringBuilder("[M2]\n#R " + rule + "\n");
        for (int at = 1; at <= rootLevel; at++) {
            for (int node = 0; node < (at == rootLevel ? 1 : NODES_PER_LEVEL); node++) {
                text.append(at);
                for (int quarter = 0; quarter < 4; quarter++) {
                    int below = at == 1
                            ? random.nextInt(rule.states())
                            : 1 + (at - 2) * NODES_PER_LEVEL + random.nextInt(NODES_PER_LEVEL);
                    text.append(' ').append(below);
                }
                text.append('\n');
            }
        }
        try {
            return Pattern.parse(text.toString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
