package dev.lockstep.bench.measure;

import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Stream;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;

/**
 * Times a piece of work. It first warms up the processor's clocks and the JIT compiler, and then takes the median of
 * several samples.
 */
public final class Stopwatch {
    private static final int SAMPLES = 7;
    private static final double GPU_WARM_UP_SECONDS = 0.1;
    private static final double CPU_WARM_UP_SECONDS = 0.5;

    /**
     * The minimum length of a GPU sample. It hides the latency of the first launch and the limited resolution of
     * events.
     */
    private static final double SAMPLE_SECONDS = 0.01;

    private static final int MAX_REPEATS = 500;

    private Stopwatch() {}

    /**
     * Returns the seconds, by the GPU's clock, of what {@code work} queues on the stream. Short work is timed in
     * batches.
     */
    public static double onGpu(Gpu gpu, Stream stream, Runnable work) {
        double rough = median(GPU_WARM_UP_SECONDS, 1, () -> between(gpu, stream, work));
        int repeats = Math.clamp((long) Math.ceil(SAMPLE_SECONDS / rough), 1, MAX_REPEATS);
        Runnable batch = () -> {
            for (int i = 0; i < repeats; i++) {
                work.run();
            }
        };
        return median(0, SAMPLES, () -> between(gpu, stream, batch)) / repeats;
    }

    /** Times work on the GPU once for each sample, after {@code prepare} has finished. The preparation is not timed. */
    public static double onGpu(Gpu gpu, Stream stream, Runnable prepare, Runnable work) {
        return median(GPU_WARM_UP_SECONDS, SAMPLES, () -> {
            prepare.run();
            stream.synchronize();
            return between(gpu, stream, work);
        });
    }

    /** The wall-clock seconds of work on the host. */
    public static double onCpu(Runnable work) {
        return onCpu(() -> {}, work);
    }

    /** Like {@link #onCpu(Runnable)}, but runs {@code prepare} before each sample. The preparation is not timed. */
    public static double onCpu(Runnable prepare, Runnable work) {
        return median(CPU_WARM_UP_SECONDS, SAMPLES, () -> {
            prepare.run();
            long start = System.nanoTime();
            work.run();
            return (System.nanoTime() - start) / 1e9;
        });
    }

    private static double between(Gpu gpu, Stream stream, Runnable work) {
        try (var start = gpu.newEvent();
                var end = gpu.newEvent()) {
            stream.record(start);
            work.run();
            stream.record(end);
            return end.secondsSince(start);
        }
    }

    /**
     * Returns the median of some samples. It first discards at least one sample, and more until the warm-up time has
     * passed.
     */
    static double median(double warmUpSeconds, int samples, DoubleSupplier sample) {
        long start = System.nanoTime();
        do {
            var _ = sample.getAsDouble();
        } while ((System.nanoTime() - start) / 1e9 < warmUpSeconds);
        return DoubleStream.generate(sample).limit(samples).sorted().toArray()[samples / 2];
    }
}
