package dev.lockstep.life.engine.hashlife.gpu;

import dev.lockstep.runtime.Remedy;
import dev.lockstep.runtime.UnavailableException;
import dev.lockstep.runtime.UnavailableException.Shortage;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.GpuResources;
import dev.lockstep.runtime.host.HostMemory;

/**
 * Divides the GPU memory that one engine may use. The tables take up to two thirds. The rest is needed for moments: by a
 * table's old copy while it grows, and by a value for each node while the tree is measured or drawn.
 */
final class MemoryBudget {
    /** The threads that one multiprocessor runs at once, in the largest block. */
    static final int THREADS_PER_MULTIPROCESSOR = 1024;

    /** Without a cap, this share of the free memory is left to the display and to other programs. */
    private static final double SHARE_FOR_OTHERS = 0.1;

    /** Each thread keeps a spare record, so a small budget allows one multiprocessor for this many bytes. */
    private static final long BYTES_PER_MULTIPROCESSOR = 2 << 20;

    /** This covers the status, the barrier, the schedule and the plan. */
    private static final long SMALL_BUFFER_BYTES = 32 << 10;

    private final Gpu gpu;
    private final long cap;
    private final int multiprocessors;

    /** The memory for the tables and for temporary buffers. */
    private final long bytes;

    /** Throws {@link UnavailableException} if not even the smallest tables fit. */
    MemoryBudget(Gpu gpu, long cap, StoreSizes smallest) {
        this.gpu = gpu;
        this.cap = cap;
        long freeAtStart = gpu.freeMemory();
        long total = Math.min(cap, (long) (freeAtStart * (1 - SHARE_FOR_OTHERS)));
        multiprocessors =
                Math.clamp((total - GpuResources.DRIVER_BYTES) / BYTES_PER_MULTIPROCESSOR, 1, gpu.multiprocessors());
        bytes = total - fixedBytes();
        if (tableLimit() < smallest.bytes()) {
            long need = fixedBytes() + smallest.bytes() * 3 / 2 + 3;
            throw Gpu.lacksMemory("the hashlife engine needs " + HostMemory.describe(need), need, freeAtStart, cap);
        }
    }

    /** The memory apart from the tables: the driver's, the small buffers, and two spares for each thread at most. */
    long fixedBytes() {
        return GpuResources.DRIVER_BYTES + SMALL_BUFFER_BYTES + 2L * Integer.BYTES * maxThreads();
    }

    /** How many multiprocessors the engine uses. */
    int multiprocessors() {
        return multiprocessors;
    }

    int maxThreads() {
        return multiprocessors * THREADS_PER_MULTIPROCESSOR;
    }

    long tableLimit() {
        return bytes / 3 * 2;
    }

    /** How much more may be allocated while the tables have these sizes. */
    long freeBeside(StoreSizes sizes) {
        return Math.min(bytes - sizes.bytes(), gpu.freeMemory() - GpuResources.DRIVER_BYTES);
    }

    /** The exception for a pattern that does not fit, even after its garbage has been collected. */
    UnavailableException exceeded() {
        long total = bytes + fixedBytes();
        var shortage = new Shortage(total + 1, total);
        String problem =
                "the hashlife engine needs more GPU memory for the pattern than the " + HostMemory.describe(total);
        return total == cap
                ? new UnavailableException(
                        problem + " that the limit allows",
                        shortage,
                        null,
                        Remedy.RAISE_GPU_MEMORY_LIMIT,
                        Remedy.USE_CPU)
                : new UnavailableException(
                        problem + " that it can have of what is free", shortage, null, Remedy.USE_CPU);
    }
}
