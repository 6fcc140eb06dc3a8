package example.random;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.random.Generator;
import dev.lockstep.random.RandomStream;
import dev.lockstep.runtime.Device;
import dev.lockstep.runtime.GpuBuffer;
import dev.lockstep.runtime.GpuKernel;
import dev.lockstep.runtime.UnavailableException;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Map;

/** Estimates pi in Java, and in a kernel with the generator inside. Both count exactly the same hits. */
public class Pi {
    static final long SEED = 42;
    static final int BLOCKS = 64;
    static final int THREADS = 256;
    static final int LANES = 32;
    static final int DARTS = 512;

    public static void main(String[] args) throws IOException {
        report("CPU", onCpu());
        try {
            report("GPU", onGpu());
        } catch (UnavailableException e) {
            System.out.println("GPU: " + e.getMessage());
        }
    }

    static long onGpu() throws IOException {
        String source;
        try (var file = Pi.class.getResourceAsStream("pi.cu")) {
            source = new String(file.readAllBytes(), UTF_8);
        }
        var headers = Map.of("lockstep_random.cuh", Generator.DEFAULT.cudaHeader());
        GpuKernel kernel = GpuKernel.compile(Device.GPU, "throwDarts", source, headers);
        int[] hits = new int[BLOCKS * THREADS];
        try (var buffer = GpuBuffer.allocate(Device.GPU, (long) Integer.BYTES * hits.length)) {
            kernel.launch(BLOCKS, THREADS, buffer, SEED, DARTS);
            buffer.read(0, MemorySegment.ofArray(hits));
        }
        return Arrays.stream(hits).asLongStream().sum();
    }

    /**
     * Counts the same hits in Java. One call in the kernel corresponds to 32 values here, one for each lane of the
     * warp.
     */
    static long onCpu() {
        float[] x = new float[LANES];
        float[] y = new float[LANES];
        long hits = 0;
        for (int warp = 0; warp < BLOCKS * THREADS / LANES; warp++) {
            RandomStream random = Generator.DEFAULT.stream(SEED, warp);
            for (int dart = 0; dart < DARTS; dart++) {
                random.fillUniform(x);
                random.fillUniform(y);
                for (int lane = 0; lane < LANES; lane++) {
                    hits += x[lane] * x[lane] + y[lane] * y[lane] < 1 ? 1 : 0;
                }
            }
        }
        return hits;
    }

    static void report(String device, long hits) {
        System.out.println(device + ": " + hits + " hits, so pi is about " + 4.0 * hits / (BLOCKS * THREADS * DARTS));
    }
}
