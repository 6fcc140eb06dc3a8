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

/**
 * Launches the collision kernels of grid.cuh, contacts.cuh and impacts.cuh. The caller supplies the allocator for its
 * buffers, and frees them.
 */
final class GpuContacts {
    private static final int THREADS = SceneSource.THREADS;
    private static final int BUCKETS_PER_THREAD = 4;
    private static final int PLACE_BYTES = 32;

    private final Kernel tally;
    private final Kernel accumulate;
    private final Kernel scatter;
    private final Kernel collide;
    private final Kernel fastest;
    private final Kernel choose;
    private final Kernel offer;
    private final Kernel accept;
    private final Stream stream;
    private final int scanBlocks;
    private final int mostBlocks;
    private final long words;
    private final long pitch;
    private final long status;
    private final DeviceBuffer starts;
    private final DeviceBuffer chain;
    private final long places;

    /**
     * Holds the sorted velocities for contacts. Impacts reuse the same memory for their proposals and searching flags.
     */
    private final long scratch;

    private final long searching;

    /** The engine's stream, its particles on the GPU, and the status buffer to which the kernels report. */
    record Target(Stream stream, DeviceBuffer particles, Placement placement, DeviceBuffer status) {}

    GpuContacts(
            Gpu gpu,
            KernelSource source,
            Grid grid,
            Target target,
            LaunchLimit limit,
            LongFunction<DeviceBuffer> allocate) {
        tally = gpu.kernel(source, "tally");
        accumulate = gpu.kernel(source, "accumulate");
        scatter = gpu.kernel(source, "scatter");
        collide = gpu.kernel(source, "collide");
        fastest = gpu.kernel(source, "fastest");
        choose = gpu.kernel(source, "choose");
        offer = gpu.kernel(source, "offer");
        accept = gpu.kernel(source, "accept");
        stream = target.stream();
        scanBlocks = grid.buckets() / (THREADS * BUCKETS_PER_THREAD);
        mostBlocks = limit.collidingBlocks(THREADS);
        words = target.particles().address();
        pitch = target.placement().pitch();
        status = target.status().address();
        long capacity = target.placement().capacity();
        starts = allocate.apply((grid.buckets() + 1L) * Integer.BYTES);
        chain = allocate.apply(GpuEngine.chainBytes(scanBlocks));
        places = allocate.apply(capacity * PLACE_BYTES).address();
        scratch = allocate.apply(capacity * Columns.AXES * Double.BYTES).address();
        searching = scratch + capacity * Long.BYTES;
        // The driver allocates a kernel's stack memory at its first launch, so an empty launch shows now whether there
        // is room.
        collide.launch(stream, 1, THREADS, words, pitch, 0, starts.address(), places, scratch, 0, status, 0);
        stream.synchronize();
    }

    /** Applies the contact forces of one step. */
    void push(int count, int step) {
        sort(count, false);
        inLaunches(
                count,
                (blocks, first) -> collide.launch(
                        stream,
                        blocks,
                        THREADS,
                        words,
                        pitch,
                        count,
                        starts.address(),
                        places,
                        scratch,
                        step,
                        status,
                        first));
    }

    /** Raises the status's total to the maximum speed key. */
    void findFastest(int count, boolean relative) {
        fastest.launch(
                stream,
                Math.min(blocks(count), GpuEngine.REDUCING_BLOCKS),
                THREADS,
                words,
                pitch,
                count,
                relative ? 1 : 0,
                status);
    }

    /** Resolves one round of impacts, and sets the status's total to 1 if there were any. */
    void bounce(int count, boolean first, boolean relative, double seconds) {
        if (first) {
            sort(count, true);
        }
        choose.launch(
                stream,
                blocks(count),
                THREADS,
                words,
                pitch,
                count,
                first ? 1 : 0,
                relative ? 1 : 0,
                scratch,
                searching);
        long time = Double.doubleToRawLongBits(seconds);
        inLaunches(
                count,
                (blocks, from) -> offer.launch(
                        stream,
                        blocks,
                        THREADS,
                        words,
                        pitch,
                        count,
                        starts.address(),
                        places,
                        scratch,
                        searching,
                        time,
                        from));
        accept.launch(stream, blocks(count), THREADS, words, pitch, count, scratch, status);
    }

    private void sort(int count, boolean forImpacts) {
        int wide = forImpacts ? 1 : 0;
        stream.clear(starts);
        stream.clear(chain);
        tally.launch(stream, blocks(count), THREADS, words, pitch, count, starts.address(), wide);
        accumulate.launch(stream, scanBlocks, THREADS, starts.address(), chain.address());
        scatter.launch(stream, blocks(count), THREADS, words, pitch, count, starts.address(), wide, places, scratch);
    }

    private interface Launch {
        void queue(int blocks, long firstPlace);
    }

    /** Splits a neighbour search into launches that are short enough for a display watchdog. */
    private void inLaunches(int count, Launch launch) {
        for (long first = 0; first < blocks(count); first += mostBlocks) {
            launch.queue((int) Math.min(mostBlocks, blocks(count) - first), first * THREADS);
        }
    }

    private static int blocks(int count) {
        return Math.ceilDiv(count, THREADS);
    }
}
