package dev.lockstep.bench.life;

import dev.lockstep.bench.measure.Machine;
import dev.lockstep.bench.measure.RateRow;
import dev.lockstep.life.UniverseOptions;
import dev.lockstep.life.kernel.gpu.GateCount;
import dev.lockstep.runtime.Device;
import java.util.ArrayList;
import java.util.List;

/**
 * Measures the dense engine on the GPU, against the rate at which the GPU could evaluate the rule's gates and nothing
 * else.
 */
final class GpuRates {
    private static final String LIFE = "B3/S23";
    private static final int LARGE = 65536;

    private GpuRates() {}

    static List<RateRow> sizes(Machine machine) {
        return List.of(LARGE, 60000, 16384, 8192, 4096, 2048, 1024, 256).stream()
                .filter(side -> side <= largestSide(machine))
                .map(side -> measure(machine, side + "x" + side, LIFE, side))
                .toList();
    }

    static List<RateRow> rules(Machine machine) {
        return comparedWithFirst(
                machine,
                List.of(
                        "Life",
                        "HighLife",
                        "Day & Night",
                        "B2-a/S12",
                        "B3/S2-i34q",
                        "Brian's Brain",
                        "Star Wars",
                        "LifeHistory"));
    }

    static List<RateRow> grids(Machine machine) {
        String side = String.valueOf(largestSide(machine));
        return comparedWithFirst(
                machine,
                List.of(
                                "Life:T#",
                                "Life:P#",
                                "Life:T#+1,#",
                                "Life:K#*,#",
                                "Life:C#",
                                "Life:S#",
                                "B2/S34H:T#",
                                "B2/S34H:K#*,#")
                        .stream()
                        .map(rule -> rule.replace("#", side))
                        .toList());
    }

    private static List<RateRow> comparedWithFirst(Machine machine, List<String> rules) {
        var rows = new ArrayList<RateRow>();
        for (String rule : rules) {
            RateRow row = measure(machine, rule, rule, largestSide(machine));
            rows.add(rows.isEmpty() ? row : row.withBaseline(rows.getFirst()));
        }
        return rows;
    }

    /**
     * Halves the usual side until the GPU has a free byte for each cell, which is more than two boards of three planes
     * need.
     */
    static int largestSide(Machine machine) {
        int side = LARGE;
        while ((long) side * side > machine.gpu().freeMemory()) {
            side /= 2;
        }
        return side;
    }

    static RateRow measure(Machine machine, String name, String rule, int side) {
        var options =
                UniverseOptions.DEFAULT.withDevice(new Device.Gpu(machine.gpu().index()));
        double gates = GateCount.ofDenseEngine(rule);
        return RateRow.of(name, EngineRate.measure(rule, side, options), RateRow.CELLS)
                .withCeiling("gates", machine.lop3Rate() * Integer.SIZE / gates)
                .withNote(side + "x" + side + ", " + gates + " gates");
    }
}
