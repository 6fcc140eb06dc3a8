package dev.lockstep.bench.life;

import dev.lockstep.bench.measure.Machine;
import dev.lockstep.bench.measure.RateRow;
import dev.lockstep.life.Rule;
import dev.lockstep.life.Universe;
import dev.lockstep.life.UniverseOptions;
import dev.lockstep.runtime.Device;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** Measures Larger than Life: Bosco's rule beside bgolly, and the cost of a generation against the range. */
final class RangeRates {
    private static final String BOSCO = "R5,C0,M1,S34..58,B34..45,NM";
    private static final int SIDE = 4096;

    /** bgolly takes some seconds for these. */
    private static final int GENERATIONS = 200;

    private static final double WARM_UP_SECONDS = 4;
    private static final List<Integer> RANGES = List.of(2, 5, 16, 32, 64, 128, 256, 500);
    private static final UniverseOptions ONE_THREAD =
            UniverseOptions.DEFAULT.withDevice(Device.CPU).withThreads(1);

    private RangeRates() {}

    /** Both programs run the same soup for the same generations. On the plane, the rate counts the soup's first area. */
    static List<RateRow> bosco() {
        var rows = new ArrayList<RateRow>();
        double updates = (double) SIDE * SIDE * GENERATIONS;
        for (String grid : List.of("torus", "plane")) {
            String rule = BOSCO + (grid.equals("torus") ? ":T" + SIDE + "," + SIDE : ":T0,0");
            RateRow ours = RateRow.of("Lockstep, " + grid, updates / steppingSeconds(rule), RateRow.CELLS);
            if (Bgolly.program().isPresent()) {
                try (var golly = new Bgolly(EngineRate.soup(SIDE), rule)) {
                    double seconds = golly.steppingSeconds("Larger than Life", GENERATIONS);
                    rows.add(RateRow.of("bgolly, " + grid, updates / seconds, RateRow.CELLS));
                }
                ours = ours.withBaseline(rows.getLast());
            }
            rows.add(ours.withNote(SIDE + "x" + SIDE + " soup, " + GENERATIONS + " generations"));
        }
        return rows;
    }

    /** Times runs from a new soup until the JIT has done its work, and returns the last. */
    private static double steppingSeconds(String rule) {
        double seconds = 0;
        for (double total = 0; total < WARM_UP_SECONDS; total += seconds) {
            try (var universe = Universe.of(
                    EngineRate.soup(SIDE), Rule.parse(rule), ONE_THREAD.withPlannedGenerations(GENERATIONS))) {
                long start = System.nanoTime();
                universe.advance(GENERATIONS);
                seconds = (System.nanoTime() - start) / 1e9;
            }
        }
        return seconds;
    }

    static List<RateRow> onCpu() {
        return againstRange((name, rule) -> RateRow.of(name, EngineRate.measure(rule, SIDE, ONE_THREAD), RateRow.CELLS)
                .withNote(SIDE + "x" + SIDE + " torus"));
    }

    static List<RateRow> onGpu(Machine machine) {
        var options =
                UniverseOptions.DEFAULT.withDevice(new Device.Gpu(machine.gpu().index()));
        int side = GpuRates.largestSide(machine);
        return againstRange((name, rule) -> RateRow.of(name, EngineRate.measure(rule, side, options), RateRow.CELLS)
                .withNote(side + "x" + side + " torus"));
    }

    private static List<RateRow> againstRange(BiFunction<String, String, RateRow> measure) {
        var rows = new ArrayList<RateRow>();
        for (int range : RANGES) {
            rows.add(
                    measure.apply("Moore, range " + range, scaledBosco(range, (2 * range + 1) * (2 * range + 1), 'M')));
        }
        for (int range : RANGES) {
            rows.add(
                    measure.apply("von Neumann, range " + range, scaledBosco(range, 2 * range * (range + 1) + 1, 'N')));
        }
        return rows;
    }

    /** Bosco's limits, as the same shares of a neighbourhood of this many cells. */
    private static String scaledBosco(int range, int cells, char shape) {
        int least = cells * 34 / 121;
        return "R" + range + ",C0,M1,S" + least + ".." + cells * 58 / 121 + ",B" + least + ".." + cells * 45 / 121
                + ",N" + shape;
    }
}
