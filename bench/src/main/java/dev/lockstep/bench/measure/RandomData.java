package dev.lockstep.bench.measure;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.KernelSource;
import dev.lockstep.runtime.cuda.Stream;
import java.lang.foreign.MemorySegment;
import java.util.SplittableRandom;

/** Fills GPU or host memory with random data for benchmarks to work on. */
public final class RandomData {
    public static final int ALL_BITS = -1;

    static final KernelSource SOURCE =
            KernelSource.of("noise.cu", KernelSource.read(RandomData.class.getResourceAsStream("noise.cu")));

    private static final int THREADS = 256;

    private RandomData() {}

    /** Queues a fill of each 32-bit word with random bits where the mask has ones. */
    public static void fill(Gpu gpu, Stream stream, DeviceBuffer buffer, int mask) {
        long words = buffer.bytes() / Integer.BYTES;
        int blocks = Math.toIntExact(Math.ceilDiv(words, THREADS));
        gpu.kernel(SOURCE, "noise").launch(stream, blocks, THREADS, buffer.address(), words, mask);
    }

    /** Fills the whole 64-bit words of host memory, and returns it. */
    public static MemorySegment fill(MemorySegment memory) {
        var random = new SplittableRandom(0);
        long words = memory.byteSize() / Long.BYTES;
        for (long i = 0; i < words; i++) {
            memory.setAtIndex(JAVA_LONG, i, random.nextLong());
        }
        return memory;
    }
}
