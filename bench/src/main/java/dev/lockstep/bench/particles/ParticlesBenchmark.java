package dev.lockstep.bench.particles;

import dev.lockstep.bench.measure.BenchmarkSection;
import dev.lockstep.bench.measure.Machine;
import dev.lockstep.bench.measure.RateRow;
import dev.lockstep.particles.Layout;
import dev.lockstep.particles.Scene;
import dev.lockstep.particles.SimulationOptions;
import dev.lockstep.runtime.Device;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Defines the sections of {@code lockstep bench particles}. */
public final class ParticlesBenchmark {
    static final String UPDATES = "updates/s";

    private static final int GPU_PARTICLES = 1 << 27;
    private static final int CPU_PARTICLES = 10_000_000;
    private static final int GPU_FUSED_STEPS = 256;
    private static final int CPU_FUSED_STEPS = 32;
    private static final int BALLS = 1_000_000;

    /** An upper bound on the bytes that a particle of the falling cloud takes in any layout. */
    private static final int BYTES_AT_MOST = 128;

    private ParticlesBenchmark() {}

    public static List<BenchmarkSection> sections() {
        return List.of(
                new BenchmarkSection("cpu-particles", "Particles under gravity on the CPU", ParticlesBenchmark::cpu),
                new BenchmarkSection(
                        "gpu-layouts", "Particles under gravity, one step a launch", ParticlesBenchmark::layouts),
                new BenchmarkSection(
                        "gpu-fused", "Particles under gravity, many steps a launch", ParticlesBenchmark::fused),
                new BenchmarkSection(
                        "cpu-scenes", "Scenes on all CPU threads", machine -> scenes(onCpu(machine.threads()), 1)),
                new BenchmarkSection("gpu-scenes", "Scenes on the GPU", machine -> scenes(onGpu(machine), 100)));
    }

    private static SimulationOptions onCpu(int threads) {
        return SimulationOptions.DEFAULT.withDevice(Device.CPU).withThreads(threads);
    }

    private static SimulationOptions onGpu(Machine machine) {
        return SimulationOptions.DEFAULT.withDevice(new Device.Gpu(machine.gpu().index()));
    }

    private static List<RateRow> cpu(Machine machine) {
        RateRow objects = RateRow.of("array of objects", PlainParticles.rate(CPU_PARTICLES), UPDATES)
                .withNote("a plain Java loop over " + CPU_PARTICLES + " particles");
        var rows = new ArrayList<>(List.of(objects));
        for (Layout layout : Layout.values()) {
            double rate = Workloads.falling(CPU_PARTICLES, 1, onCpu(1).withLayout(layout));
            rows.add(RateRow.of(layout + ", one step a pass", rate, UPDATES)
                    .withBaseline(objects)
                    .withNote("one thread"));
        }
        for (int threads : IntStream.of(1, machine.threads()).distinct().toArray()) {
            rows.add(RateRow.of(
                            "soa, fused, " + threads + (threads == 1 ? " thread" : " threads"),
                            Workloads.falling(CPU_PARTICLES, CPU_FUSED_STEPS, onCpu(threads)),
                            UPDATES)
                    .withBaseline(objects)
                    .withNote(CPU_FUSED_STEPS + " steps a call"));
        }
        return rows;
    }

    private static List<RateRow> layouts(Machine machine) {
        double bandwidth = machine.deviceBandwidth();
        int count = gpuParticles(machine);
        var rows = new ArrayList<RateRow>();
        for (Layout layout : Layout.values()) {
            double rate = Workloads.falling(count, 1, onGpu(machine).withLayout(layout));
            int bytes = bytesMoved(layout);
            rows.add(RateRow.of(layout.toString(), rate, UPDATES)
                    .withCeiling("memory copy", bandwidth / bytes)
                    .withNote(String.format(
                            Locale.ROOT,
                            "%d particles, %d bytes each in doubles, where floats would take %d: %.0f of %.0f GB/s",
                            count,
                            bytes,
                            bytes / Double.BYTES * Float.BYTES,
                            rate * bytes / 1e9,
                            bandwidth / 1e9)));
        }
        return rows;
    }

    /**
     * Returns the bytes read plus written for each particle. Gravity does not change vx and vz, but only a struct of
     * arrays avoids writing them.
     */
    private static int bytesMoved(Layout layout) {
        return Double.BYTES
                * switch (layout) {
                    case SOA -> 6 + 4;
                    case AOS -> 6 + 6;
                    case FLOAT4 -> 8 + 8;
                };
    }

    private static List<RateRow> fused(Machine machine) {
        int count = gpuParticles(machine);
        return Arrays.stream(Layout.values())
                .map(layout -> RateRow.of(
                                layout.toString(),
                                Workloads.falling(
                                        count, GPU_FUSED_STEPS, onGpu(machine).withLayout(layout)),
                                UPDATES)
                        .withNote(count + " particles, " + GPU_FUSED_STEPS + " steps a call"))
                .toList();
    }

    private static int gpuParticles(Machine machine) {
        return (int) Math.min(GPU_PARTICLES, Long.highestOneBit(machine.gpu().freeMemory() / BYTES_AT_MOST));
    }

    /** Measures three built-in scenes with 200,000 particles times a factor, and a million colliding balls. */
    private static List<RateRow> scenes(SimulationOptions options, int factor) {
        var rows = new ArrayList<RateRow>();
        for (String name : List.of("fountain", "fireworks", "orbits")) {
            rows.add(Workloads.steady(name, Scene.builtIn(name).withCount(200_000L * factor), 800, 200, options));
        }
        int steps = factor == 1 ? 2 : 100;
        rows.add(Workloads.steady("colliding gas", Workloads.gas(BALLS, 0.3), 5 * steps, steps, options));
        rows.add(Workloads.steady("colliding, packed", Workloads.gas(BALLS, 0.68), 5 * steps, steps, options));
        return rows;
    }
}
