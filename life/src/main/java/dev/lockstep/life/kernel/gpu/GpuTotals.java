package dev.lockstep.life.kernel.gpu;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.lockstep.life.cells.Digest;
import dev.lockstep.life.cells.PartialSummary;
import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Stream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * The GPU buffer in which kernels add up a population, a digest and a bounding box: the {@code Totals} of
 * {@code totals.cuh}.
 */
public final class GpuTotals implements AutoCloseable {
    private static final int BYTES = 7 * Long.BYTES;
    private static final long FAR = 1L << 62;

    private final DeviceBuffer buffer;

    public GpuTotals(Gpu gpu) {
        buffer = gpu.allocate(BYTES);
    }

    public long address() {
        return buffer.address();
    }

    /**
     * Clears the totals, runs {@code launches} to queue kernels on the stream, waits for them, and returns what they
     * added.
     */
    public PartialSummary measure(Stream stream, Runnable launches) {
        stream.clear(buffer);
        launches.run();
        try (var arena = Arena.ofConfined()) {
            MemorySegment host = arena.allocate(BYTES, Long.BYTES);
            stream.download(buffer, 0, host);
            stream.synchronize();
            long[] fields = host.toArray(JAVA_LONG);
            long low = Long.remainderUnsigned(fields[1], Digest.PRIME);
            long high = Long.remainderUnsigned(fields[2], Digest.PRIME);
            long digest = Digest.add(low, Digest.multiply(high, 1L << Integer.SIZE));
            return new PartialSummary(fields[0], digest, FAR - fields[3], FAR - fields[4], fields[5], fields[6]);
        }
    }

    @Override
    public void close() {
        buffer.close();
    }
}
