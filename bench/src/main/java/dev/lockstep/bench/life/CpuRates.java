package dev.lockstep.bench.life;

import dev.lockstep.bench.measure.Machine;
import dev.lockstep.bench.measure.RateRow;
import dev.lockstep.bench.measure.Stopwatch;
import dev.lockstep.life.Pattern;
import dev.lockstep.life.Rule;
import dev.lockstep.life.Soup;
import dev.lockstep.life.UniverseOptions;
import dev.lockstep.runtime.Device;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Measures the dense engine on the CPU and the RLE reader, and compares them with bgolly if it is installed. */
final class CpuRates {
    private static final String LIFE = "B3/S23";
    private static final int SIDE = 4096;
    private static final int LARGE_SIDE = 32768;
    private static final int RULES_SIDE = 2048;

    /** A soup of this side makes a little over 100 MB of RLE. */
    private static final int FILE_SIDE = 12800;

    /** Golly gets faster as a soup settles, so it is given as many generations as it does in some seconds. */
    private static final int QUICKLIFE_GENERATIONS = 1000;

    private static final int MULTI_STATE_GENERATIONS = 32;

    private CpuRates() {}

    static List<RateRow> life(Machine machine) {
        var rows = new ArrayList<>(List.of(TeachingKernelRates.onCpu()));
        RateRow single = besideGolly(rows, "tuned, 1 thread", LIFE, SIDE);
        int[] counts = IntStream.of(2, machine.threads())
                .filter(n -> n > 1 && n <= machine.threads())
                .distinct()
                .toArray();
        for (int threads : counts) {
            rows.add(measure("tuned, " + threads + " threads", LIFE, SIDE, threads)
                    .withBaseline(single));
        }
        for (int threads : IntStream.of(1, machine.threads()).distinct().toArray()) {
            String name = "large, " + threads + (threads == 1 ? " thread" : " threads");
            rows.add(measure(name, LIFE, LARGE_SIDE, threads).withBaseline(single));
        }
        return rows;
    }

    static List<RateRow> otherRules() {
        var rows = new ArrayList<RateRow>();
        for (String rule : List.of("B2-a/S12", "B3/S2-i34q", "Brian's Brain", "Star Wars")) {
            besideGolly(rows, rule, rule, RULES_SIDE);
        }
        return rows;
    }

    /** Adds a row for bgolly if it is installed, and then one for Lockstep on one thread, which it returns. */
    private static RateRow besideGolly(List<RateRow> rows, String name, String rule, int side) {
        RateRow ours = measure(name, rule, side, 1);
        if (Bgolly.program().isPresent()) {
            boolean twoStates = Rule.parse(rule).states() == 2;
            String algorithm = twoStates ? "QuickLife" : "Generations";
            int generations = twoStates ? QUICKLIFE_GENERATIONS : MULTI_STATE_GENERATIONS;
            try (var golly = new Bgolly(EngineRate.soup(side), rule)) {
                double rate = (double) side * side * generations / golly.steppingSeconds(algorithm, generations);
                rows.add(RateRow.of("bgolly " + algorithm, rate, RateRow.CELLS)
                        .withNote(rule + ", unbounded, " + generations + " generations"));
            }
            ours = ours.withBaseline(rows.getLast());
        }
        rows.add(ours);
        return ours;
    }

    private static RateRow measure(String name, String rule, int side, int threads) {
        var options = UniverseOptions.DEFAULT.withDevice(Device.CPU).withThreads(threads);
        return RateRow.of(name, EngineRate.measure(rule, side, options), RateRow.CELLS)
                .withNote(side + "x" + side + " torus");
    }

    static List<RateRow> reading() {
        try (var golly = new Bgolly(new Soup(FILE_SIDE, FILE_SIDE, Soup.DEFAULT_DENSITY, 1), LIFE)) {
            double bytes = (double) golly.file().toFile().length();
            RateRow ours = RateRow.of("Lockstep", bytes / Stopwatch.onCpu(() -> read(golly.file())), RateRow.BYTES)
                    .withNote(Math.round(bytes / 1e6) + " MB");
            if (Bgolly.program().isEmpty()) {
                return List.of(ours);
            }
            RateRow theirs = RateRow.of("bgolly QuickLife", bytes / golly.seconds("QuickLife", 0), RateRow.BYTES);
            return List.of(theirs, ours.withBaseline(theirs));
        }
    }

    private static void read(Path file) {
        try {
            Pattern.read(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
