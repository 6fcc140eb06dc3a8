package dev.lockstep.particles.engine.gpu;

import dev.lockstep.particles.physics.Grid;
import dev.lockstep.particles.state.Columns;
import dev.lockstep.particles.state.Placement;
import dev.lockstep.runtime.cuda.DeviceBuffer;
import dev.lockstep.runtime.cuda.Gpu;
import dev.lockstep.runtime.cuda.Kernel;
import dev.lockstep.runtime.cuda.KernelSource;
import dev.lockstep.runtime.cuda.Stream;
import java.util.function.LongFunction;

/** Launches the kernels of contacts.cuh. Whoever allocates its buffers frees them. */
final class GpuContacts {
    private static final int THREADS = SceneSource.THREADS;
    private static final int BUCKETS_PER_THREAD = 4;
    private static final int QUAD_BYTES = 16;

    private final Kernel tally;
    private final Kernel accumulate;
    private final Kernel scatter;
    private final Kernel collide;
    private final int buckets;
    private final int scanBlocks;
    private final int mostBlocks;
    private final long pitch;
    private final DeviceBuffer starts;
    private final DeviceBuffer chain;
    private final DeviceBuffer places;
    private final DeviceBuffer velocities;

    GpuContacts(
            Gpu gpu,
            KernelSource source,
            Grid grid,
            Placement placement,
            LaunchLimit limit,
            LongFunction<DeviceBuffer> allocate) {
        tally = gpu.kernel(source, "tally");
        accumulate = gpu.kernel(source, "accumulate");
        scatter = gpu.kernel(source, "scatter");
        collide = gpu.kernel(source, "collide");
        buckets = grid.buckets();
        scanBlocks = buckets / (THREADS * BUCKETS_PER_THREAD);
        mostBlocks = limit.collidingBlocks(THREADS);
        pitch = placement.pitch();
        starts = allocate.apply((buckets + 1L) * Integer.BYTES);
        chain = allocate.apply(GpuEngine.chainBytes(scanBlocks));
        places = allocate.apply((long) placement.capacity() * QUAD_BYTES);
        velocities = allocate.apply((long) placement.capacity() * Columns.AXES * Float.BYTES);
    }

    /** The driver finds memory for a kernel's stacks at its first launch, so an empty one shows whether there is room. */
    void reserveStacks(Stream stream) {
        collide.launch(stream, 1, THREADS, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
        stream.synchronize();
    }

    /** Queues one step's contacts. */
    void collide(Stream stream, DeviceBuffer particles, int count, int step, DeviceBuffer status) {
        if (count == 0) {
            return;
        }
        int blocks = Math.ceilDiv(count, THREADS);
        long words = particles.address();
        stream.clear(starts);
        stream.clear(chain);
        tally.launch(stream, blocks, THREADS, words, pitch, count, starts.address(), buckets);
        accumulate.launch(stream, scanBlocks, THREADS, starts.address(), buckets, chain.address());
        scatter.launch(
                stream,
                blocks,
                THREADS,
                words,
                pitch,
                count,
                starts.address(),
                buckets,
                places.address(),
                velocities.address());
        for (long first = 0; first < blocks; first += mostBlocks) {
            collide.launch(
                    stream,
                    (int) Math.min(mostBlocks, blocks - first),
                    THREADS,
                    words,
                    pitch,
                    count,
                    starts.address(),
                    buckets,
                    places.address(),
                    velocities.address(),
                    step,
                    status.address(),
                    first * THREADS);
        }
    }
}
