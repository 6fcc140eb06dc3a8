package dev.lockstep.bench.rng;

import static dev.lockstep.bench.rng.KernelTimer.THREADS;

import dev.lockstep.bench.measure.Machine;
import dev.lockstep.bench.measure.RateRow;
import dev.lockstep.bench.measure.Stopwatch;
import dev.lockstep.random.Distribution;
import dev.lockstep.random.Generator;
import dev.lockstep.random.RandomStream;
import dev.lockstep.random.Sobol;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.GpuBuffer;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.KernelSource;
import dev.lockstep.runtime.host.HostMemory;
import java.util.ArrayList;
import java.util.List;

/** Measures filling GPU memory with random numbers. A fill is timed on the host, as its caller would see it. */
final class GpuFillRates {
    static final KernelSource KERNELS = KernelTimer.source("memory.cu");

    private static final List<Distribution> FILLED = List.of(
            Distribution.BITS,
            Distribution.UNIFORM,
            Distribution.NORMAL,
            Distribution.UNIFORM_DOUBLE,
            Distribution.NORMAL_DOUBLE);
    private static final int SOBOL_DIMENSIONS = 256;
    private static final long MAX_BYTES = 4L << 30;
    private static final int BYTES_IN_LOAD = 16;

    private GpuFillRates() {}

    static List<RateRow> fills(Machine machine) {
        Gpu gpu = machine.gpu();
        try (GpuBuffer buffer = allocate(gpu)) {
            double ceiling = writeRate(gpu, buffer);
            var rows = new ArrayList<RateRow>();
            for (Distribution distribution : FILLED) {
                rows.add(fill(Generator.DEFAULT, distribution, buffer));
            }
            Generator.all().stream()
                    .filter(generator -> !generator.equals(Generator.DEFAULT))
                    .forEach(generator -> rows.add(fill(generator, Distribution.BITS, buffer)));
            Sobol points = Sobol.scrambled(SOBOL_DIMENSIONS, KernelTimer.SEED, 0);
            rows.add(fill("sobol, bits", buffer, () -> points.fill(Distribution.BITS, 0, buffer)));
            rows.replaceAll(row -> row.withCeiling("writes", ceiling));
            rows.addFirst(
                    RateRow.of("plain writes", ceiling, RateRow.BYTES).withNote(HostMemory.describe(buffer.bytes())));
            return rows;
        }
    }

    static List<RateRow> storedAndInKernel(Machine machine) {
        Gpu gpu = machine.gpu();
        Kernel sum = gpu.kernel(KERNELS, "sumAll");
        int blocks = gpu.multiprocessors() * sum.residentBlocks(THREADS);
        RandomStream random = Generator.DEFAULT.stream(KernelTimer.SEED, 0);
        try (GpuBuffer buffer = allocate(gpu);
                var stream = gpu.newStream();
                var sums = gpu.allocate((long) blocks * THREADS * Float.BYTES)) {
            double seconds = Stopwatch.onCpu(() -> {
                random.fill(Distribution.NORMAL, buffer);
                sum.launch(stream, blocks, THREADS, sums.address(), buffer.address(), buffer.bytes() / BYTES_IN_LOAD);
                stream.synchronize();
            });
            RateRow stored = RateRow.of(
                            "written, then read back", buffer.bytes() / seconds / Float.BYTES, RngBenchmark.NORMALS)
                    .withNote(HostMemory.describe(buffer.bytes()));
            return List.of(stored, InKernelRates.tableNormals(gpu, "on the fly").withBaseline(stored));
        }
    }

    private static GpuBuffer allocate(Gpu gpu) {
        return GpuBuffer.allocate(
                new Device.Gpu(gpu.index()), Math.min(MAX_BYTES, Long.highestOneBit(gpu.freeMemory() / 2)));
    }

    private static double writeRate(Gpu gpu, GpuBuffer buffer) {
        Kernel write = gpu.kernel(KERNELS, "writeAll");
        int blocks = (int) (buffer.bytes() / BYTES_IN_LOAD / THREADS);
        try (var stream = gpu.newStream()) {
            return buffer.bytes()
                    / Stopwatch.onGpu(gpu, stream, () -> write.launch(stream, blocks, THREADS, buffer.address()));
        }
    }

    private static RateRow fill(Generator generator, Distribution distribution, GpuBuffer buffer) {
        RandomStream random = generator.stream(KernelTimer.SEED, 0);
        return fill(generator + ", " + distribution, buffer, () -> random.fill(distribution, buffer));
    }

    private static RateRow fill(String name, GpuBuffer buffer, Runnable fill) {
        // The first fill compiles the kernels and builds the jumps, which would use up the stopwatch's warm-up.
        fill.run();
        return RateRow.of(name, buffer.bytes() / Stopwatch.onCpu(fill), RateRow.BYTES);
    }
}
