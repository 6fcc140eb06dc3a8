package dev.lockstep.bench.life;

import dev.lockstep.bench.measure.Machine;
import dev.lockstep.bench.measure.RateRow;
import dev.lockstep.life.Engine;
import dev.lockstep.life.Rule;
import dev.lockstep.life.Soup;
import dev.lockstep.life.Universe;
import dev.lockstep.life.UniverseOptions;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.host.HostMemory;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Measures the sparse and the banded GPU engines, each against a dense board that stays on the GPU. */
final class GpuUniverseRates {
    private static final int SOUP_SIDE = 32768;

    /** All of a soup's tiles are still awake after this many generations. */
    private static final int ACTIVE_GENERATIONS = 990;

    private static final int BANDED_SIDE = 262144;
    private static final int BANDED_GENERATIONS = 4000;
    private static final long BANDED_MEMORY = 4L << 30;

    /**
     * This many soups with a side of 2^SOUP_LEVEL have the area of the large soup. They are spread over a side of
     * 2^PLANE_LEVEL.
     */
    private static final int SOUPS = 4096;

    private static final int SOUP_LEVEL = 9;
    private static final int PLANE_LEVEL = 30;

    private GpuUniverseRates() {}

    static List<RateRow> sparse(Machine machine) {
        UniverseOptions tiles = onGpu(machine).withEngine(Engine.SPARSE);
        Soup soup = EngineRate.soup(SOUP_SIDE);
        RateRow dense =
                RateRow.of("dense, torus", EngineRate.measure("B3/S23", SOUP_SIDE, onGpu(machine)), RateRow.CELLS);
        var rows = new ArrayList<>(List.of(
                dense,
                stepping("sparse, plane", machine, ACTIVE_GENERATIONS, soup, "B3/S23:T0,0", tiles)
                        .withBaseline(dense)));
        long free = machine.gpu().freeMemory();
        try (var scattered = Universe.of(ScatteredSoups.of(SOUPS, SOUP_LEVEL, PLANE_LEVEL), tiles)) {
            rows.add(stepping("sparse, " + SOUPS + " soups", machine, ACTIVE_GENERATIONS, SOUP_SIDE, scattered, free)
                    .withBaseline(dense));
        }
        var comparison = new EngineComparison(
                "whole process", ACTIVE_GENERATIONS, soupArguments(SOUP_SIDE, "--rule", "B3/S23:T0,0"));
        comparison.fixed("sparse", "--device", gpu(machine).toString());
        comparison.auto();
        rows.addAll(comparison.rows());
        return rows;
    }

    static List<RateRow> banded(Machine machine) {
        Soup soup = EngineRate.soup(BANDED_SIDE);
        UniverseOptions capped = onGpu(machine).withGpuMemory(BANDED_MEMORY);
        RateRow resident = stepping("resident", machine, BANDED_GENERATIONS, soup, "B3/S23", onGpu(machine));
        var rows = new ArrayList<>(List.of(
                resident,
                stepping("banded", machine, BANDED_GENERATIONS, soup, "B3/S23", capped)
                        .withBaseline(resident)));
        var whole = new EngineComparison("whole process, resident", BANDED_GENERATIONS, soupArguments(BANDED_SIDE));
        RateRow wholeResident =
                whole.fixed("dense", "--device", gpu(machine).toString()).orElseThrow();
        var comparison = new EngineComparison(
                "whole process, banded",
                BANDED_GENERATIONS,
                soupArguments(BANDED_SIDE, "--gpu-memory", "" + BANDED_MEMORY));
        RateRow wholeBanded =
                comparison.fixed("dense", "--device", gpu(machine).toString()).orElseThrow();
        comparison.auto();
        rows.addAll(List.of(
                wholeResident,
                wholeBanded.withBaseline(wholeResident),
                comparison.rows().getLast()));
        return rows;
    }

    private static Device gpu(Machine machine) {
        return new Device.Gpu(machine.gpu().index());
    }

    private static UniverseOptions onGpu(Machine machine) {
        return UniverseOptions.DEFAULT
                .withDevice(gpu(machine))
                .withEngine(Engine.DENSE)
                .withThreads(machine.threads());
    }

    private static List<String> soupArguments(int side, String... more) {
        var arguments = new ArrayList<>(List.of("--random", side + "x" + side, "--density", "0.5", "--seed", "1"));
        arguments.addAll(List.of(more));
        return arguments;
    }

    private static RateRow stepping(
            String name, Machine machine, int generations, Soup soup, String rule, UniverseOptions options) {
        long free = machine.gpu().freeMemory();
        try (var universe = Universe.of(soup, Rule.parse(rule), options)) {
            return stepping(name, machine, generations, soup.width(), universe, free);
        }
    }

    /**
     * Times a single run from the first generation, since a soup's tiles later fall asleep. The memory in the note is
     * the drop in what the driver reports as free.
     */
    private static RateRow stepping(
            String name, Machine machine, int generations, int side, Universe universe, long free) {
        String loaded = HostMemory.describe(free - machine.gpu().freeMemory());
        universe.advance(generations);
        double rate =
                (double) side * side * generations / (universe.steppingTime().toNanos() / 1e9);
        return RateRow.of(name, rate, RateRow.CELLS)
                .withNote(String.format(
                        Locale.ROOT,
                        "%s at first, %s after %d generations",
                        loaded,
                        HostMemory.describe(free - machine.gpu().freeMemory()),
                        generations));
    }
}
