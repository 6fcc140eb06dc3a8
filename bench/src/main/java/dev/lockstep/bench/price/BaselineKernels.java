package dev.lockstep.bench.price;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import dev.lockstep.bench.measure.CurandHeaders;
import dev.lockstep.bench.measure.RateRow;
import dev.lockstep.bench.measure.Stopwatch;
import dev.lockstep.pricing.Estimate;
import dev.lockstep.random.Distribution;
import dev.lockstep.random.Generator;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.GpuBuffer;
import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.KernelSource;
import dev.lockstep.runtime.cuda.Stream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Optional;

/**
 * Prices the option of {@link AsianRates} with kernels written for it alone, which use approximate functions and
 * inexact sums.
 */
final class BaselineKernels {
    /** A kernel's rate in time steps a second, and the price that it found. */
    record Run(double rate, Estimate price) {
        RateRow row(String name) {
            return RateRow.of(name, rate, AsianRates.STEPS).withNote(TimedPricing.describe(price));
        }
    }

    /** The rates of the kernel that reads stored normals, with and without the time to generate them. */
    record StoredRuns(Run whole, Run reading) {}

    private static final int THREADS = 256;
    private static final int WAVES = 4;
    private static final int PATHS_PER_THREAD = 64;

    /** This many paths take a gigabyte of normals, which is more than any cache holds. */
    private static final int STORED_PATHS = 1 << 20;

    private static final double YEARS = AsianRates.MATURITY / AsianRates.DATES;
    private static final long DRIFT =
            inPowersOfTwo((AsianRates.RATE - AsianRates.VOLATILITY * AsianRates.VOLATILITY / 2) * YEARS);
    private static final long DEVIATION = inPowersOfTwo(AsianRates.VOLATILITY * Math.sqrt(YEARS));

    private BaselineKernels() {}

    static KernelSource source(String file) {
        return KernelSource.of(file, resource(file))
                .withHeader("asian.cuh", resource("asian.cuh"))
                .with("THREADS", THREADS)
                .with("DATES", AsianRates.DATES);
    }

    private static String resource(String file) {
        return KernelSource.read(BaselineKernels.class.getResourceAsStream(file));
    }

    static Optional<Run> philox(Gpu gpu) {
        return CurandHeaders.addTo(source("philox.cu")).map(source -> {
            Kernel kernel = gpu.kernel(source, "philoxAsian");
            int blocks = WAVES * gpu.multiprocessors() * kernel.residentBlocks(THREADS);
            try (var stream = gpu.newStream();
                    var means = gpu.allocate((long) blocks * THREADS * Float.BYTES)) {
                double seconds = Stopwatch.onGpu(
                        gpu,
                        stream,
                        () -> kernel.launch(
                                stream, blocks, THREADS, means.address(), DRIFT, DEVIATION, PATHS_PER_THREAD));
                return new Run(
                        (double) blocks * THREADS * PATHS_PER_THREAD * AsianRates.DATES / seconds,
                        price(stream, means));
            }
        });
    }

    /** Prices the option from our generator's normals, which are first written to GPU memory. */
    static StoredRuns stored(Gpu gpu) {
        Kernel kernel = gpu.kernel(source("stored.cu"), "storedAsian");
        long steps = (long) STORED_PATHS * AsianRates.DATES;
        try (var stream = gpu.newStream();
                var normals = GpuBuffer.allocate(new Device.Gpu(gpu.index()), steps * Float.BYTES);
                var payoffs = gpu.allocate((long) STORED_PATHS * Float.BYTES)) {
            double writing =
                    Stopwatch.onCpu(() -> Generator.DEFAULT.stream(1, 0).fill(Distribution.NORMAL, normals));
            double reading = Stopwatch.onGpu(
                    gpu,
                    stream,
                    () -> kernel.launch(
                            stream,
                            STORED_PATHS / THREADS,
                            THREADS,
                            payoffs.address(),
                            DRIFT,
                            DEVIATION,
                            normals.address()));
            Estimate price = price(stream, payoffs);
            return new StoredRuns(
                    new Run((double) steps / (writing + reading), price), new Run((double) steps / reading, price));
        }
    }

    private static Estimate price(Stream stream, DeviceBuffer means) {
        try (var arena = Arena.ofConfined()) {
            MemorySegment copy = arena.allocate(means.bytes(), Float.BYTES);
            stream.download(means, 0, copy);
            stream.synchronize();
            float[] values = copy.toArray(JAVA_FLOAT);
            double sum = 0;
            double squares = 0;
            for (double value : values) {
                sum += value;
                squares += value * value;
            }
            double scale = AsianRates.SPOT * Math.exp(-AsianRates.RATE * AsianRates.MATURITY) / values.length;
            return new Estimate(scale * sum, scale * Math.sqrt(squares - sum * sum / values.length));
        }
    }

    private static long inPowersOfTwo(double logarithm) {
        return Float.floatToRawIntBits((float) (logarithm / Math.log(2)));
    }
}
